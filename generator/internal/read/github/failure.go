package github

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	api "github.com/google/go-github/v93/github"
)

var errNoList = errors.New("the answer is not a list of releases")

// statusOf is 0 if no answer came.
func statusOf(response *api.Response) int {
	if response == nil {
		return 0
	}
	return response.StatusCode
}

// isDropped reports whether a connection was made, and then broke or fell silent.
func isDropped(err error) bool {
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return failed.Op == "read" || failed.Op == "write"
	}
	// net/http does not export the errors of an idle connection that was closed, or of HTTP/2.
	isLost := strings.Contains(err.Error(), "server closed idle connection") || strings.Contains(err.Error(), "http2: ") ||
		strings.Contains(err.Error(), "stream error: ")
	return isLost || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || os.IsTimeout(err)
}

// isElsewhere reports whether an answer is that of a server's web pages, not of its API.
func isElsewhere(response *api.Response) bool {
	status := statusOf(response)
	return status == http.StatusNotFound || status == http.StatusNotAcceptable || status == http.StatusOK
}

// patience says how long to wait before asking again, and why. The cause is empty if waiting will not help.
func patience(response *api.Response, err error, attempt int) (wait time.Duration, cause string) {
	switch status := statusOf(response); {
	case status == http.StatusForbidden || status == http.StatusTooManyRequests:
		return rateLimit(response.Response, err, attempt)
	case attempt >= mostAfterFaults:
		return 0, ""
	case status >= http.StatusInternalServerError:
		return time.Duration(attempt) * time.Second, "The server answered " + strconv.Itoa(status)
	case status <= http.StatusOK && isDropped(err):
		return time.Duration(attempt) * time.Second, "The connection was lost"
	}
	return 0, ""
}

// rateLimit is patience for a refusal.
func rateLimit(response *http.Response, err error, attempt int) (wait time.Duration, cause string) {
	const limited = "GitHub's rate limit is reached"
	seconds := func(header string) (time.Duration, bool) {
		count, err := strconv.ParseUint(response.Header.Get(header), 10, 33)
		return time.Duration(count) * time.Second, err == nil
	}
	if wait, stated := seconds("Retry-After"); stated {
		return max(wait, time.Second), limited
	}
	if reset, stated := seconds("X-Ratelimit-Reset"); stated && response.Header.Get("X-Ratelimit-Remaining") == "0" {
		now, err := http.ParseTime(response.Header.Get("Date")) // this machine's clock may differ
		if err != nil {
			now = time.Now()
		}
		return max(reset-time.Duration(now.Unix())*time.Second, 0) + time.Second, limited
	}
	_, secondary := errors.AsType[*api.AbuseRateLimitError](err)
	if secondary || response.StatusCode == http.StatusTooManyRequests || strings.Contains(strings.ToLower(err.Error()), "rate limit") {
		return time.Minute << (attempt - 1), limited
	}
	return 0, ""
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// explain words a failure for the user.
func explain(response *api.Response, err error) error {
	if response == nil && isDropped(err) {
		return errors.New("the server keeps dropping the connection, or does not answer")
	}
	if failed, ok := errors.AsType[*url.Error](err); ok && response == nil {
		return fmt.Errorf("cannot reach the server: %w", failed.Err)
	}
	switch {
	case response == nil:
		return err
	case response.StatusCode == http.StatusOK && isDropped(err):
		return errors.New("the answer breaks off")
	case response.StatusCode == http.StatusOK:
		return errNoList
	case response.StatusCode == http.StatusNotFound:
		return errors.New("there is no such repository, or it is private and GITHUB_TOKEN gives no access to it (404)")
	case response.StatusCode == http.StatusUnauthorized:
		return errors.New("the server does not accept GITHUB_TOKEN, or needs one (401)")
	}
	if _, cause := patience(response, err, mostAttempts); cause != "" {
		return errors.New("the rate limit does not lift; it is 60 requests an hour, or 5,000 with GITHUB_TOKEN")
	}
	if refusal, ok := errors.AsType[*api.ErrorResponse](err); ok && refusal.Message != "" {
		return fmt.Errorf("the server answered %s: %s", response.Status, refusal.Message)
	}
	return fmt.Errorf("the server answered %s", response.Status)
}
