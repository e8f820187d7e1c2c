// Package markdown reads release notes from goldmark's syntax tree, whatever convention they follow.
package markdown

import (
	"github.com/annals/annals/generator/internal/config"
	"github.com/annals/annals/generator/internal/diag"
	"github.com/annals/annals/generator/notes"
)

// Input is one Markdown document and what is known about it from outside.
type Input struct {
	// Path names the file in diagnostics, and Name in the positions of the model.
	Path, Name string
	// Text is UTF-8 with \n line ends and no byte order mark.
	Text []byte
	// Version is the release of notes that no heading gives one. It may be empty.
	Version string
	// Body says that the whole text is the release Version, as the body of a GitHub release is.
	Body bool
	// Repository is the configured web address. If it is empty the notes' own links decide, and failing those Remote.
	Repository, Remote string
	// Forge is the program that serves the repository. If it is empty the notes' own links decide.
	Forge    string
	Trackers []config.Tracker
}

// Result is what a document holds.
type Result struct {
	// Releases are in source order, not yet merged, and their notes have no ids. Repeated notes are all there.
	// Product is set only by a heading such as pkg@1.2.3. Version is empty for notes that nothing gave one.
	Releases []*notes.Release
	Prefaces []notes.Preface
	// Title is the plain text of the document's title, if it has one that is no release.
	Title string
	// Recognized says that the text itself looks like release notes, whatever the file is called.
	Recognized  bool
	Diagnostics diag.List
}
