package theme

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// Widget compiles the script of <annals-news>. Other sites load it, so it has only its own strings, and its styles inside.
func (t *Theme) Widget() ([]byte, error) {
	words := maps.Clone(t.Strings)
	maps.DeleteFunc(words, func(key string, _ map[string]string) bool {
		return !strings.HasPrefix(key, prefix+"widget_") && key != prefix+languageKey
	})
	module, err := words.module()
	if err != nil {
		return nil, err
	}
	styles, err := t.compile("assets/css/widget.css", nil)
	if err != nil {
		return nil, err
	}
	quoted, err := json.Marshal(string(styles))
	if err != nil {
		return nil, err
	}
	return t.compile("assets/ts/widget.ts", map[string]string{stringsModule: module, "annals:widget-styles": "export default " + string(quoted)})
}

// compile bundles one file. made holds the modules that are no files of the theme.
func (t *Theme) compile(entry string, made map[string]string) ([]byte, error) {
	options := t.buildOptions(made)
	options.EntryPoints = []string{entry}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, t.bundleErrors(result.Errors)
	}
	return result.OutputFiles[0].Contents, nil
}
