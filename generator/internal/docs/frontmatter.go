package docs

import (
	"bytes"
	"errors"
	"regexp"

	"github.com/goccy/go-yaml"
	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/cast"

	"github.com/annals/annals/generator/internal/markup"
)

var (
	frontMatter = regexp.MustCompile(`(?s)\A(?:---[ \t]*\n(.*?\n)??---|\+\+\+[ \t]*\n(.*?\n)??\+\+\+)[ \t]*(?:\n|\z)`)
	firstTitle  = regexp.MustCompile(`\A\s*# +(.+)`)
)

// parse reads YAML or TOML front matter. A heading at the very top is the title, unless that states another.
func (p *Page) parse(data []byte) error {
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	if match := frontMatter.FindSubmatch(data); match != nil {
		if line, err := decode(match[1], match[2], &p.Params); err != nil {
			return badPage.At(p.File, line+1, "the front matter is malformed: %v", err).WithFix("Quote a value that holds a colon.")
		}
		data = blank(data, len(match[0]))
	}
	p.Title, p.Description = cast.ToString(p.Params["title"]), cast.ToString(p.Params["description"])
	p.Weight = cast.ToInt(p.Params["weight"])
	if match := firstTitle.FindSubmatch(data); match != nil {
		if title := markup.Inline(string(match[1]), markup.Linker{}).Plain; p.Title == "" || p.Title == title {
			p.Title, data = title, blank(data, len(match[0]))
		}
	}
	p.Body, p.Outline = data, readOutline(data)
	return nil
}

func decode(asYAML, asTOML []byte, params *map[string]any) (line int, err error) {
	if asTOML != nil {
		err = toml.Unmarshal(asTOML, params)
	} else if asYAML != nil {
		err = yaml.Unmarshal(asYAML, params)
	}
	var yamlError yaml.Error
	var tomlError *toml.DecodeError
	switch {
	case errors.As(err, &yamlError):
		return yamlError.GetToken().Position.Line, errors.New(yamlError.GetMessage())
	case errors.As(err, &tomlError):
		line, _ = tomlError.Position()
	}
	return line, err
}

// blank replaces the first bytes of data by their line ends.
func blank(data []byte, length int) []byte {
	return append(bytes.Repeat([]byte("\n"), bytes.Count(data[:length], []byte("\n"))), data[length:]...)
}
