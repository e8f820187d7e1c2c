package hosted

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

var errNoList = errors.New("the answer is not a list of releases")

// lostConnections are the texts of errors that net/http does not export.
var lostConnections = []string{"server closed idle connection", "http2: ", "stream error: "}

// isDropped reports whether a connection was made, and then broke or fell silent.
func (r reply) isDropped() bool {
	if failed, ok := errors.AsType[*net.OpError](r.err); ok {
		return failed.Op == "read" || failed.Op == "write"
	}
	isLost := slices.ContainsFunc(lostConnections, func(text string) bool { return strings.Contains(r.err.Error(), text) })
	endsEarly := errors.Is(r.err, io.EOF) || errors.Is(r.err, io.ErrUnexpectedEOF)
	return isLost || endsEarly || os.IsTimeout(r.err)
}

// isWebPage reports whether a failed request may have reached a server's web pages instead of its API.
func (r reply) isWebPage() bool {
	return slices.Contains([]int{http.StatusNotFound, http.StatusNotAcceptable, http.StatusOK}, r.status())
}

// message is the server's own explanation of a refusal. GitLab puts that of a token's scope in the second field.
func (r reply) message() string {
	var refusal struct {
		Message     string `json:"message"`
		Description string `json:"error_description"`
	}
	_ = json.Unmarshal(r.body, &refusal) // a proxy answers in HTML
	return cmp.Or(refusal.Message, refusal.Description)
}

// retryAfter returns how long to wait before the next attempt, and why. The cause is empty if waiting will not help.
func (job Import) retryAfter(page reply, attempt int) (wait time.Duration, cause string) {
	if wait, limited := page.rateLimit(attempt); limited {
		return wait, job.api.title + "'s rate limit is reached"
	}
	switch status := page.status(); {
	case attempt >= maxAttemptsAfterFault:
		return 0, ""
	case status >= http.StatusInternalServerError:
		return time.Duration(attempt) * time.Second, "The server answered " + strconv.Itoa(status)
	case status <= http.StatusOK && page.isDropped():
		return time.Duration(attempt) * time.Second, "The connection was lost"
	}
	return 0, ""
}

// rateLimit reports whether a request was refused for a rate limit, and how long that lasts.
func (r reply) rateLimit(attempt int) (wait time.Duration, limited bool) {
	if r.status() != http.StatusForbidden && r.status() != http.StatusTooManyRequests {
		return 0, false
	}
	header := r.response.Header
	seconds := func(name string) (time.Duration, bool) {
		count, err := strconv.ParseUint(header.Get(name), 10, 33)
		return time.Duration(count) * time.Second, err == nil
	}
	if wait, stated := seconds("Retry-After"); stated {
		return max(wait, time.Second), true
	}
	for _, prefix := range []string{"X-Ratelimit-", "Ratelimit-"} { // GitHub's, and GitLab's
		if reset, stated := seconds(prefix + "Reset"); stated && header.Get(prefix+"Remaining") == "0" {
			now, err := http.ParseTime(header.Get("Date")) // this machine's clock may differ
			if err != nil {
				now = time.Now()
			}
			return max(reset-time.Duration(now.Unix())*time.Second, 0) + time.Second, true
		}
	}
	limited = r.status() == http.StatusTooManyRequests || strings.Contains(strings.ToLower(r.message()), "rate limit")
	return time.Minute << (attempt - 1), limited
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// explain describes a failed request to the user.
func (job Import) explain(page reply) error {
	_, limited := page.rateLimit(1)
	switch status := page.status(); {
	case status == 0 && page.isDropped():
		return errors.New("the server keeps dropping the connection, or does not answer")
	case status == 0:
		if failed, ok := errors.AsType[*url.Error](page.err); ok {
			return fmt.Errorf("cannot reach the server: %w", failed.Err)
		}
		return page.err
	case status == http.StatusOK && page.isDropped():
		return errors.New("the answer breaks off")
	case status == http.StatusOK:
		return page.err
	case status == http.StatusNotFound:
		return fmt.Errorf("there is no such repository, or it is private and %s gives no access to it (404)", job.api.tokenVariable)
	case status == http.StatusUnauthorized:
		return fmt.Errorf("the server does not accept %s, or needs one (401)", job.api.tokenVariable)
	case limited:
		return errors.New("the rate limit does not lift; " + job.api.limitHint)
	case page.message() != "":
		return fmt.Errorf("the server answered %s: %s", page.response.Status, page.message())
	}
	return fmt.Errorf("the server answered %s", page.response.Status)
}
