package preview

import (
	"bytes"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

const (
	maxFindings = 100
	linesAround = 2
	longestLine = 400
)

// findings is the first of some diagnostics, and how many there are.
type findings struct {
	Count int       `json:"count"`
	First []finding `json:"first"`
}

type finding struct {
	diag.Diagnostic
	Excerpt []line `json:"excerpt,omitempty"`
}

type line struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
}

func withExcerpts(files afero.Fs, list diag.List) findings {
	found := findings{Count: len(list), First: []finding{}}
	// Diagnostics come by file, so one file at a time is enough to keep.
	var name string
	var text []byte
	for _, diagnostic := range list[:min(len(list), maxFindings)] {
		if diagnostic.Line == 0 {
			found.First = append(found.First, finding{Diagnostic: diagnostic})
			continue
		}
		if diagnostic.File != name {
			name, text = diagnostic.File, readText(files, diagnostic.File)
		}
		found.First = append(found.First, finding{diagnostic, excerpt(text, diagnostic.Line)})
	}
	return found
}

// readText returns nothing for a file that cannot be read: its diagnostic then has no excerpt.
func readText(files afero.Fs, name string) []byte {
	data, _ := limits.ReadFile(files, name)
	return charset.Decode(data).Bytes
}

func excerpt(text []byte, at int) (lines []line) {
	number := 0
	for content := range bytes.Lines(text) {
		if number++; number > at+linesAround {
			break
		}
		if number < at-linesAround {
			continue
		}
		content = bytes.TrimRight(content, "\r\n")
		shown := strings.ToValidUTF8(string(content[:min(len(content), longestLine)]), "")
		if len(content) > longestLine {
			shown += "…"
		}
		lines = append(lines, line{number, diag.Printable(shown)})
	}
	return lines
}
