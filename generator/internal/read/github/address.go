package github

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// apiAddresses lists where the API may be, given what the user typed. A bare host may be the API or an Enterprise server.
func apiAddresses(typed string) []string {
	address, err := url.Parse(typed)
	if typed == "" || err != nil || strings.Trim(address.Path, "/") != "" {
		return []string{typed}
	}
	host := strings.ToLower(address.Host)
	isGitHubsOwn := host == "github.com" || host == "api.github.com" || strings.HasSuffix(host, ".ghe.com")
	if isGitHubsOwn {
		return []string{address.Scheme + "://api." + strings.TrimPrefix(host, "api.")}
	}
	return []string{typed, address.Scheme + "://" + address.Host + "/api/v3"}
}

var nextLink = regexp.MustCompile(`<([^>]*)>[^,]*\brel="?next\b`)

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

// Each of pageSizes divides the one before it, so that a smaller page can start at the very same release.
var pageSizes = []int{100, 50, 25, 5, 1}

// smallerPage returns the address and the size of a smaller page with the same start. The size is 0 if there is none.
func smallerPage(address string) (string, int) {
	parsed, err := url.Parse(address)
	if err != nil {
		return address, 0
	}
	query := parsed.Query()
	size, _ := strconv.Atoi(query.Get("per_page"))
	at := slices.IndexFunc(pageSizes, func(smaller int) bool { return smaller < size && size%smaller == 0 })
	if at < 0 {
		return address, 0
	}
	smaller := pageSizes[at]
	query.Set("per_page", strconv.Itoa(smaller))
	if number, err := strconv.Atoi(query.Get("page")); err == nil {
		query.Set("page", strconv.Itoa((number-1)*size/smaller+1))
	}
	parsed.RawQuery = query.Encode()
	return parsed.String(), smaller
}
