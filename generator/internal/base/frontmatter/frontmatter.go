// Package frontmatter reads the YAML, TOML or JSON at the top of a text, as Hugo does.
package frontmatter

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

// Malformed is the code of front matter that cannot be read.
var Malformed = diag.Define("content-page", diag.Error)

// Read returns the front matter of a text with Unix line ends, and the text with empty lines in its place,
// so that line numbers hold. Without front matter the Matter is empty. The error is a diag.Diagnostic.
func Read(file string, text []byte) (Matter, []byte, error) {
	b, found := findBlock(text)
	switch {
	case !found:
		return Matter{}, text, nil
	case b.end == 0:
		return Matter{}, text, Malformed.At(file, b.line-1, "the front matter is never closed").
			WithFix("End it with a line like this one.")
	}
	matter, err := b.decode(file)
	return matter, Blank(text, b.end), err
}

// ReadLeniently is Read for release notes, in which a line of dashes may as well part two releases, and of whose
// front matter only some keys matter. It takes from malformed front matter the lines that look like `key: value`.
// Its error is only ever the refusal of a limit.
func ReadLeniently(file string, text []byte, keys ...string) (Matter, []byte, error) {
	b, found := findBlock(text)
	if !found || b.end == 0 {
		return Matter{}, text, nil
	}
	lines := b.salvage(file)
	// A heading looks like a comment, and a note such as "Fixed: a leak" like a key.
	if b.fence == yamlFence && !keyLine.Match(b.text) && !slices.ContainsFunc(keys, lines.Has) {
		return Matter{}, text, nil
	}
	matter, err := b.decode(file)
	if problem, failed := errors.AsType[diag.Diagnostic](err); failed && problem.Code != limits.Exceeded.Name {
		matter, err = lines, nil
	}
	return matter, Blank(text, b.end), err
}

// Blank replaces the first bytes of a text by their line ends.
func Blank(text []byte, length int) []byte {
	return append(bytes.Repeat([]byte("\n"), bytes.Count(text[:length], []byte("\n"))), text[length:]...)
}

const (
	yamlFence = "---"
	tomlFence = "+++"
)

var (
	keyLine    = regexp.MustCompile(`\A["']?[\w-]+["']? *[:=]`)
	objectOpen = regexp.MustCompile(`\A\{\s*"`)
)

// block is front matter before it is decoded.
type block struct {
	// fence is empty for JSON.
	fence string
	// text lies between the fences, and starts on line.
	text []byte
	line int
	// end is the offset after the closing fence, or 0 if there is none.
	end int
}

func findBlock(text []byte) (b block, found bool) {
	rest := bytes.TrimLeft(text, " \t\n")
	start := len(text) - len(rest)
	b.line = 1 + bytes.Count(text[:start], []byte("\n"))
	if objectOpen.Match(rest) {
		var object json.RawMessage
		err := json.NewDecoder(bytes.NewReader(rest)).Decode(&object)
		b.text, b.end = object, start+len(object)
		return b, err == nil
	}
	first, rest, _ := bytes.Cut(rest, []byte("\n"))
	b.fence, b.line = string(bytes.TrimRight(first, " \t")), b.line+1
	// Below empty lines, or without an end, a fence is a rule unless a key follows it.
	if b.fence != yamlFence && b.fence != tomlFence || start > 0 && !keyLine.Match(rest) {
		return b, false
	}
	length := 0
	for line := range bytes.Lines(rest) {
		if closer := string(bytes.TrimRight(line, " \t\n")); closer == b.fence || closer == "..." && b.fence == yamlFence {
			b.text, b.end = rest[:length], len(text)-len(rest)+length+len(line)
			return b, true
		}
		length += len(line)
	}
	return b, keyLine.Match(rest)
}
