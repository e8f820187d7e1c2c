package fragment

import (
	"regexp"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/limits"
)

// tomlSettings returns the table [tool.NAME] of the first of the files that has one, or nil.
func (p *project) tomlSettings(tool string, files ...string) table {
	for _, name := range files {
		data := charset.Decode(p.read(name)).Bytes
		// A fault in a pyproject.toml that does not configure the tool is of no concern here.
		if !regexp.MustCompile(`(?m)^[\s\[]*(?:tool\.)?` + tool + `\s*[\].=]`).Match(data) {
			continue
		}
		all, err := limits.TOML(name, 1, data)
		p.check(name, err)
		if settings := table(all).table("tool").table(tool); settings != nil {
			return settings
		}
	}
	return nil
}

// table is a table of TOML, in which a value of the wrong type reads as a missing one.
type table map[string]any

func (t table) text(key string) string {
	text, _ := t[key].(string)
	return text
}

func (t table) table(key string) table {
	inner, _ := t[key].(map[string]any)
	return inner
}

func (t table) list(key string) []any {
	list, _ := t[key].([]any)
	return list
}
