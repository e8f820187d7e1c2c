package tree

import (
	"fmt"
	"path"
	"strings"

	"github.com/annals/annals/generator/internal/render/manual"
	"github.com/annals/annals/generator/internal/render/planner"
)

// ContentFile is the small file by which Hugo knows a page of a site that annals renders. It names the page's data.
// The name is neutral, since Hugo reads meaning into names such as index.md and foo.en.md.
func (t *Tree) ContentFile(p planner.Page) (name string, data []byte, err error) {
	folder, own := path.Split(strings.TrimSuffix(string(p.Path), "/"))
	if p.Layout == "release" {
		folder, own = string(p.Path), ""
	} else if top, _, found := strings.Cut(folder, "/"); found {
		folder, own = top+"/", strings.TrimSuffix(string(p.Path)[len(top)+1:], "/")
	}
	name = fmt.Sprintf("annals/%sp%x.md", strings.ReplaceAll(folder, ".", "_"), own)
	if p.Doc != nil && p.Doc.File != "" {
		return manual.HugoFile(p, name)
	}
	outputs := "html"
	if p.Layout == planner.FeedLayout {
		outputs = planner.FeedLayout
	}
	// A path holds nothing that JSON would escape.
	return name, fmt.Appendf(nil, `{"layout":%q,"outputs":[%q],"url":"/%s","annals":"/%[3]s"}`, p.Layout, outputs, p.Path), nil
}
