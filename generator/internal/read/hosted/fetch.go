package hosted

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/read/github"
)

const (
	// A page is requested up to maxAttempts times under a rate limit, and maxAttemptsAfterFault times if the server fails.
	maxAttempts           = 6
	maxAttemptsAfterFault = 3
	maxPages              = 2000
	// GitHub serves at least shortestCutList releases before it refuses further pages.
	shortestCutList = 1000
	// Rate limits last an hour at most, so a longer wait is a mistake.
	longestWait = 65 * time.Minute
	// longestSilence is how long the user waits for an answer without a message.
	longestSilence = 10 * time.Second
)

// client drops the token when a redirect leads to another domain.
var client = &http.Client{Timeout: 2 * time.Minute}

// reply is the outcome of one request.
type reply struct {
	// response is nil if no answer came. Its body has been read.
	response *http.Response
	body     []byte
	releases []github.Release
	err      error
}

// status is 0 if no answer came.
func (r reply) status() int {
	if r.response == nil {
		return 0
	}
	return r.response.StatusCode
}

// fetchAll returns the published releases, one page at a time. If the server refused the rest, cutBy is its status.
func (job Import) fetchAll(ctx context.Context) (releases []github.Release, cutBy int, err error) {
	tags, pages, listed := map[string]bool{}, map[string]bool{}, 0
	for page := job.firstPage(ctx); ; {
		if len(pages) > 0 && job.api.capsPaging && endsPaging(page.status()) {
			return releases, page.status(), nil
		}
		if page.err != nil {
			return nil, 0, job.explain(page)
		}
		for _, r := range page.releases {
			// A draft is private. A release that is made meanwhile pushes another onto a second page.
			if !r.Draft && !tags[r.Tag] {
				tags[r.Tag], releases = true, append(releases, r)
			}
		}
		listed += len(page.releases)
		next := nextPage(page, listed)
		if next == "" {
			return releases, 0, nil
		}
		job.Report(fmt.Sprintf("Releases fetched so far: %d.", len(releases)))
		if pages[next] || len(pages) == maxPages {
			return nil, 0, errors.New("the server's pages never end")
		}
		if page.response.Request.Header.Get("Authorization") == "" {
			job.Token = "" // a redirect has led to another domain, and the next page is there too
		}
		pages[next], page = true, job.fetchPage(ctx, next)
	}
}

// endsPaging reports whether GitHub may give a status past the last page that it is willing to serve.
func endsPaging(status int) bool {
	return status == http.StatusUnprocessableEntity || status == http.StatusInternalServerError
}

// firstPage tries each place where the API may be.
func (job Import) firstPage(ctx context.Context) (page reply) {
	for _, root := range job.roots {
		if page = job.fetchPage(ctx, root+"/"+job.api.firstPage(job.Repository)); page.err == nil || !page.isWebPage() {
			break
		}
	}
	return page
}

// fetchPage repeats a request for as long as that may help.
func (job Import) fetchPage(ctx context.Context, pageURL string) reply {
	for attempt := 1; ; {
		page := job.requestAndReport(ctx, pageURL)
		if page.err == nil || ctx.Err() != nil {
			return page
		}
		if smaller, size := smallerPage(pageURL); page.status() == http.StatusGatewayTimeout && size > 0 {
			job.Report(fmt.Sprintf("The server answered 504; asking for pages of %d.", size))
			pageURL = smaller
			continue
		}
		wait, cause := job.retryAfter(page, attempt)
		if cause == "" || attempt == maxAttempts || wait > longestWait {
			return page
		}
		job.Report(fmt.Sprintf("%s; waiting %s.", cause, wait))
		if err := job.sleep(ctx, wait); err != nil {
			return reply{err: err}
		}
		attempt++
	}
}

// requestAndReport makes a request, and keeps the user informed while the server is silent.
func (job Import) requestAndReport(ctx context.Context, pageURL string) reply {
	answered := make(chan reply)
	go func() { answered <- job.request(ctx, pageURL) }()
	for silent := longestSilence; ; silent += longestSilence {
		select {
		case page := <-answered:
			return page
		case <-job.after(longestSilence):
			job.Report(fmt.Sprintf("The server has not answered for %s; still waiting.", silent))
		}
	}
}

func (job Import) request(ctx context.Context, pageURL string) (page reply) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, pageURL, nil)
	if err != nil {
		return reply{err: err}
	}
	request.Header.Set("User-Agent", "annals")
	request.Header.Set("Accept", "application/json")
	if job.Token != "" {
		request.Header.Set("Authorization", "Bearer "+job.Token)
	}
	response, err := client.Do(request)
	if err != nil {
		return reply{err: err}
	}
	defer func() { _ = response.Body.Close() }()
	page.response = response
	if page.body, page.err = io.ReadAll(io.LimitReader(response.Body, limits.MaxFileSize)); page.err != nil {
		return page
	}
	page.releases, err = job.api.decode(page.body)
	lacksTag := func(r github.Release) bool { return r.Tag == "" && !r.Draft }
	isList := err == nil && page.releases != nil && !slices.ContainsFunc(page.releases, lacksTag)
	if !isList || page.status() != http.StatusOK {
		page.err = errNoList
	}
	return page
}
