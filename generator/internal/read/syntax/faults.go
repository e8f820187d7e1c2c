package syntax

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

var (
	// UnknownMarkup is the code of markup that a parser cannot make sense of.
	UnknownMarkup = diag.Define("unknown-markup", diag.Warning)
	// Unclosed is the code of a comment or a block that is never closed, and so takes releases with it.
	Unclosed = diag.Define("unclosed-block", diag.Error)
	// NotIncluded is the code of notes that stand elsewhere, and were not read.
	NotIncluded   = diag.Define("not-included", diag.Warning)
	mergeConflict = diag.Define("merge-conflict", diag.Error)
)

// Conflicts returns an error for the first marker that an unfinished merge has left in a text.
// One in a block of code is an example.
func Conflicts(path, text string) diag.List {
	if !strings.Contains(text, "<<<<<<< ") && !strings.Contains(text, ">>>>>>> ") {
		return nil
	}
	number, inCode := 0, false
	for line := range strings.Lines(text) {
		number++
		inCode = inCode != strings.HasPrefix(line, "```")
		if !inCode && (strings.HasPrefix(line, "<<<<<<< ") || strings.HasPrefix(line, ">>>>>>> ")) {
			return diag.List{mergeConflict.At(path, number, "this line is the marker of a merge conflict").
				WithFix("Keep the right lines of both sides, and delete the markers.")}
		}
	}
	return nil
}
