// Package syntax is what every markup is parsed to: blocks with their lines, whose text is Markdown.
// It knows no release. Each package below it parses one markup.
package syntax

import "github.com/annals/annals/generator/internal/base/diag"

// Input is one file to parse.
type Input struct {
	// Path names the file in diagnostics.
	Path string
	// Text is UTF-8 with \n line ends and no byte order mark.
	Text  string
	Clues Clues
	// Include opens the file that the one at the path from names, and returns its path and its text.
	// It refuses what lies outside the checkout. It is nil for a text that has no file of its own.
	Include func(from, name string) (path, text string, err error)
}

// Clues is what a parser may ask about a line where ragged text leaves its structure open.
// The answers come from the stage that knows releases.
type Clues struct {
	// Release reads plain text as the heading of a release. A date alone does not count.
	Release func(text string) (ReleaseTitle, bool)
	// StatesDate reports whether plain text says when a release was made: "Released on 1 March 2024".
	StatesDate func(text string) bool
	// NamesRelease reports whether a line of inline Markdown can be a release's heading: "Widget 1.2.0 (2024-03-01)".
	NamesRelease func(line string) bool
	// IsVersion is stricter: nothing but a version, perhaps with a date and a title set apart from it.
	IsVersion func(line string) bool
	// NamesKind reports whether the plain text of a heading names a kind of change: "Bug fixes".
	NamesKind func(title string) bool
	// IsLabel reports whether a line can only stand for such a heading: "BUG FIXES:".
	IsLabel func(line string) bool
	// EndsNote reports whether a line ends with credits after which nothing more of a note can come.
	EndsNote func(line string) bool
	// OneRelease says that the text is known to be a single release.
	OneRelease bool
	// IsBody says that the text is no file, but the body of a release on a forge.
	IsBody bool
}

// ReleaseTitle is what the words of a release's heading say.
type ReleaseTitle struct {
	// Lead is the words before the version, in lower case. Project is those of them that are no formula such as "Changes in".
	Lead, Project     string
	Version, Previous string
	// Rest is what follows the version, without the date.
	Rest string
	// Wordy says that words run on from the version, as in a sentence.
	Wordy             bool
	Dated, Unreleased bool
}

// Document is a parsed file. If Diagnostics has an error, there are no blocks.
type Document struct {
	Blocks []*Block
	// Title, Version and Date are what the file says of itself apart from its text, as front matter does.
	Title, Version, Date string
	// Summary and Image describe a post. IsDraft says that it is not to be published yet.
	Summary, Image string
	IsDraft        bool
	Diagnostics    diag.List
}

// Parser reads one markup. It loses no text: what it does not know, it keeps as text, with a warning.
type Parser func(Input) Document
