package frontmatter

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

func (b block) decode(file string) (Matter, error) {
	decode := b.decodeYAML // JSON is YAML too
	if b.fence == tomlFence {
		decode = b.decodeTOML
	}
	params, typed, err := decode(file)
	if err != nil {
		return Matter{}, b.malformed(file, err)
	}
	matter := Matter{Params: params, file: file, fields: map[string]field{}}
	for _, key := range slices.Sorted(maps.Keys(params)) {
		f := typed[key]
		switch value := params[key].(type) {
		case []any, map[string]any:
			f.isCollection = true
		case nil:
			f.text = ""
		case string:
			f.text = value
		case time.Time:
			f.text = cmp.Or(f.text, value.Format(time.RFC3339))
		default:
			if f.text == "" {
				f.text = fmt.Sprint(value)
			}
		}
		matter.add(key, f)
	}
	return matter, nil
}

// decodeYAML also returns each key's line, and each scalar as it was typed: decoded, the version 1.10 would be 1.1.
func (b block) decodeYAML(file string) (params map[string]any, typed map[string]field, err error) {
	bodies, err := limits.ParseYAML(file, b.line, b.text)
	if err != nil || len(bodies) == 0 {
		return nil, nil, err
	}
	typed = map[string]field{}
	for key, value := range limits.YAMLPairs(bodies[0]) {
		typed[key.Value] = field{line: b.line + key.Line - 1, text: value.Value}
	}
	err = bodies[0].Decode(&params)
	return params, typed, err
}

func (b block) decodeTOML(file string) (params map[string]any, typed map[string]field, err error) {
	params, err = limits.TOML(file, b.line, b.text)
	typed = b.plainLines()
	for key, f := range typed {
		if _, isNumber := params[key].(float64); !isNumber {
			typed[key] = field{line: f.line}
		}
	}
	return params, typed, err
}

func (b block) malformed(file string, err error) error {
	if refusal, ok := errors.AsType[diag.Diagnostic](err); ok {
		return refusal
	}
	lineInText, cause := limits.YAMLFault(err)
	line := b.line + max(lineInText-1, 0)
	if placed, ok := errors.AsType[limits.TOMLError](err); ok {
		line = max(line, placed.Line)
	}
	return Malformed.At(file, line, "the front matter is malformed: %s", cause).WithFix("Quote a value that holds a colon.")
}

// plainLine matches "key: value # comment" and "key = value".
var plainLine = regexp.MustCompile(`^([\w-]+) *[:=] *(.*?)(?: +#.*)?\s*$`)

// plainLines returns the first line of each key that stands at the margin, with its value as it was typed.
func (b block) plainLines() map[string]field {
	fields := map[string]field{}
	for i, line := range strings.Split(string(b.text), "\n") {
		if match := plainLine.FindStringSubmatch(line); match != nil && fields[match[1]].line == 0 {
			fields[match[1]] = field{line: b.line + i, text: match[2]}
		}
	}
	return fields
}

// salvage reads what it can without decoding.
func (b block) salvage(file string) Matter {
	matter := Matter{file: file, fields: map[string]field{}}
	lines := b.plainLines()
	for _, key := range slices.Sorted(maps.Keys(lines)) {
		f := lines[key]
		if last := len(f.text) - 1; last > 0 && strings.ContainsAny(f.text[:1], `"'`) && f.text[last] == f.text[0] {
			f.text = f.text[1:last]
		}
		matter.add(key, f)
	}
	return matter
}
