package github

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	api "github.com/google/go-github/v93/github"
)

const (
	mostAttempts = 6
	mostPages    = 2000
	// GitHub's limits last an hour, so a longer wait is a mistake.
	longestWait = 65 * time.Minute
)

var (
	nextLink  = regexp.MustCompile(`<([^>]*)>[^,]*\brel="?next\b`)
	errNoList = errors.New("the answer is not a list of releases")
)

// fetcher asks for one page at a time, as GitHub wants.
type fetcher struct {
	Import
	client *api.Client
}

func newFetcher(job Import) (*fetcher, error) {
	options := []api.ClientOptionsFunc{api.WithUserAgent("annals"), api.WithTimeout(2 * time.Minute), api.WithDisableRateLimitCheck()}
	if job.Token != "" {
		options = append(options, api.WithAuthToken(job.Token))
	}
	if job.APIURL != "" {
		options = append(options, api.WithURLs(&job.APIURL, nil))
	}
	client, err := api.NewClient(options...)
	return &fetcher{job, client}, err
}

// all returns the published releases, and whether GitHub refused to give the rest.
func (f *fetcher) all(ctx context.Context) (releases []release, cutShort bool, err error) {
	releases = []release{}
	tags, pages := map[string]bool{}, map[string]bool{}
	for address := "repos/" + f.Repository + "/releases?per_page=100"; address != ""; {
		if pages[address] || len(pages) == mostPages {
			return nil, false, errors.New("the server's pages never end")
		}
		pages[address] = true
		page, response, err := f.page(ctx, address)
		if response != nil && response.StatusCode == http.StatusUnprocessableEntity && len(pages) > 1 {
			return releases, true, nil
		}
		if err != nil {
			return nil, false, f.explain(response, err)
		}
		for _, r := range page {
			// A draft is private. A release that is made meanwhile pushes another onto a second page.
			if !r.Draft && !tags[r.Tag] {
				tags[r.Tag], releases = true, append(releases, r)
			}
		}
		if address = nextPage(response.Response); address != "" {
			f.Report(fmt.Sprintf("Releases fetched so far: %d.", len(releases)))
		}
	}
	return releases, false, nil
}

// nextPage stays on the server that answered, which behind a proxy is not the one that the link names.
func nextPage(response *http.Response) string {
	match := nextLink.FindStringSubmatch(strings.Join(response.Header.Values("Link"), ","))
	if match == nil {
		return ""
	}
	asked := *response.Request.URL
	next, err := asked.Parse(match[1])
	if err != nil {
		return asked.String() // refused as a page that comes again
	}
	if next.Host != asked.Host || next.Scheme != asked.Scheme {
		asked.RawQuery = next.RawQuery
		return asked.String()
	}
	return next.String()
}

func (f *fetcher) page(ctx context.Context, address string) ([]release, *api.Response, error) {
	for attempt := 1; ; attempt++ {
		request, err := f.client.NewRequest(ctx, http.MethodGet, address, nil)
		if err != nil {
			return nil, nil, err
		}
		var page []release
		response, err := f.client.Do(request, &page)
		if err == nil && (page == nil || slices.ContainsFunc(page, func(r release) bool { return r.Tag == "" && !r.Draft })) {
			err = errNoList
		}
		if err == nil || response == nil {
			return page, response, err
		}
		wait, cause := patience(response.Response, err, attempt)
		if cause == "" || attempt == mostAttempts || wait > longestWait {
			return nil, response, err
		}
		f.Report(fmt.Sprintf("%s; waiting %s.", cause, wait))
		if err := f.sleep(ctx, wait); err != nil {
			return nil, nil, err
		}
	}
}

// patience says how long to wait before asking again, and why. The cause is empty if waiting will not help.
func patience(response *http.Response, err error, attempt int) (wait time.Duration, cause string) {
	const limited = "GitHub's rate limit is reached"
	seconds := func(header string) (time.Duration, bool) {
		count, err := strconv.ParseUint(response.Header.Get(header), 10, 33)
		return time.Duration(count) * time.Second, err == nil
	}
	status := response.StatusCode
	if status >= http.StatusInternalServerError && attempt < 3 {
		return time.Duration(attempt) * time.Second, "The server answered " + strconv.Itoa(status)
	}
	if status != http.StatusForbidden && status != http.StatusTooManyRequests {
		return 0, ""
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
	if secondary || status == http.StatusTooManyRequests || strings.Contains(strings.ToLower(err.Error()), "rate limit") {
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
func (f *fetcher) explain(response *api.Response, err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok && response == nil {
		return fmt.Errorf("cannot reach the server: %w", failed.Err)
	}
	switch {
	case response == nil:
		return err
	case response.StatusCode == http.StatusOK && (errors.Is(err, io.ErrUnexpectedEOF) || os.IsTimeout(err)):
		return errors.New("the answer breaks off")
	case response.StatusCode == http.StatusOK:
		return errNoList
	case response.StatusCode == http.StatusNotFound:
		return errors.New("there is no such repository, or it is private and GITHUB_TOKEN gives no access to it (404)")
	case response.StatusCode == http.StatusUnauthorized:
		return errors.New("the server does not accept GITHUB_TOKEN, or needs one (401)")
	}
	if _, cause := patience(response.Response, err, mostAttempts); cause != "" {
		return errors.New("the rate limit does not lift; it is 60 requests an hour, or 5,000 with GITHUB_TOKEN")
	}
	if refusal, ok := errors.AsType[*api.ErrorResponse](err); ok && refusal.Message != "" {
		return fmt.Errorf("the server answered %s: %s", response.Status, refusal.Message)
	}
	return fmt.Errorf("the server answered %s", response.Status)
}
