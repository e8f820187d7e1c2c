package publish

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
)

const assetsFolder = "assets/"

// fingerprint matches the hash in a name such as main.0a1b2c3d.css.
var fingerprint = regexp.MustCompile(`(^|[/.-])[0-9a-f]{8,}[/.-]`)

// headersFile adds annals' headers to the user's own. Hosts would send both values of a header that is set twice,
// and Cloudflare keeps only one rule for a path, so the user's rule is extended and the user's value stands.
func headersFile(base string, policed, assets []string, own string) string {
	lines := slices.Collect(strings.Lines(endLine(own)))
	lines = addHeaders(lines, base+"*", "X-Content-Type-Options: nosniff", "Referrer-Policy: strict-origin-when-cross-origin")
	for _, pattern := range policed {
		lines = addHeaders(lines, base+pattern, "Content-Security-Policy: "+ContentSecurityPolicy)
	}
	for _, path := range []urls.Path{urls.JSONFeed, urls.Widget} {
		lines = addHeaders(lines, base+string(path), "Access-Control-Allow-Origin: *", "Cross-Origin-Resource-Policy: cross-origin")
	}
	for _, pattern := range immutable(assets) {
		lines = addHeaders(lines, base+pattern, "Cache-Control: public, max-age=31536000, immutable")
	}
	return strings.Join(lines, "")
}

// immutable returns few patterns that match the fingerprinted assets and no file that a user keeps among them.
func immutable(assets []string) (patterns []string) {
	mixed := map[string]bool{".": true}
	for _, name := range assets {
		for dir := path.Dir(name); !mixed[dir] && !fingerprint.MatchString(name); dir = path.Dir(dir) {
			mixed[dir] = true
		}
	}
	for _, name := range assets {
		if !fingerprint.MatchString(name) {
			continue
		}
		pattern := urls.Path(name).Escaped()
		for dir := path.Dir(name); !mixed[dir]; dir = path.Dir(dir) {
			pattern = urls.Path(dir).Escaped() + "/*"
		}
		patterns = append(patterns, pattern)
	}
	return slices.Compact(patterns)
}

func addHeaders(lines []string, pattern string, headers ...string) []string {
	var added []string
	for _, header := range headers {
		if !isSet(lines, pattern, headerName(header)) {
			added = append(added, "  "+header+"\n")
		}
	}
	if at := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == pattern }); at >= 0 {
		return slices.Insert(lines, at+1, added...)
	}
	if len(added) == 0 {
		return lines
	}
	return slices.Concat(lines, []string{pattern + "\n"}, added)
}

// isSet reports whether a rule that covers all of pattern sets or removes the header.
func isSet(lines []string, pattern, name string) bool {
	covers := false
	for _, line := range lines {
		line = strings.TrimSpace(line)
		if isHeadersPath(line) {
			prefix, wild := strings.CutSuffix(line, "*")
			covers = line == pattern || wild && strings.HasPrefix(pattern, prefix)
		} else if covers && headerName(line) == name {
			return true
		}
	}
	return false
}

func isHeadersPath(line string) bool {
	return strings.HasPrefix(line, "/") || strings.HasPrefix(line, "https://")
}

func headerName(line string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(line, "! "), ":")
	return strings.ToLower(strings.TrimSpace(name))
}
