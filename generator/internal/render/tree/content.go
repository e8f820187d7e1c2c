package tree

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
)

// ContentFile is the small file by which Hugo knows a page of a site that annals renders. It names the page's data.
// The name is neutral, since Hugo reads meaning into names such as index.md and foo.en.md.
func (t *Tree) ContentFile(p Page) (name string, data []byte, err error) {
	folder, own := path.Split(strings.TrimSuffix(string(p.Path), "/"))
	if p.Layout == "release" {
		folder, own = string(p.Path), ""
	} else if top, _, found := strings.Cut(folder, "/"); found {
		folder, own = top+"/", strings.TrimSuffix(string(p.Path)[len(top)+1:], "/")
	}
	name = fmt.Sprintf("annals/%sp%x.md", strings.ReplaceAll(folder, ".", "_"), own)
	if p.Doc != nil && p.Doc.File != "" {
		return t.writtenFile(p, name)
	}
	outputs := "html"
	if p.Layout == FeedLayout {
		outputs = FeedLayout
	}
	// A path holds nothing that JSON would escape.
	return name, fmt.Appendf(nil, `{"layout":%q,"outputs":[%q],"url":"/%s","annals":"/%[3]s"}`, p.Layout, outputs, p.Path), nil
}

// convertedText makes the HTML that annals has made of a page the Content of Hugo's page.
const convertedText = "{{< annals-text >}}"

// writtenFile keeps the user's front matter as parameters and, where Hugo reads nothing into it, the file's name,
// which shortcodes may look for. The front matter is one line, so that Hugo's line numbers are the file's.
func (t *Tree) writtenFile(p Page, neutral string) (name string, data []byte, err error) {
	name = p.Doc.Name
	if !p.Doc.IsForHugo() || p.Doc.Path != urls.Path(strings.TrimSuffix(name, ".md")+"/") || strings.Count(name, ".") > 1 {
		name = neutral
	}
	frontMatter := func(own map[string]any) ([]byte, error) {
		params := map[string]any{}
		maps.Copy(params, own)
		params["annals"] = "/" + p.Path
		return json.Marshal(map[string]any{"type": "annals", "layout": p.Layout, "title": p.Doc.Title, "url": "/" + p.Path, "params": params})
	}
	data, err = frontMatter(p.Doc.Params)
	if !p.NeedsHugo() {
		if err != nil { // it was not written for Hugo, or cannot be mended
			data, err = frontMatter(nil)
		}
		return name, append(data, "\n"+convertedText...), err
	}
	if !strings.HasPrefix(string(p.Doc.Body), "\n") {
		data = append(data, '\n')
	}
	m := p.manual
	if p.Path == urls.Home {
		m = t.plain()
	}
	return name, append(data, t.docText(m, p.Doc)...), err
}

// NeedsHugo reports whether Hugo renders the page's hand-written text.
func (p Page) NeedsHugo() bool { return p.Doc != nil && p.Doc.NeedsHugo() }

// IsOld reports whether Hugo renders it from a tag, where a fault cannot be mended.
func (p Page) IsOld() bool { return p.NeedsHugo() && p.manual.Tag != "" }

// Group is the same for the pages that Hugo renders of one version, whose files have the names of another's.
func (p Page) Group() urls.Path { return p.manual.prefix }

// Source names the page's file for a diagnostic.
func (p Page) Source() string { return p.manual.Where(p.Doc.File) }

// ExportedFile is the file of a page in a tree that another Hugo site mounts. Each page is a section,
// so that its address follows from its folder, wherever the tree is mounted.
func (p Page) ExportedFile(title string) (name string, data []byte, err error) {
	front := map[string]any{
		"type": "annals", "layout": p.Layout, "title": title, "outputs": []string{"html"},
		"params": map[string]any{"annals": "/" + p.Path, "annals_path": p.Path.Escaped()},
	}
	if p.Path != urls.Home {
		front["build"] = map[string]any{"list": "never"} // thousands of pages would flood the site's own lists
	}
	data, err = json.MarshalIndent(front, "", "  ")
	return string(p.Path) + "_index.md", append(data, '\n'), err
}
