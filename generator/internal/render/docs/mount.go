package docs

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
)

// mount says where the site has the pages of [docs] dir or built.
type mount struct {
	// folder starts the names and paths of its files. It ends in a slash, or is empty at the site's root.
	folder string
	// isExact keeps the names of files in their URLs, as MkDocs does. isFlat is its use_directory_urls: false.
	isExact, isFlat bool
	// formerURL is where the folder's own tool published it, and formerRoot the path of that. Both end in a slash, or are empty.
	formerURL, formerRoot string
	// replacesFormer says that the site takes the place of that one, so that each old URL must work.
	replacesFormer bool
}

// defaultFolder is that of the mount unless [docs] path names another.
const defaultFolder = "docs/"

// top is the place of the mount's top page in the tree of pages. Under /docs/ it shares that with content/docs/.
// Elsewhere it has one that no slug can be, since those are in lower case.
func (m *mount) top() urls.Path {
	if m.folder == defaultFolder {
		return defaultFolder
	}
	return "Docs/"
}

// name returns the name in the site of a file of the folder.
func (m *mount) name(below string) string {
	return strings.TrimSuffix(m.folder+path.Clean("/" + below)[1:], "/")
}

func (m *mount) below(name string) string { return strings.TrimPrefix(name, m.folder) }

// folderPath is the path, from the mount's top, of the page that stands for a folder. name may be ".".
func (m *mount) folderPath(name string) urls.Path {
	switch {
	case name == "." || name == "":
		return ""
	case m.isExact:
		return urls.Path(name + "/")
	}
	return urls.Doc(strings.Split(name, "/"))
}

// pagePaths returns, from the mount's top, the place of a file's page in the tree, and its path.
func (m *mount) pagePaths(name string) (place, url urls.Path) {
	bare := strings.TrimSuffix(name, path.Ext(name))
	switch {
	case !m.isExact:
		return PathOf(name), PathOf(name)
	case stem(name) == "index" || stem(name) == "README":
		return m.folderPath(path.Dir(name)), m.folderPath(path.Dir(name))
	case m.isFlat:
		return urls.Path(bare + "/"), urls.Path(bare + ".html")
	}
	return urls.Path(bare + "/"), urls.Path(bare + "/")
}

// listPath returns the path for the list that stands for a folder without a page. It is empty where annals has its own.
func (m *mount) listPath(place urls.Path) urls.Path {
	below, isWithin := strings.CutPrefix(string(place), string(m.top()))
	first, _, _ := strings.Cut(below, "/")
	switch {
	case !isWithin:
		return place
	case m.folder == "" && first != "docs" && slices.Contains(urls.Reserved, first):
		return ""
	}
	return urls.Path(m.folder + below)
}

// followFormer records the URL at which MkDocs published the folder.
func (m *mount) followFormer(siteURL, baseURL string) {
	former, err := url.Parse(siteURL)
	base, _ := url.Parse(baseURL) // loading the configuration has checked it
	if m.replacesFormer = m.folder == ""; err != nil || former.Host == "" {
		return
	}
	m.formerRoot = strings.TrimSuffix(former.Path, "/") + "/"
	m.formerURL = strings.TrimSuffix(siteURL, "/") + "/"
	isSameHost := base != nil && strings.EqualFold(base.Host, former.Host)
	m.replacesFormer = m.replacesFormer || isSameHost && strings.TrimSuffix(base.Path, "/")+"/" == m.formerRoot
}

// rootFiles are those that hosts, crawlers and browsers look for at a site's root, though no page links them.
var rootFiles = strings.Fields(`CNAME robots.txt humans.txt ads.txt security.txt llms.txt llms-full.txt favicon.ico apple-touch-icon*.png
	*.webmanifest browserconfig.xml BingSiteAuth.xml google????????????????.html yandex_*.html _headers _redirects .well-known/*`)

func isRootFile(name string) bool {
	return slices.ContainsFunc(rootFiles, func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}

// takeRootFiles moves the files for the site's root out of the folder, if the folder was a site's root before.
func (c *Content) takeRootFiles(optional map[string]bool) {
	for name := range optional {
		if below := c.mount.below(name); c.mount.replacesFormer && strings.HasPrefix(name, c.mount.folder) && isRootFile(below) {
			c.RootFiles[below] = c.Files[name]
		}
	}
}

// Folder starts the paths of the pages of [docs] dir or built. It is empty at the site's root.
func (c *Content) Folder() string { return c.mount.folder }

// Front returns the page at the top of that folder, or nil.
func (c *Content) Front() *Page { return c.byPath[urls.Path(c.mount.folder)] }

// TopLevel returns a stand-in for a page in that folder, from which the links of the navigation start.
func (c *Content) TopLevel() *Page {
	return &Page{
		File: filepath.Join(c.layout.dir, "index.md"), Name: c.mount.folder + "index.md", Path: urls.Path(c.mount.folder),
		Text: &Text{flavor: flavor{isForeign: true}}, mount: c.mount,
	}
}

// Meanings returns the names that the path of a link may stand for: a file's, as in the repository,
// or a URL's, from the site's root or from the page.
func (p *Page) Meanings(link string) []string {
	switch {
	case link == "":
		return []string{string(p.Path)}
	case !strings.HasPrefix(link, "/"):
		return []string{path.Join(path.Dir(p.Name), link), path.Join(path.Dir(p.Path.File()), link)}
	case p.mount == nil:
		return []string{path.Clean(link)[1:]}
	}
	// Its former site had the folder at the root.
	return []string{p.mount.name(strings.TrimPrefix(link, cmp.Or(p.mount.formerRoot, "/"))), path.Clean(link)[1:]}
}
