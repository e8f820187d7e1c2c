package docs

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs/toolconfig"
)

// tool is what the files of MkDocs or Docusaurus say about [docs] dir.
type tool struct {
	*toolconfig.Config
	// categories describes folders, by their names in the site.
	categories map[string]toolconfig.Category
}

// findTool returns an empty tool if there is none, and with an error.
func (r *Reader) findTool(c *Content) (*tool, error) {
	t := &tool{Config: &toolconfig.Config{}, categories: map[string]toolconfig.Category{}}
	if c.layout.dir == "" {
		return t, nil
	}
	found, err := r.toolConfigs.Find(toolconfig.Project{Files: c.Fs, Base: c.layout.base, Dir: c.layout.dir, Check: c.checkFence})
	if err != nil {
		return t, err
	}
	t.Config, c.FormerURL = found, found.MkDocs.Get("site_url").Text()
	if fault := found.NavFault; fault != nil {
		c.warnOfNav(fault.File, fault.Line, "this cannot be read, so the pages are in the order of their names")
	}
	return t, nil
}

// checkFence refuses a file that annals looks for by itself, if it lies outside the project.
func (c *Content) checkFence(file string) error {
	if c.Tag != "" {
		return nil // a tag has nothing else
	}
	return limits.NewFence(c.Fs, c.layout.base).Around(cmp.Or(c.layout.dir, c.layout.base)).Check(file)
}

func (c *Content) warnOfNav(file string, line int, format string, args ...any) {
	if c.Tag == "" {
		c.Diagnostics = append(c.Diagnostics, badNav.At(file, line, format, args...).WithFix("Correct it, or take it out."))
	}
}

// keepsBack reports whether a file of the folder is the tool's own, or one that it would not publish.
func (t *tool) keepsBack(c *Content, name, file string) bool {
	if stem(name) == "_category_" {
		if data, err := folder.ReadText(c.Fs, file); err == nil {
			t.categories[path.Join(Folder, path.Dir(name))] = toolconfig.ReadCategory(file, data)
		}
		return true
	}
	return t.Excludes(name)
}

// numberPrefix orders the files and folders of Docusaurus, as in 02-install.md. 1.2-upgrade.md has none.
var numberPrefix = regexp.MustCompile(`^(\d+)\s*[-_.]+\s*([^-_.\s\d].*)$`)

// unnumbered returns a name without such prefixes, and the position that the last part had.
func (t *tool) unnumbered(name string) (plain string, position float64) {
	if !t.IsDocusaurus {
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
	if !t.IsDocusaurus && page.slug == "" {
		return
	}
	dir := path.Dir(page.Name)
	if t.IsDocusaurus {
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
	describe := func(name string, category toolconfig.Category) {
		name, position := t.unnumbered(name)
		page := byPlace[urls.Doc(strings.Split(name, "/"))]
		if page == nil {
			return
		}
		page.Label, page.weight = cmp.Or(category.Label, page.Label), cmp.Or(page.weight, position)
		if category.Position != nil {
			page.weight = stated(*category.Position)
		}
		if page.File == "" {
			page.Title = cmp.Or(category.Label, page.Title)
		}
	}
	for name, category := range t.categories {
		describe(name, category)
	}
	if !t.IsDocusaurus {
		return
	}
	for _, page := range byPlace {
		for dir := path.Dir(page.Name); page.IsForeign() && dir != Folder; dir = path.Dir(dir) {
			describe(dir, toolconfig.Category{})
		}
	}
}
