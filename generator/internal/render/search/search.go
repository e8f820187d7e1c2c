// Package search builds the index that the theme's search script reads.
//
// The index has three sorts of file. index.js says where everything is. The k files are one sorted table, cut by
// key: the documents of each word, the pages of each name, the words of each length (to mend typos) and the places
// that pass each filter. The d files hold what a result shows, cut by document number. Documents are numbered newest first.
package search

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
)

// Input is all that can be found.
type Input struct {
	Catalog  *catalog.Catalog
	Subjects *subject.Index
	Docs     []Doc
	Targets  []Target
	// Plain returns a note's text without markup.
	Plain func(*catalog.Entry) string
}

// Doc is a section of a hand-written page. Its Text is plain.
type Doc struct {
	Title        string
	Path         urls.Path
	Anchor, Text string
	// Manual is what the paths of its version start with, or "/" for the plain ones. It is empty if there is only one.
	Manual string
}

// Target is a page that its name leads to. Kind is pr, issue, product, release, series, author, sig, component, ticket
// or the slug of a sort of subject.
type Target struct {
	Kind, Name string
	Path       urls.Path
}

// Build returns the files of the index, all under search/data/.
func Build(in Input) map[urls.Path][]byte {
	documents := collect(in)
	words := invert(documents)
	rows := words.rows()
	rows = append(rows, words.spellingRows()...)
	rows = append(rows, nameRows(in)...)
	rows = append(rows, filterRows(in.Catalog, documents)...)
	return write(rows, documents, manualsOf(in.Docs), foldName(forge.Name(in.Catalog.Repository)))
}
