package docs

import (
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// withoutDrafts returns the pages to publish, and takes out of files those that belong to the others: all in a folder
// whose own page is a draft, and elsewhere those that only drafts name.
func withoutDrafts(pages []*Page, files map[string]string) (published []*Page) {
	if !slices.ContainsFunc(pages, func(page *Page) bool { return page.draft }) {
		return pages
	}
	closed := draftFolders(pages)
	var drafts []*Page
	for _, page := range pages {
		if page.draft || liesIn(page.Name, closed) {
			drafts = append(drafts, page)
		} else {
			published = append(published, page)
		}
	}
	ofDrafts, ofPublished := namedBy(drafts), sync.OnceValue(func() map[string]bool { return namedBy(published) })
	maps.DeleteFunc(files, func(name, _ string) bool { return liesIn(name, closed) || ofDrafts[name] && !ofPublished()[name] })
	return published
}

// draftFolders holds true for each folder that has a draft, and no other file, as its own page.
func draftFolders(pages []*Page) map[string]bool {
	closed := map[string]bool{}
	for _, page := range pages {
		if dir := path.Dir(page.Name); isFolderPage(page.Name) {
			onlyDrafts, seen := closed[dir]
			closed[dir] = page.draft && (onlyDrafts || !seen)
		}
	}
	return closed
}

func liesIn(name string, folders map[string]bool) bool {
	for len(folders) > 0 && name != "." {
		if name = path.Dir(name); folders[name] {
			return true
		}
	}
	return false
}

// namedBy returns every name below content/ that the pages may mean: in a link, a shortcode, HTML or the front matter.
func namedBy(pages []*Page) map[string]bool {
	names := map[string]bool{}
	for _, page := range pages {
		words := strings.FieldsFunc(fmt.Sprint(page.Params, " ", string(page.Body)), endsPath)
		for _, link := range page.Outline().Links {
			words = append(words, link.Destination)
		}
		for _, word := range words {
			if link, err := url.Parse(word); err == nil {
				for _, name := range page.Meanings(link.Path) {
					names[name] = true
				}
			}
		}
	}
	return names
}

func endsPath(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"'`()[]<>=,:", r) }

// Meanings returns the names that the path of a link may stand for: a file's, as in the repository,
// or an address, from the site's root or from the page.
func (p *Page) Meanings(link string) []string {
	switch {
	case link == "":
		return []string{string(p.Path)}
	case strings.HasPrefix(link, "/"):
		if p.IsForeign() {
			return []string{path.Join(Folder, path.Clean(link)), path.Clean(link)[1:]} // its old site had it at the root
		}
		return []string{path.Clean(link)[1:]}
	}
	return []string{path.Join(path.Dir(p.Name), link), path.Join(string(p.Path), link)}
}
