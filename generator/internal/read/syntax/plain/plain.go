// Package plain parses changelogs that have no markup: NEWS files, Perl's Changes and the like.
// A release is a line that names a version, in a pattern that repeats.
package plain

import (
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

type (
	line   = compose.Line
	blocks = []*syntax.Block
)

const (
	releaseLevel = 2
	sectionLevel = 3
)

// Parse reads a file of plain text.
func Parse(in syntax.Input) syntax.Document {
	lines := compose.Lines(in.Text, "")
	titles := findTitles(lines, in.Clues)
	if len(titles) == 0 {
		return syntax.Document{Blocks: parser{in.Clues, habitsOf(lines)}.body(lines)}
	}
	preamble, bodies := cut(lines, titles)
	// What stands before the first release is prose, whatever the habits of the notes.
	out := parser{in.Clues, habits{wraps: true}}.body(preamble)
	for _, b := range out {
		if b.Kind == syntax.Heading && in.Clues.NamesRelease(b.Text) {
			*b = *line{Number: b.Line}.Paragraph(b.Text)[0] // the file's title, which would read as one more release
		}
	}
	for i, t := range titles {
		out = append(out, t.blocks()...)
		out = append(out, parser{in.Clues, habitsOf(bodies[i])}.body(bodies[i])...)
	}
	return syntax.Document{Blocks: out}
}

// cut returns the lines before the first title, and those under each.
func cut(lines []line, titles []*title) (preamble []line, bodies [][]line) {
	preamble, bodies = lines, make([][]line, len(titles))
	for i := len(titles) - 1; i >= 0; i-- {
		preamble, bodies[i] = preamble[:titles[i].index], preamble[titles[i].index+1:]
	}
	return preamble, bodies
}

// Markdown returns the Markdown that shows a piece of plain text as it was typed. If the text is one bullet,
// the result is what that bullet holds.
func Markdown(text string, clues syntax.Clues) string {
	out := parser{clues, habits{wraps: true}}.body(compose.Lines(text, ""))
	if len(out) > 0 && out[0].Kind == syntax.List && len(out[0].Children) == 1 {
		out = append(out[0].Children[0].Children, out[1:]...)
	}
	return syntax.Markdown(out...)
}
