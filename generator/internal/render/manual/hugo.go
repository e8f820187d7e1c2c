package manual

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
)

// HugoFile is the content file of a hand-written page. It keeps the user's front matter as parameters and, where Hugo reads
// nothing into it, the file's name, which shortcodes may look for. The front matter is one line,
// so that Hugo's line numbers are the file's.
func HugoFile(p planner.Page, neutral string) (name string, data []byte, err error) {
	name = p.Doc.Name
	if !p.Doc.IsForHugo() || p.Doc.Path != urls.Path(strings.TrimSuffix(name, ".md")+"/") || strings.Count(name, ".") > 1 {
		name = neutral
	}
	params := map[string]any{}
	maps.Copy(params, p.Doc.Params)
	params["annals"] = "/" + p.Path
	data, err = json.Marshal(map[string]any{
		"type": "annals", "layout": p.Layout, "title": p.Doc.Title, "url": "/" + p.Path, "params": params,
	})
	if !strings.HasPrefix(string(p.Doc.Body), "\n") {
		data = append(data, '\n')
	}
	return name, append(data, p.Written.Markdown()...), err
}
