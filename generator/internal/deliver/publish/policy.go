package publish

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
)

// ContentSecurityPolicy allows no inline script or style, and nothing from another host but the images and videos in notes.
const ContentSecurityPolicy = "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' https: data:; " +
	"media-src 'self' https:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"

// mayHoldManuals matches the top folders that hold other versions of the docs, or the files of a manual at the root.
var mayHoldManuals = regexp.MustCompile(`^(?:archive|next|assets|v\d.*)$`)

// policyPatterns returns the paths that get the Content-Security-Policy. That is all of them, unless the site has a
// built manual, which needs its inline scripts and styles. Netlify cannot take a header back, so annals' own folders
// are then listed.
func policyPatterns(c *catalog.Catalog, names map[string]int) []string {
	docs := c.Config.Docs
	if docs.Built == "" {
		return []string{"*"}
	}
	manual, _, _ := strings.Cut(docs.Folder(), "/")
	isGenerated := func(top string) bool {
		isProduct := func(p *catalog.Product) bool { return p.Slug == top }
		return top != "docs" && slices.Contains(urls.Reserved, top) || slices.ContainsFunc(c.Products, isProduct)
	}
	patterns := map[string]bool{}
	if manual != "" {
		patterns[""], patterns["index.html"] = true, true
	}
	for name := range names {
		top, _, isInFolder := strings.Cut(name, "/")
		if isInFolder && strings.HasSuffix(name, ".html") && top != manual && (manual != "" || isGenerated(top)) && !mayHoldManuals.MatchString(top) {
			patterns[urls.Path(top).Escaped()+"/*"] = true
		}
	}
	return slices.Sorted(maps.Keys(patterns))
}
