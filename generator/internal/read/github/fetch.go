package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	api "github.com/google/go-github/v93/github"
)

const (
	// A page is asked for mostAttempts times under a rate limit, and mostAfterFaults times if the server fails.
	mostAttempts    = 6
	mostAfterFaults = 3
	mostPages       = 2000
	// GitHub serves at least shortestCutList releases before it refuses further pages.
	shortestCutList = 1000
	// GitHub's limits last an hour, so a longer wait is a mistake.
	longestWait = 65 * time.Minute
	// longestSilence is how long the user waits for an answer without a word.
	longestSilence = 10 * time.Second
)

// fetcher asks for one page at a time, as GitHub wants.
type fetcher struct {
	Import
	client *api.Client
	// untried are the addresses at which the API may yet be.
	untried []string
}

// connect turns to the next address at which the API may be.
func (f *fetcher) connect() (err error) {
	options := []api.ClientOptionsFunc{api.WithUserAgent("annals"), api.WithTimeout(2 * time.Minute), api.WithDisableRateLimitCheck()}
	if f.Token != "" {
		options = append(options, api.WithAuthToken(f.Token))
	}
	if address := f.untried[0]; address != "" {
		options = append(options, api.WithURLs(&address, nil))
	}
	f.untried = f.untried[1:]
	f.client, err = api.NewClient(options...)
	return err
}

// all returns the published releases. If GitHub did not give the rest, cutBy is the status of its answer.
func (f *fetcher) all(ctx context.Context) (releases []release, cutBy int, err error) {
	releases = []release{}
	tags, pages := map[string]bool{}, map[string]bool{}
	fetch := f.firstPage
	for address := "repos/" + f.Repository + "/releases?per_page=100"; address != ""; fetch = f.page {
		if pages[address] || len(pages) == mostPages {
			return nil, 0, errors.New("the server's pages never end")
		}
		pages[address] = true
		page, response, err := fetch(ctx, address)
		if status := statusOf(response); len(pages) > 1 && endsPaging(status) {
			return releases, status, nil
		}
		if err != nil {
			return nil, 0, explain(response, err)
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
	return releases, 0, nil
}

// endsPaging knows the answers that GitHub gives past the last page that it is willing to serve.
func endsPaging(status int) bool {
	return status == http.StatusUnprocessableEntity || status == http.StatusInternalServerError
}

// firstPage also finds where the API is.
func (f *fetcher) firstPage(ctx context.Context, address string) ([]release, *api.Response, error) {
	for {
		if err := f.connect(); err != nil {
			return nil, nil, err
		}
		page, response, err := f.page(ctx, address)
		if err == nil || len(f.untried) == 0 || !isElsewhere(response) {
			return page, response, err
		}
	}
}

func (f *fetcher) page(ctx context.Context, address string) ([]release, *api.Response, error) {
	for attempt := 1; ; {
		page, response, err := f.askAloud(ctx, address)
		if err == nil || ctx.Err() != nil {
			return page, response, err
		}
		if smaller, size := smallerPage(address); statusOf(response) == http.StatusGatewayTimeout && size > 0 {
			f.Report(fmt.Sprintf("The server answered 504; asking for pages of %d.", size))
			address = smaller
			continue
		}
		wait, cause := patience(response, err, attempt)
		if cause == "" || attempt == mostAttempts || wait > longestWait {
			return nil, response, err
		}
		f.Report(fmt.Sprintf("%s; waiting %s.", cause, wait))
		if err := f.sleep(ctx, wait); err != nil {
			return nil, nil, err
		}
		attempt++
	}
}

// askAloud is ask, and tells the user while the server is silent.
func (f *fetcher) askAloud(ctx context.Context, address string) (page []release, response *api.Response, err error) {
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		page, response, err = f.ask(ctx, address)
	}()
	for silent := longestSilence; ; silent += longestSilence {
		select {
		case <-answered:
			return page, response, err
		case <-f.after(longestSilence):
			f.Report(fmt.Sprintf("The server has not answered for %s; still waiting.", silent))
		}
	}
}

func (f *fetcher) ask(ctx context.Context, address string) (page []release, response *api.Response, err error) {
	request, err := f.client.NewRequest(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, nil, err
	}
	response, err = f.client.Do(request, &page)
	if err == nil && (page == nil || slices.ContainsFunc(page, func(r release) bool { return r.Tag == "" && !r.Draft })) {
		err = errNoList
	}
	return page, response, err
}
