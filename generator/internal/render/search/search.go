// Package search builds the index that the theme's search script reads.
//
// Documents are numbered newest first, and the files of documents hold what a result shows. The documents are split
// into up to three segments, each with a sorted table: the documents of each word, the words of each length (to correct
// typos) and the places that pass each filter. The first table also has the pages of each name. index.js says where
// everything is. Every other file is named for its contents, and a patch release changes few of them.
package search

import (
	"slices"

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
	// Announcements holds the texts that lead a release's page.
	Announcements map[*catalog.Release][]Doc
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
// or the slug of a type of subject.
type Target struct {
	Kind, Name string
	Path       urls.Path
}

// Build returns the files of the index, all under search/data/.
func Build(in Input) map[urls.Path][]byte {
	documents, files := collect(in), output{}
	index := manifest{Repository: foldName(forge.Name(in.Catalog.Repository)), Count: len(documents), Manuals: manualsOf(in.Docs)}
	if len(index.Manuals) > 0 {
		index.Pages = countPages(documents)
	}
	segments, usualLength, whole := split(documents), 0, smallList
	if len(segments) > 1 {
		whole = 0 // every search reads every table
	}
	for i, s := range segments {
		words := invert(s.documents)
		rows := slices.Concat(words.spellingRows(), filterRows(in.Catalog, s.documents))
		if i == 0 {
			// Scores are compared across segments, so all use one length: that of the segment that changes least.
			usualLength = words.averageLength()
			rows = append(rows, nameRows(in)...)
		}
		index.Tables = append(index.Tables, files.addTable(s, append(rows, words.rows(usualLength)...), whole))
	}
	index.Files, index.Sizes = files.addDocuments(documents)
	files.addManifest(index)
	return files
}
