package manual

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
)

// convertedText makes the HTML that annals has made of a page the Content of Hugo's page.
const convertedText = "{{< annals-text >}}"

// HugoFile is the content file of a hand-written page. It keeps the user's front matter as parameters and, where Hugo reads
// nothing into it, the file's name, which shortcodes may look for. The front matter is one line,
// so that Hugo's line numbers are the file's.
func HugoFile(p planner.Page, neutral string) (name string, data []byte, err error) {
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
	return name, append(data, p.Written.Markdown()...), err
}
