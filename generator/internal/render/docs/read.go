package docs

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/publishable"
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
	manual, err := builtFolder(r.files, cfg)
	if err != nil {
		return nil, err
	}
	return r.read(&Content{Fs: r.files, Built: manual, layout: workingLayout(cfg), rule: publishable.New(r.files, cfg)})
}

// read fills in a Content that has its files and layout. For a tag it fails only if the clone lacks something.
func (r *Reader) read(c *Content) (*Content, error) {
	c.Files, c.RootFiles, c.changelogs = map[string]string{}, map[string]string{}, map[urls.Path]string{}
	tool, err := r.findTool(c)
	if err != nil {
		if err := c.tolerate(err, "the docs of this version are left out"); err != nil {
			return nil, err
		}
		c.layout.content, c.layout.dir = "", ""
	}
	found := &findings{optional: map[string]bool{}}
	err = cmp.Or(r.walk(c, c.layout.content, nil, found), r.walk(c, c.layout.dir, tool, found))
	if err := c.tolerate(err, "some pages are left out"); err != nil {
		return nil, err
	}
	if err := c.tolerate(c.checkMarkup(found), "the pages of this version are left out"); err != nil {
		return nil, err
	}
	if err := r.addBuilt(c, found); err != nil {
		return nil, err
	}
	c.takeRootFiles(found.optional)
	pages := c.takeReleaseTexts(c.chooseFiles(found.pages, found.optional))
	c.reportUnreferenced()
	c.byName, c.byPath = make(map[string]*Page, len(pages)), make(map[urls.Path]*Page, len(pages))
	if pages, err = c.place(pages, tool); err != nil {
		return nil, err
	}
	c.arrange(pages, tool)
	return c, nil
}

// tolerate turns an error in the files of a tag, which nobody can fix, into a warning that states its consequence.
func (c *Content) tolerate(err error, consequence string) error {
	if err == nil || c.Tag == "" || folder.IsGap(err) {
		return err
	}
	fault := diag.First(err)
	c.Diagnostics = append(c.Diagnostics, c.Lost(fault.File, fault.Line, consequence+": "+fault.Message))
	return nil
}

// Lost is the warning about pages of a tag that are left out.
func (c *Content) Lost(file string, line int, message string) diag.Diagnostic {
	return oldLoss.At(c.Where(file), line, "%s", message).
		WithFix("Take this series out of versions under [docs], or switch this warning off under [check].")
}

// Where names a file for a diagnostic: at a tag, as `git show` takes it.
func (c *Content) Where(file string) string {
	if c.Tag == "" {
		return file
	}
	return c.Tag + ":" + filepath.ToSlash(file)
}

// findings is what the walks of content/ and [docs] dir have found.
type findings struct {
	pages []*Page
	// optional holds the names of the files that are published only if something refers to them.
	optional map[string]bool
}

// addRepeated keeps the URL and the anchors of a page whose text the site has as releases.
func (f *findings) addRepeated(page *Page) {
	text := *page.Text
	text.Unlisted = true
	page.Text, page.RepeatsNotes = &text, true
	f.pages = append(f.pages, page)
}

// walk adds the pages of a folder to found, and its other files to c. tool is nil for content/.
func (r *Reader) walk(c *Content, dir string, tool *tool, found *findings) error {
	if dir == "" {
		return nil
	}
	isForeign, prefix := tool != nil, ""
	fence, sources := limits.NewFence(c.Fs, c.layout.base), c.layout.sourcesIn(dir)
	if isForeign {
		fence, prefix = fence.Around(dir), c.mount.folder
	}
	// [docs] dir may lie within content/.
	foreignFolder, _ := limits.Below(dir, cmp.Or(c.layout.dir, dir))
	elsewhere := map[string]bool{}
	if foreignFolder != "." {
		elsewhere[filepath.ToSlash(foreignFolder)] = true
	}
	visit := func(name, file string, info fs.FileInfo) error {
		isPage := IsPage(name) || isForeign && isMDX(name)
		switch {
		case liesIn(name, elsewhere) || isPage && publishable.IsHidden(name):
		case sources[name] || liesIn(name, sources):
			c.changelogs[PathOf(prefix+name)] = c.layout.absolute(file)
			if isPage && isForeign && c.mount.replacesFormer && !c.layout.excluded.Match(name) && !tool.Excludes(name) {
				page, err := r.page(c, prefix+name, file, info, tool)
				if err == nil { // what is wrong with it, the reader of notes reports
					found.addRepeated(page)
				}
			}
		case c.layout.excluded.Match(name) || isForeign && tool.keepsBack(c, name, file):
		case isPage:
			page, err := r.page(c, prefix+name, file, info, tool)
			if err == nil && !c.onlyIncludesChangelog(page) {
				found.pages = append(found.pages, page)
			} else if err == nil && c.mount.replacesFormer {
				found.addRepeated(page)
			}
			return err
		case !isHTML(name) || !c.isDraftHTML(file):
			c.Files[prefix+name] = file
			if isForeign || publishable.IsHidden(name) {
				found.optional[prefix+name] = true
			}
		}
		return nil
	}
	if c.Tag != "" {
		return folder.WalkInfo(c.Fs, fence, dir, visit)
	}
	return r.listings.walk(c, fence, dir, visit)
}

// isDraftHTML finds the files of HTML whose front matter, as Hugo and Jekyll allow it, keeps them back.
func (c *Content) isDraftHTML(file string) bool {
	data, _ := folder.ReadText(c.Fs, file) // publishing it reports why it cannot be read
	text := charset.Decode(data).Bytes
	matter, _, err := frontmatter.Read(file, text)
	draft, problems := isDraft(matter)
	return draft || len(problems) > 0 || err != nil && mayBeDraft.Match(text)
}

// page takes nil for the tool of a page of content/.
func (r *Reader) page(c *Content, name, file string, info fs.FileInfo, tool *tool) (page *Page, err error) {
	page = &Page{File: file, Name: name}
	from := source{files: c.Fs, file: file, info: info}
	if tool != nil {
		page.mount, from.flavor, from.snippets = c.mount, tool.flavor, tool.snippets
	}
	if c.Tag != "" {
		page.place = PathOf(name)
		page.Text, err = r.taggedText(from)
	} else {
		page.Text, page.place, err = r.workingText(name, from)
	}
	if err != nil {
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
