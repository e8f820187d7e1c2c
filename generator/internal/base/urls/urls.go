// Package urls gives the URL of every page. A Path is relative to the site's root; a Base makes it a link.
package urls

import (
	"net/url"
	"strconv"
	"strings"
)

// Path is a place in the site, unescaped and without a leading slash. A page's ends in a slash, or is empty for home.
type Path string

// The pages that a site has at most once.
const (
	Home     Path = ""
	PRIndex  Path = "pr/"
	Search   Path = "search/"
	Archives Path = "archive/"
	NotFound Path = "404.html"
	LLMsText Path = "llms.txt"
)

// The two files that other sites load to show this one's news.
const (
	JSONFeed Path = "feed.json"
	Widget   Path = "widget.js"
)

// What the search index's files and the sitemap's start with.
const (
	SearchData    Path = "search/data/"
	SitemapPrefix Path = "sitemap"
)

// Sitemap is the sitemap, or for a part above 0 one of the files that it then lists.
func Sitemap(part int) Path {
	if part == 0 {
		return SitemapPrefix + ".xml"
	}
	return SitemapPrefix + Path("-"+strconv.Itoa(part)+".xml")
}

// Releases lists all releases of the product with the given slug, which is empty for the unnamed product.
func Releases(product string) Path { return Product(product) + "releases/" }

// Product is the home of a product.
func Product(product string) Path {
	if product == "" {
		return Home
	}
	return Path(product + "/")
}

// Release is the page of a version, or of "latest".
func Release(product, version string) Path { return Releases(product) + folder(version) }

// Series is the page of a series.
func Series(product, series string) Path { return Product(product) + "series/" + folder(series) }

// LatestOfSeries leads to the highest stable release of a series.
func LatestOfSeries(product, series string) Path { return Series(product, series) + "latest/" }

// Upgrade is the page that compares any two releases.
func Upgrade(product string) Path { return Product(product) + "upgrade/" }

// SeriesUpgrade is the static comparison of two neighbouring series.
func SeriesUpgrade(product, from, to string) Path {
	return Upgrade(product) + folder(from) + folder(to)
}

// PR is the page of a pull request. repository is a slug, empty for the site's own.
func PR(repository string, number int) Path {
	return PRIndex + Product(repository) + folder(strconv.Itoa(number))
}

// IssueIndex is not Reserved: a product, a type of subject or a page of the user's keeps this place.
const IssueIndex Path = "issue/"

// Issue is the page of an issue. repository is a slug, empty for the site's own.
func Issue(repository string, number int) Path {
	return IssueIndex + Product(repository) + folder(strconv.Itoa(number))
}

// Range is a part of the index of PRs or of issues.
func Range(index, repository string, first, last int) Path {
	return Index(index) + Product(repository) + folder(strconv.Itoa(first)+"-"+strconv.Itoa(last))
}

// Index lists the terms of a facet (sig, author) or the subjects of a type (gate, flag).
func Index(facet string) Path { return folder(facet) }

// Term is the page of one term or subject.
func Term(facet, slug string) Path { return Index(facet) + folder(slug) }

// TermInSeries is the part of a term's page for one series.
func TermInSeries(facet, slug, product, series string) Path {
	return Term(facet, slug) + Product(product) + folder(series)
}

// ContinuedFolder holds the later parts of a page, so no term can have it as its slug.
const ContinuedFolder = "page"

// Continued is the numbered part of a page that is too long for one. Part 1 is the page itself.
func Continued(page Path, part int) Path {
	if part == 1 {
		return page
	}
	return page + folder(ContinuedFolder) + folder(strconv.Itoa(part))
}

// Versions is the data of a product's version switcher.
func Versions(product string) Path { return Releases(product) + "versions.js" }

// Archive is a published snapshot.
func Archive(product, version string) Path { return Archives + Product(product) + folder(version) }

// Feed is the RSS feed beside a page.
func Feed(page Path) Path { return page + "index.xml" }

// AsJSON is a release's page as JSON.
func AsJSON(page Path) Path { return page + "index.json" }

// AsMarkdown is a release's page as Markdown.
func AsMarkdown(page Path) Path { return page + "index.md" }

// NamedFeed is a feed of the whole site, such as "stable" or "security".
func NamedFeed(name string) Path { return Path("feeds/" + name + ".xml") }

func folder(name string) Path { return Path(strings.ToLower(name) + "/") }

// IsPage reports whether p is a folder with an index.html.
func (p Path) IsPage() bool { return p == Home || p[len(p)-1] == '/' }

// File is the name under which p is stored.
func (p Path) File() string {
	if p.IsPage() {
		return string(p) + "index.html"
	}
	return string(p)
}

// OfFile is the inverse of File.
func OfFile(name string) Path {
	if page := Path(strings.TrimSuffix(name, "index.html")); page.IsPage() {
		return page
	}
	return Path(name)
}

// Escaped is p with the escapes that a URL needs.
func (p Path) Escaped() string { return (&url.URL{Path: string(p)}).EscapedPath() }

// Doc is the hand-written page in the given folders.
func Doc(names []string) Path {
	path := Home
	for _, name := range names {
		path += folder(Slugs([]string{name})[name])
	}
	return path
}
