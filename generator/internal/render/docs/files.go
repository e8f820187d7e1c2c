package docs

import (
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cast"

	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/render/docs/prose"
)

// chooseFiles decides what is published. It returns the pages that are no drafts, and takes out of c.Files those
// that nobody should get: from [docs] dir and under hidden names, all that nothing published refers to, and from
// content/ those of drafts.
func (c *Content) chooseFiles(pages []*Page, optional map[string]bool) (published []*Page) {
	closed := draftFolders(pages)
	var drafts []*Page
	for _, page := range pages {
		if page.draft || liesIn(page.Name, closed) {
			drafts = append(drafts, page)
		} else {
			published = append(published, page)
		}
	}
	maps.DeleteFunc(c.Files, func(name, _ string) bool { return liesIn(name, closed) })
	if len(optional) == 0 && len(drafts) == 0 {
		return published
	}
	ofDrafts, wanted := namedBy(drafts), c.reachableFrom(published)
	if c.Site.Logo != "" {
		wanted[c.mount.name(c.Site.Logo)] = true
	}
	maps.DeleteFunc(c.Files, func(name, file string) bool {
		if optional[name] && !wanted[name] && !ofDrafts[name] && !publishable.IsHidden(name) && c.RootFiles[c.mount.below(name)] == "" {
			c.unreferenced = append(c.unreferenced, file)
		}
		return !wanted[name] && (optional[name] || ofDrafts[name])
	})
	return published
}

// draftFolders holds true for each folder whose only own page is a draft. That is Hugo's rule. In the other tools a
// draft index.md or README.md is just one page.
func draftFolders(pages []*Page) map[string]bool {
	closed := map[string]bool{}
	for _, page := range pages {
		if dir := path.Dir(page.Name); isFolderPage(page.Name) && (!page.IsForeign() || stem(page.Name) == "_index") {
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

// reachableFrom returns the names that pages refer to, directly or through style sheets and files of HTML.
func (c *Content) reachableFrom(pages []*Page) map[string]bool {
	names := namedBy(pages)
	for queue := slices.Collect(maps.Keys(names)); len(queue) > 0; queue = queue[1:] {
		var links []string
		if index := path.Join(queue[0], "index.html"); c.Files[index] != "" {
			links = append(links, path.Base(queue[0])+"/index.html")
		}
		for _, link := range append(links, c.linksInFile(queue[0])...) {
			for _, name := range c.meaningsOf(link, queue[0]) {
				if !names[name] {
					names[name], queue = true, append(queue, name)
				}
			}
		}
	}
	return names
}

// linksInFile reads a style sheet or a file of HTML. If that fails, publishing the file reports why.
func (c *Content) linksInFile(name string) []string {
	if c.Files[name] == "" || path.Ext(name) != ".css" && !isHTML(name) {
		return nil
	}
	data, _ := folder.ReadText(c.Fs, c.Files[name])
	return prose.URLsIn(data, isHTML(name))
}

func isHTML(name string) bool { return path.Ext(name) == ".html" || path.Ext(name) == ".htm" }

// meaningsOf is Meanings for a link in a file that is no page.
func (c *Content) meaningsOf(link, from string) []string {
	parsed, err := url.Parse(link)
	switch {
	case err != nil || parsed.Path == "" || markup.IsExternal(link):
		return nil
	case strings.HasPrefix(parsed.Path, "/"):
		return []string{c.mount.name(parsed.Path), path.Clean(parsed.Path)[1:]}
	}
	return []string{path.Join(path.Dir(from), parsed.Path)}
}

// namedBy returns every name that the links of pages may mean. Hugo's templates can make a link of any word of a
// page, in a shortcode or the front matter, so in content/ each word counts.
func namedBy(pages []*Page) map[string]bool {
	parallel.Each(len(pages), parallel.Cores(), func(i int) { pages[i].Outline() })
	names := map[string]bool{}
	for _, page := range pages {
		words := []string{cast.ToString(page.Params["image"])}
		if !page.IsForeign() {
			words = strings.FieldsFunc(fmt.Sprint(page.Params, " ", string(page.Body)), endsPath)
		}
		for _, link := range page.Outline().Links {
			words = append(words, link.Destination)
		}
		for _, word := range words {
			if page.mount != nil && page.mount.formerURL != "" && strings.HasPrefix(word, page.mount.formerURL) {
				word = page.mount.formerRoot + word[len(page.mount.formerURL):]
			}
			if link, err := url.Parse(word); err == nil && link.Path != "" && link.Host == "" {
				for _, name := range page.Meanings(link.Path) {
					names[name] = true
				}
			}
		}
	}
	return names
}

func endsPath(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"'`()[]<>=,:", r) }

// reportUnreferenced is the one line about the files that chooseFiles has found no link to.
func (c *Content) reportUnreferenced() {
	if len(c.unreferenced) > 0 && c.Tag == "" {
		count := publishable.ThisAndMore(len(c.unreferenced))
		c.Diagnostics = append(c.Diagnostics, unreferenced.At(slices.Min(c.unreferenced), 0, "%s left out, for lack of a link from a page", count).
			WithFix("A download that no page links belongs in static/."))
	}
}
