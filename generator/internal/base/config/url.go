package config

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
)

const baseURLFix = "Write it like https://example.com/notes/, or only the path, like /notes/."

var (
	ownerAndName = regexp.MustCompile(`^[\w-]+/[\w.-]+$`)
	// scpAddress matches git@example.com:owner/name.
	scpAddress = regexp.MustCompile(`^(?:[^@/]+@)?([\w.-]+):([^/].*)$`)
	hostName   = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*\.[A-Za-z]{2,}$`)
)

// baseURL returns the URL with its trailing slash. A host without a scheme is refused: it could be a path.
func baseURL(text string) (string, bool) {
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil || address.User != nil || strings.ContainsAny(text, `?#\`) {
		return "", false
	}
	parts := strings.Split(address.Path, "/")
	barePath := address.Scheme == "" && address.Host == "" && !hostName.MatchString(parts[0])
	if !isWeb(address) && !barePath || slices.Contains(parts, "..") {
		return "", false
	}
	address.Path, address.RawPath = strings.TrimSuffix(path.Clean("/"+address.Path), "/")+"/", ""
	return address.String(), true
}

func isWeb(address *url.URL) bool {
	return (address.Scheme == "https" || address.Scheme == "http") && address.Hostname() != ""
}

// WebURL returns the web URL of a repository that is given as GitHub's owner/name, as a web URL,
// or as git clones it. It drops any user name and password.
func WebURL(repository string) (string, bool) {
	text := strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(forge.WithoutCredentials(repository)), "/"), ".git")
	host, _, _ := strings.Cut(text, "/")
	switch {
	case ownerAndName.MatchString(text):
		text = "https://github.com/" + text
	case hostName.MatchString(host):
		text = "https://" + text
	case scpAddress.MatchString(text):
		text = scpAddress.ReplaceAllString(text, "ssh://$1/$2")
	}
	address, err := url.Parse(strings.TrimPrefix(text, "git+"))
	if err != nil {
		return "", false
	}
	host, page := forge.PageOf(address)
	if (address.Scheme == "ssh" || address.Scheme == "git") && hostName.MatchString(address.Hostname()) {
		address.Scheme = "https"
	}
	// An @ in the path ends a password that has a slash in it.
	if !isWeb(address) || len(address.Path) < 2 || strings.Contains(address.Path, "@") {
		return "", false
	}
	return (&url.URL{Scheme: address.Scheme, Host: host, Path: page}).String(), true
}
