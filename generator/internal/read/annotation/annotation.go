// Package annotation is the format of the comments, <!-- annals TYPE {"field": …} -->, in which a Markdown export
// keeps what plain text cannot say. Their fields replace those that the text gives.
package annotation

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax"
)

// Start is what every annotation begins with.
const Start = "<!-- annals "

const closing = " -->"

// The types of annotation.
const (
	Release  = "release"  // under a release's heading
	Section  = "section"  // names the section where a heading cannot
	Note     = "note"     // the last line of a bullet
	Prose    = "prose"    // opens text that holds neither notes nor sections
	Verbatim = "verbatim" // the same, for text that is safe only in a code fence
	Advisory = "advisory" // the same, for an advisory
	End      = "end"
)

// Fields is a JSON object, taken apart one level deep.
type Fields map[string]json.RawMessage

// Parse returns the type and the JSON of a line that is an annotation.
func Parse(line string) (name, data string) {
	inside, opens := strings.CutPrefix(line, Start)
	inside, closes := strings.CutSuffix(inside, closing)
	if !opens || !closes {
		return "", ""
	}
	name, data, _ = strings.Cut(inside, " ")
	return name, data
}

// Ends reports whether the last line of a text is the annotation of a note.
func Ends(text string) bool {
	name, _ := Parse(text[strings.LastIndexByte(text, '\n')+1:])
	return name == Note
}

// Format writes an annotation.
func Format(name string, f Fields) string {
	if len(f) == 0 {
		return Start + name + closing
	}
	// The encoder escapes > and line ends, so no value can close the comment.
	return Start + name + " " + strings.ReplaceAll(string(encode(f)), "\u00a0", `\u00a0`) + closing
}

// Is reports whether a block is an annotation of a type.
func Is(b *syntax.Block, name string) bool {
	found, _ := Parse(b.Text)
	return b.Kind == syntax.Annotation && found == name
}

// encode is json.Marshal for the model's types, which cannot fail but for a score that is no number.
func encode(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		return json.RawMessage("null")
	}
	return data
}

// FieldsOf returns the fields of a value's JSON.
func FieldsOf(value any) Fields {
	f := Fields{}
	if err := json.Unmarshal(encode(value), &f); err != nil || f == nil {
		return Fields{}
	}
	return f
}

// Difference returns the fields that turn got into want.
func Difference(got, want any) Fields {
	have, f := FieldsOf(got), FieldsOf(want)
	for key, value := range have {
		if wanted, found := f[key]; !found {
			f[key] = json.RawMessage("null")
		} else if bytes.Equal(wanted, value) {
			delete(f, key)
		}
	}
	return f
}

// Overlay returns value with the fields of an annotation's JSON, or unchanged if that is broken.
func Overlay[T any](value T, data string) (T, error) {
	if data == "" {
		return value, nil
	}
	var changes Fields
	if err := json.Unmarshal([]byte(data), &changes); err != nil {
		return value, err
	}
	merged := FieldsOf(value)
	maps.Copy(merged, changes)
	var result T
	if err := json.Unmarshal(encode(merged), &result); err != nil {
		return value, err
	}
	return result, nil
}
