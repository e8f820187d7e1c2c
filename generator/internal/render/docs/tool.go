package docs

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/urls"
)

// tool is what the files of MkDocs or Docusaurus say about [docs] dir.
type tool struct {
	*navigation
	// file is where navigation comes from, and theme the folder of MkDocs' templates.
	file, theme  string
	isDocusaurus bool
	// categories describes folders, by their names in the site.
	categories map[string]category
}

func (r *Reader) findTool(c *Content) *tool {
	t := &tool{navigation: &navigation{}, categories: map[string]category{}}
	if c.layout.dir == "" {
		return t
	}
	above := filepath.Dir(c.layout.dir)
	for _, home := range []string{above, filepath.Join(above, "website")} {
		t.isDocusaurus = t.isDocusaurus || slices.ContainsFunc([]string{"js", "ts", "mjs", "cjs"}, func(extension string) bool {
			return c.has(filepath.Join(home, "docusaurus.config."+extension))
		})
	}
	for _, file := range append(config.Docs{Dir: c.layout.dir}.NavFiles(), filepath.Join(c.layout.base, "mkdocs.yml")) {
		if !c.has(file) {
			continue
		}
		nav, err := r.navigationIn(c.Fs, file)
		if err != nil {
			c.warnOfNav(file, diag.First(err).Line, "this cannot be read, so the pages are in the order of their names")
		} else if nav.docsDir == "" || filepath.Join(filepath.Dir(file), nav.docsDir) == c.layout.dir {
			t.navigation, t.file, c.FormerURL = nav, file, nav.siteURL
			break
		}
	}
	if t.themeDir != "" {
		t.theme = filepath.Join(filepath.Dir(t.file), t.themeDir) + string(filepath.Separator)
	}
	return t
}

// has reports whether a file that annals looks for by itself is there, and within the project.
func (c *Content) has(file string) bool {
	info, err := c.Fs.Stat(file)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	return c.Tag != "" || limits.NewFence(c.Fs, c.layout.base).Around(cmp.Or(c.layout.dir, c.layout.base)).Check(file) == nil
}

func (r *Reader) navigationIn(files afero.Fs, file string) (*navigation, error) {
	data, err := folder.ReadText(files, file)
	if err != nil {
		return nil, err
	}
	if r.navigations[string(data)] == nil {
		nav, err := readNavigation(file, data)
		if err != nil {
			return nil, err
		}
		r.navigations[string(data)] = nav
	}
	return r.navigations[string(data)], nil
}

func (c *Content) warnOfNav(file string, line int, format string, args ...any) {
	if c.Tag == "" {
		c.Diagnostics = append(c.Diagnostics, badNav.At(file, line, format, args...).WithFix("Correct it, or take it out."))
	}
}

// keeps reports whether a file of the folder is the tool's own, or one that it would not publish.
func (t *tool) keeps(c *Content, name, file string) bool {
	if stem(name) == "_category_" {
		if data, err := folder.ReadText(c.Fs, file); err == nil {
			t.categories[path.Join(Folder, path.Dir(name))] = readCategory(file, data)
		}
		return true
	}
	isPartial := t.isDocusaurus && strings.Contains("/"+name, "/_") && isPageOrMDX(name)
	return isPartial || t.theme != "" && strings.HasPrefix(file, t.theme) || t.excludes(name)
}

// numberPrefix orders the files and folders of Docusaurus, as in 02-install.md. 1.2-upgrade.md has none.
var numberPrefix = regexp.MustCompile(`^(\d+)\s*[-_.]+\s*([^-_.\s\d].*)$`)

// unnumbered returns a name without such prefixes, and the position that the last part had.
func (t *tool) unnumbered(name string) (plain string, position float64) {
	if !t.isDocusaurus {
		return name, 0
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		position = 0
		if match := numberPrefix.FindStringSubmatch(part); match != nil {
			number, _ := strconv.ParseFloat(match[1], 64)
			parts[i], position = match[2], stated(number)
		}
	}
	return strings.Join(parts, "/"), position
}

// place gives a page the path that the tool would.
func (t *tool) place(page *Page) {
	if !t.isDocusaurus && page.slug == "" {
		return
	}
	dir := path.Dir(page.Name)
	if t.isDocusaurus {
		name := strings.TrimSuffix(page.Name, path.Ext(page.Name))
		if isFolderPage(page.Name) || dir != Folder && stem(page.Name) == path.Base(dir) {
			name = dir
		}
		name, position := t.unnumbered(name)
		dir, _ = t.unnumbered(dir)
		page.place, page.weight = urls.Doc(strings.Split(name, "/")), cmp.Or(page.weight, position)
		if page.Path = page.place; page.id != "" && name != dir {
			page.Path = pathOfLink(path.Join(dir, path.Clean("/"+page.id)))
		}
	}
	if page.slug == "" {
		return
	}
	slug := page.slug
	if !strings.HasPrefix(slug, "/") {
		slug = path.Join("/", strings.TrimPrefix(dir, Folder), slug)
	}
	if page.Path = pathOfLink(path.Join(Folder, path.Clean(slug))); page.Path == Folder+"/" {
		page.place = page.Path
	}
}

// describeFolders gives folders the labels and positions of their _category_ files, or of their names.
func (t *tool) describeFolders(byPlace map[urls.Path]*Page) {
	describe := func(name string, told category) {
		name, position := t.unnumbered(name)
		page := byPlace[urls.Doc(strings.Split(name, "/"))]
		if page == nil {
			return
		}
		page.Label, page.weight = cmp.Or(told.label, page.Label), cmp.Or(told.position, page.weight, position)
		if page.File == "" {
			page.Title = cmp.Or(told.label, page.Title)
		}
	}
	for name, told := range t.categories {
		describe(name, told)
	}
	if !t.isDocusaurus {
		return
	}
	for _, page := range byPlace {
		for dir := path.Dir(page.Name); page.IsForeign() && dir != Folder; dir = path.Dir(dir) {
			describe(dir, category{})
		}
	}
}
