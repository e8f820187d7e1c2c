package docs

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/urls"
)

// Working reads the working tree's docs, but for drafts and for the sources of notes that lie among them.
// saved, if given, are the only files that have changed since the last time, so that no folder is listed again.
func (r *Reader) Working(cfg *config.Config, saved ...string) (*Content, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(saved) == 0 || !r.listings.refresh(r.files, saved) {
		clear(r.listings)
	}
	if found, _ := afero.DirExists(r.files, cfg.Docs.Dir); !found && cfg.Docs.Dir != "" {
		return nil, noDocs.At(cfg.File, 0, "there is no folder %s", cfg.Docs.Dir).
			WithFix("Correct dir under [docs], which is relative to this file.")
	}
	return r.read(&Content{Fs: r.files, layout: workingLayout(cfg)})
}

// read fills in a Content that has its files and layout. For a tag it never fails.
func (r *Reader) read(c *Content) (*Content, error) {
	c.Files, c.changelogs = map[string]string{}, map[urls.Path]string{}
	tool := r.findTool(c)
	own, ownErr := r.walk(c, c.layout.content, "", c.layout.how, nil)
	others, othersErr := r.walk(c, c.layout.dir, Folder+"/", foreign, tool)
	if err := c.tolerate(cmp.Or(ownErr, othersErr)); err != nil {
		return nil, err
	}
	pages := withoutDrafts(append(own, others...), c.Files)
	c.byName, c.byPath = make(map[string]*Page, len(pages)), make(map[urls.Path]*Page, len(pages))
	pages, err := c.place(pages, tool)
	if err != nil {
		return nil, err
	}
	c.arrange(pages, tool)
	return c, nil
}

// tolerate turns an error at a tag into a note.
func (c *Content) tolerate(err error) error {
	if err == nil || c.Tag == "" {
		return err
	}
	fault := diag.First(err)
	c.Diagnostics = append(c.Diagnostics, OldFault.At(c.Where(fault.File), fault.Line, "some pages are left out: %s", fault.Message))
	return nil
}

// Where names a file for a diagnostic: at a tag, as `git show` takes it.
func (c *Content) Where(file string) string {
	if c.Tag == "" {
		return file
	}
	return c.Tag + ":" + filepath.ToSlash(file)
}

// walk returns the pages in a folder, and adds its other files to c. prefix goes before their names.
func (r *Reader) walk(c *Content, dir, prefix string, how reading, tool *tool) (pages []*Page, err error) {
	if dir == "" {
		return nil, nil
	}
	fence, sources := limits.NewFence(c.Fs, c.layout.base), c.layout.sourcesIn(dir)
	if how == foreign {
		fence = fence.Around(dir)
	}
	// [docs] dir may lie within content/.
	foreignFolder, _ := limits.Below(dir, cmp.Or(c.layout.dir, dir))
	elsewhere := map[string]bool{}
	if foreignFolder != "." {
		elsewhere[filepath.ToSlash(foreignFolder)] = true
	}
	walk := folder.WalkInfo
	if c.Tag == "" {
		walk = r.listings.walk
	}
	err = walk(c.Fs, fence, dir, func(name, file string, info fs.FileInfo) error {
		isPage := IsPage(name) || how == foreign && isMDX(name)
		switch {
		case folder.IsHidden(name) || liesIn(name, elsewhere):
		case sources[name] || liesIn(name, sources):
			c.changelogs[PathOf(prefix+name)] = c.layout.absolute(file)
		case tool != nil && tool.keeps(c, name, file):
		case !isPage:
			c.Files[prefix+name] = file
		default:
			page, err := r.page(c, prefix+name, file, info, how)
			if err == nil && !c.onlyIncludesChangelog(page) {
				pages = append(pages, page)
			}
			return err
		}
		return nil
	})
	return pages, err
}

func (r *Reader) page(c *Content, name, file string, info fs.FileInfo, how reading) (page *Page, err error) {
	page = &Page{File: file, Name: name}
	if c.Tag != "" {
		page.Text, page.place = r.taggedText(c.Fs, file, info, how), PathOf(name)
	} else if page.Text, page.place, err = r.workingText(name, file, info, how); err != nil {
		return nil, err
	}
	page.Path, page.Title, page.Label, page.weight = page.place, page.title, page.label, page.position
	return page, nil
}

// onlyIncludesChangelog finds the page that many a site has to show its CHANGELOG.md. The releases take its place.
func (c *Content) onlyIncludesChangelog(page *Page) bool {
	if page.loneInclude == "" {
		return false
	}
	for _, from := range []string{filepath.Dir(page.File), filepath.Dir(c.layout.dir), c.layout.dir} {
		if file := c.layout.absolute(filepath.Join(from, page.loneInclude)); slices.Contains(c.layout.sources, file) {
			c.changelogs[page.Path] = file
			return true
		}
	}
	return false
}

// place gives each page its path, and returns those that have one to themselves.
func (c *Content) place(pages []*Page, tool *tool) (placed []*Page, _ error) {
	for _, page := range pages {
		if page.IsForeign() {
			tool.place(page)
		}
	}
	// MkDocs lets a folder have a README.md for the repository beside its index.md.
	var yielding []*Page
	for _, page := range pages {
		if page.IsForeign() && strings.EqualFold(stem(page.Name), "readme") {
			yielding = append(yielding, page)
		} else if holder := c.claim(page); holder == page {
			placed = append(placed, page)
		} else if err := c.tolerate(samePage(page, holder)); err != nil {
			return nil, err
		}
	}
	for _, page := range yielding {
		if c.claim(page) == page {
			placed = append(placed, page)
		}
	}
	return placed, nil
}

// claim gives a page its path if that is free, and returns the page that has it.
func (c *Content) claim(page *Page) *Page {
	holder := c.byPath[page.Path]
	if holder == nil {
		holder, c.byPath[page.Path] = page, page
		c.takeNotice(page)
	}
	c.byName[page.Name] = holder
	return holder
}

func samePage(page, other *Page) error {
	return frontmatter.Malformed.At(page.File, 0, "this and %s would both be the page /%s", other.File, page.Path).
		WithFix("Rename one of them.")
}

// takeNotice records a page's aliases, and what is wrong with it.
func (c *Content) takeNotice(page *Page) {
	for _, alias := range page.aliases {
		if !strings.HasPrefix(alias, "/") {
			alias = path.Join("/", string(page.Path), "..", alias)
		}
		page.addAlias(strings.TrimPrefix(path.Clean(alias), "/"))
	}
	if c.Tag == "" {
		c.Diagnostics = append(c.Diagnostics, page.warnings...)
	}
}

func (p *Page) addAlias(name string) {
	if name == "" {
		return
	}
	alias := pathOfLink(name)
	if path.Ext(name) == ".html" && path.Base(name) != "index.html" {
		alias = urls.Path(strings.TrimSuffix(string(urls.Doc(strings.Split(name, "/"))), "/"))
	}
	if alias != p.Path && !slices.Contains(p.Aliases, alias) {
		p.Aliases = append(p.Aliases, alias)
	}
}
