package convention

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// angular lists each package's notes in a table: a commit, perhaps a type, and a description in each row.
var angular = Convention{
	Applies: func(r *Release) bool { return slices.ContainsFunc(r.Blocks, isCommitTable) },
	Rewrite: listCommitTables,
	Finish:  dropTypes,
}

func isCommitTable(b *syntax.Block) bool {
	if b.Kind != syntax.Paragraph {
		return false
	}
	header, rows := syntax.Table(b.Text)
	isTyped := slices.Equal(header, []string{"commit", "type", "description"})
	return len(rows) > 0 && (isTyped || slices.Equal(header, []string{"commit", "description"}))
}

// listCommitTables makes a bullet of each row. The tables follow the breaking changes and the deprecations,
// without a heading of that level between, so their own headings rise to it.
func listCommitTables(r *Release) {
	topLevel := topic.LabelLevel
	for i, b := range r.Blocks {
		if b.Kind == syntax.Heading {
			topLevel = min(topLevel, b.Level)
		}
		if !isCommitTable(b) {
			continue
		}
		r.Blocks[i] = rowsAsBullets(b)
		if i > 0 && r.Blocks[i-1].Kind == syntax.Heading {
			r.Blocks[i-1].Level = topLevel
		}
	}
}

func rowsAsBullets(table *syntax.Block) *syntax.Block {
	const headerLines = 2
	_, rows := syntax.Table(table.Text)
	bullets := make([]*syntax.Block, len(rows))
	for i, row := range rows {
		text := row[0] + " " + strings.Join(row[1:], ": ")
		bullets[i] = (&syntax.Block{Text: text, File: table.File, Line: table.Line + headerLines + i}).AsItem()
	}
	return listOf(bullets)
}

// dropTypes takes the type of a row out of the text again, now that it has given the kind.
func dropTypes(release *notes.Release) {
	for _, note := range release.Notes {
		if word, rest, found := strings.Cut(note.Text, ": "); found && len(kinds.OfTag(word).Kinds) > 0 {
			note.Text = rest
		}
	}
}
