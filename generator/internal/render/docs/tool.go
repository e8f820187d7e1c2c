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

	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs/toolconfig"
)

// tool is what the files of MkDocs or Docusaurus say about [docs] dir.
type tool struct {
	*toolconfig.Config
	mount *mount
	// flavor is how the pages are read. snippets is nil unless the extension is on.
	flavor   flavor
	snippets *snippets
	// categories describes folders, by their names from the top of the docs.
	categories map[string]toolconfig.Category
}

// findTool never returns nil. Without a configuration, the tool is empty.
func (r *Reader) findTool(c *Content) (*tool, error) {
	c.mount = &mount{folder: c.layout.folder, isExact: c.Built != nil, replacesFormer: c.layout.folder == ""}
	t := &tool{Config: &toolconfig.Config{}, mount: c.mount, flavor: flavor{isForeign: true}, categories: map[string]toolconfig.Category{}}
	if c.layout.dir == "" {
		return t, nil
	}
	found, err := r.toolConfigs.Find(toolconfig.Project{Files: c.Fs, Base: c.layout.base, Dir: c.layout.dir, Check: c.checkFence})
	if err != nil {
		return t, err
	}
	t.Config, c.Site, c.Included = found, found.Site(), slices.Clone(found.Read)
	if found.MkDocs != nil {
		if err := t.useMkDocs(c); err != nil {
			return t, err
		}
	}
	c.warnOfOtherTools(found)
	if fault := found.NavFault; fault != nil {
		c.warnOfNav(fault.File, fault.Line, "this cannot be read, so the pages are in the order of their names")
	}
	return t, nil
}

func (t *tool) useMkDocs(c *Content) error {
	t.mount.isExact, t.mount.isFlat = true, !t.MkDocs.Get("use_directory_urls").Bool(true)
	t.mount.followFormer(c.Site.URL, c.layout.baseURL)
	t.flavor.dialect, t.flavor.criticMode = t.Dialect(), t.Extension("pymdownx.critic").Get("mode").Text()
	if t.snippets = newSnippets(c, t.Config); t.snippets == nil {
		return nil
	}
	for _, name := range t.Extension("pymdownx.snippets").Get("auto_append").Texts() {
		text, _, err := t.snippets.expand(t.File, []byte(`--8<-- "`+name+`"`))
		if err != nil {
			return err
		}
		t.flavor.appended += "\n\n" + string(text)
	}
	return nil
}

// warnOfOtherTools reports what may change any page, so that no mark on a page can show it.
func (c *Content) warnOfOtherTools(found *toolconfig.Config) {
	if c.Tag != "" {
		return
	}
	unknowns := found.Unknowns()
	vitePress := filepath.Join(c.layout.dir, ".vitepress")
	if exists, _ := afero.DirExists(c.Fs, vitePress); exists {
		unknowns = append(unknowns, toolconfig.Unknown{What: "VitePress", File: vitePress})
	}
	for _, unknown := range unknowns {
		c.Diagnostics = append(c.Diagnostics, Unsupported.At(unknown.File, unknown.Line,
			"annals cannot run %s, so what it adds to the pages is missing", unknown.What).WithFix(UseBuilt))
	}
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
			t.categories[path.Dir(name)] = toolconfig.ReadCategory(file, data)
		}
		return true
	}
	return t.Excludes(name)
}

// numberPrefix orders the files and folders of Docusaurus, as in 02-install.md. 1.2-upgrade.md has none.
var numberPrefix = regexp.MustCompile(`^(\d+)\s*[-_.]+\s*([^-_.\s\d].*)$`)

// unnumbered returns a name without such prefixes, and the position that the last part had, or nil.
func (t *tool) unnumbered(name string) (plain string, position *float64) {
	if !t.IsDocusaurus {
		return name, nil
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		position = nil
		if match := numberPrefix.FindStringSubmatch(part); match != nil {
			number, _ := strconv.ParseFloat(match[1], 64)
			parts[i], position = match[2], &number
		}
	}
	return strings.Join(parts, "/"), position
}

// place gives a page the path that the tool would.
func (t *tool) place(page *Page) {
	m := t.mount
	if !t.IsDocusaurus && !m.isExact && page.slug == "" && m.folder == defaultFolder {
		return // its name has given it
	}
	name := m.below(page.Name)
	place, url := m.pagePaths(name)
	if t.IsDocusaurus && !m.isExact {
		place, url = t.docusaurusPaths(page, name)
	}
	if m.isExact {
		// Earlier releases made slugs of these names. Some disks ignore letter case, so a slug that differs only so gets no redirect.
		if slugged := PathOf(page.Name); m.folder == defaultFolder && !strings.EqualFold(string(slugged), m.folder+string(url)) {
			page.formerPath = slugged
		}
	} else if slug := page.slug; slug != "" {
		if !strings.HasPrefix(slug, "/") {
			dir, _ := t.unnumbered(path.Dir(name))
			slug = path.Join("/", dir, slug)
		}
		if url = pathOfLink(path.Clean(slug)[1:]); url == "" {
			place = ""
		}
	}
	page.place, page.Path = m.top()+place, urls.Path(m.folder)+url
}

func (t *tool) docusaurusPaths(page *Page, name string) (place, url urls.Path) {
	dir, bare := path.Dir(name), strings.TrimSuffix(name, path.Ext(name))
	if isFolderPage(name) || stem(name) == path.Base(dir) {
		bare = dir
	}
	bare, position := t.unnumbered(bare)
	dir, _ = t.unnumbered(dir)
	place, page.weight = t.mount.folderPath(bare), cmp.Or(page.weight, position)
	if page.id != "" && bare != dir {
		return place, pathOfLink(path.Join(dir, path.Clean("/"+page.id)))
	}
	return place, place
}

// describeFolders gives folders the labels and positions of their _category_ files, or of their names.
func (t *tool) describeFolders(byPlace map[urls.Path]*Page) {
	describe := func(name string, category toolconfig.Category) {
		name, position := t.unnumbered(name)
		page := byPlace[t.mount.top()+t.mount.folderPath(name)]
		if page == nil {
			return
		}
		page.Label, page.weight = cmp.Or(category.Label, page.Label), cmp.Or(category.Position, page.weight, position)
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
		for dir := path.Dir(t.mount.below(page.Name)); page.IsForeign() && dir != "."; dir = path.Dir(dir) {
			describe(dir, toolconfig.Category{})
		}
	}
}
