package hosted

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var nextLink = regexp.MustCompile(`<([^>]*)>[^,]*\brel="?next\b`)

// nextPage returns the URL of the page after one, or "" at the end. listed counts the entries of all pages so far.
// It stays on the server that answered, which behind a proxy is not the one that the link names.
func nextPage(page reply, listed int) string {
	header, asked := page.response.Header, *page.response.Request.URL
	match := nextLink.FindStringSubmatch(strings.Join(header.Values("Link"), ","))
	if match == nil {
		// Without a link, GitLab's and Gitea's other headers still show that more follows.
		total, _ := strconv.Atoi(header.Get("X-Total-Count"))
		if hasMore := header.Get("X-Next-Page") != "" || listed < total; !hasMore || len(page.releases) == 0 {
			return ""
		}
		query := asked.Query()
		number, _ := strconv.Atoi(query.Get("page"))
		query.Set("page", strconv.Itoa(max(number, 1)+1))
		asked.RawQuery = query.Encode()
		return asked.String()
	}
	next, err := asked.Parse(match[1])
	if err != nil {
		return asked.String() // the caller refuses a page that comes again
	}
	if next.Host != asked.Host || next.Scheme != asked.Scheme {
		asked.RawQuery = next.RawQuery
		return asked.String()
	}
	return next.String()
}

// Each of pageSizes divides the one before it, so that a smaller page can start at the very same release.
var pageSizes = []int{100, 50, 25, 5, 1}

// smallerPage returns the URL and the size of a smaller page with the same start. The size is 0 if there is none.
func smallerPage(pageURL string) (string, int) {
	parsed, err := url.Parse(pageURL)
	if err != nil {
		return pageURL, 0
	}
	query := parsed.Query()
	size, _ := strconv.Atoi(query.Get("per_page"))
	at := slices.IndexFunc(pageSizes, func(smaller int) bool { return smaller < size && size%smaller == 0 })
	if at < 0 {
		return pageURL, 0
	}
	smaller := pageSizes[at]
	query.Set("per_page", strconv.Itoa(smaller))
	if number, err := strconv.Atoi(query.Get("page")); err == nil {
		query.Set("page", strconv.Itoa((number-1)*size/smaller+1))
	}
	parsed.RawQuery = query.Encode()
	return parsed.String(), smaller
}
