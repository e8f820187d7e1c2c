package markdown

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// Read reads one document.
func Read(in Input) Result {
	release := &notes.Release{Version: in.Version, Source: notes.Position{File: in.Name, Line: 1}}
	release.Sections = []*notes.Section{{Prose: []notes.Prose{{Text: string(in.Text), Source: release.Source}}}}
	return Result{Releases: []*notes.Release{release}}
}

var trailer = regexp.MustCompile(`\s*\(\[#(\d+)\]\([^)]*\), \[@([^\]]+)\]\([^)]*\)\)(?: \[SIG [^\]]*\])?\s*$`)

// SplitTrailer reads one note's Markdown: its text, the fields of its trailer, its component and its flag.
func SplitTrailer(text, _ string) *notes.Note {
	note := &notes.Note{Text: strings.TrimSpace(text)}
	if match := trailer.FindStringSubmatch(text); match != nil {
		number, _ := strconv.Atoi(match[1])
		note.Text, note.PRs, note.Authors = strings.TrimSuffix(text, match[0]), []int{number}, match[2:]
	}
	return note
}
