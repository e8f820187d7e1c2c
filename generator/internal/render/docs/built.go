package docs

import (
	"cmp"
	"crypto/sha256"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs/built"
	"github.com/annals/annals/generator/internal/render/docs/prose"
)

// Built is a manual that the project's own tool has made.
type Built struct {
	Fs afero.Fs
	// Files gives the path in Fs of each file that is no page, by its name in the site.
	Files map[string]string
	// Origin is the folder or the snapshot that it comes from.
	Origin     string
	IsSnapshot bool

	// paths gives the path in Fs of every file, by its name from the manual's top.
	paths map[string]string
}

const builtFix = "Build the docs with their tool first. built under [docs], or --docs, names the folder that holds their index.html."

// builtFolder lists the folder that the configuration names. It returns nil if there is none.
// git is not asked, since naming the folder publishes it. Hidden files, such as Sphinx's .doctrees, are left out.
func builtFolder(files afero.Fs, cfg *config.Config) (*Built, error) {
	dir := cfg.Docs.Built
	if dir == "" {
		return nil, nil
	}
	if found, _ := afero.DirExists(files, dir); !found {
		return nil, noDocs.At(cfg.File, 0, "there is no folder %s", dir).WithFix(builtFix)
	}
	top := limits.RealPath(files, dir)
	if _, holdsProject := limits.Below(top, limits.RealPath(files, cmp.Or(cfg.Dir, "."))); holdsProject {
		return nil, noDocs.At(cfg.File, 0, "%s holds the project, and not just its built docs", dir).WithFix(builtFix)
	}
	b := &Built{Fs: files, Origin: dir, paths: map[string]string{}}
	admit := func(name, file string, info fs.FileInfo) (bool, error) {
		if info.Mode()&fs.ModeSymlink == 0 {
			return !publishable.IsHidden(name), nil
		}
		if _, inside := limits.Below(top, limits.RealPath(files, file)); !inside {
			return false, noDocs.At(file, 0, "this symbolic link does not lead to a file of %s", dir).
				WithFix("Put a copy in its place, or remove it.")
		}
		return true, nil
	}
	err := folder.WalkIf(files, limits.NewFence(files, dir), dir, admit, func(name, file string, _ fs.FileInfo) error {
		if b.paths[name] = file; len(b.paths) > limits.MaxFiles {
			return limits.Exceeded.At(dir, 0, "built docs may have %d files, and these have more", limits.MaxFiles).WithFix(builtFix)
		}
		return nil
	})
	if err == nil && b.paths["index.html"] == "" {
		err = noDocs.At(cfg.File, 0, "%s has no index.html", dir).WithFix(builtFix)
	}
	return b, err
}

// replacedAtRoot are the files of a built manual that would hide the notes from crawlers, if they stood at the site's root.
var replacedAtRoot = []string{"sitemap.xml", "sitemap.xml.gz"}

// addBuilt adds the pages of a built manual to found, and its other files to c.
func (r *Reader) addBuilt(c *Content, found *findings) error {
	b := c.Built
	if b == nil {
		return nil
	}
	b.Files = map[string]string{}
	var pages []*Page
	for _, name := range slices.Sorted(maps.Keys(b.paths)) {
		switch {
		case c.layout.excluded.Match(name) || c.mount.folder == "" && slices.Contains(replacedAtRoot, name):
		case path.Ext(name) != ".html" || name == string(urls.NotFound):
			b.Files[c.mount.folder+name] = b.paths[name]
		default:
			place, _ := c.mount.pagePaths(name)
			page := &Page{File: b.paths[name], Name: c.mount.folder + name, place: c.mount.top() + place, mount: c.mount}
			page.Path, pages = urls.OfFile(page.Name), append(pages, page)
		}
	}
	errs := make([]error, len(pages))
	parallel.Each(len(pages), parallel.Cores(), func(i int) {
		page := pages[i]
		if page.Text, errs[i] = r.builtText(b.Fs, page.File, built.IsIndex(c.mount.below(page.Name))); errs[i] == nil {
			page.Title = page.title
		}
	})
	found.pages = append(found.pages, pages...)
	return cmp.Or(errs...)
}

type builtKey struct {
	sum     [sha256.Size]byte
	isIndex bool
}

// builtText reads each content only once, however many versions and reloads have it.
func (r *Reader) builtText(files afero.Fs, file string, isIndex bool) (*Text, error) {
	data, err := folder.ReadText(files, file)
	if err != nil {
		return nil, err
	}
	key := builtKey{sha256.Sum256(data), isIndex}
	if known, found := r.builtTexts.Load(key); found {
		return known.(*Text), nil
	}
	page := built.Read(data)
	t := &Text{Built: page, Body: page.HTML, Sum: page.Sum, Unlisted: isIndex || page.IsUnlisted, title: page.Title, flavor: flavor{isForeign: true}}
	document := &prose.Document{Outline: prose.Outline{Sections: page.Sections}}
	r.builtTexts.Store(key, t.shownAs(func() *prose.Document { return document }))
	return t, nil
}

// builtNames lists all files of the manual, from its top.
func (c *Content) builtNames() (names []string) {
	for name := range c.Built.Files {
		names = append(names, c.mount.below(name))
	}
	for _, page := range c.Pages {
		if page.Built != nil {
			names = append(names, c.mount.below(page.Name))
		}
	}
	slices.Sort(names)
	return names
}

// WhereBuilt names a page of a built manual for a diagnostic.
func (c *Content) WhereBuilt(page *Page) string {
	if c.Built.IsSnapshot {
		return c.Built.Origin + ":" + filepath.ToSlash(page.File)
	}
	return page.File
}

// otherMarkups are the extensions of pages that only their own tool can build.
var otherMarkups = strings.Fields(".rst .adoc .asciidoc .ipynb .qmd .rmd .tex .vue .astro")

// checkMarkup refuses a docs folder of which annals would publish little or nothing, since it is not written in Markdown.
func (c *Content) checkMarkup(found *findings) error {
	pages, others := 0, []string{}
	for _, page := range found.pages {
		if page.IsForeign() {
			pages++
		}
	}
	for name := range found.optional {
		if slices.Contains(otherMarkups, strings.ToLower(path.Ext(name))) || pages == 0 && isHTML(name) {
			others = append(others, c.Files[name])
		}
	}
	isSphinx := found.optional[c.mount.name("conf.py")]
	if c.layout.dir == "" || len(others) == 0 || pages > 0 && !isSphinx {
		return nil
	}
	return noDocs.At(slices.Min(others), 0, "dir under [docs] takes only Markdown, and %s not", publishable.ThisAndMore(len(others))).
		WithFix(UseBuilt)
}
