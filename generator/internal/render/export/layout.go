package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/render/sections"
	"github.com/annals/annals/generator/notes"
)

// Style writes those pieces of a release that can be written in more than one way.
type Style interface {
	Section(path []string)
	Note(note *notes.Note)
	Prose(text string)
	Advisory(advisory notes.Advisory)
}

// Release writes all that stands under a release's heading, in a style that writes to w.
func (w *Writer) Release(release *notes.Release, style Style) {
	w.repository, w.path = forge.Of(release), nil
	parts := sections.Of(release)
	started, written := 0, make([]int, len(parts.All))
	for _, note := range release.Notes {
		at := parts.Index(note.Section)
		for ; started <= at; started++ {
			w.start(parts.All[started], style)
		}
		w.enter(note.Section, style)
		style.Note(note)
		written[at]++
		writeDueProse(parts.All[at], written[at], style)
	}
	for _, p := range parts.All[started:] {
		w.start(p, style)
	}
}

// start writes a section's heading, its data, and the prose before its first note.
func (w *Writer) start(p *sections.Section, style Style) {
	w.enter(p.Path, style)
	writeDueProse(p, 0, style)
	for _, table := range p.Downloads {
		w.Put(syntax.List, downloadTable(table))
	}
	for _, advisory := range p.Advisories {
		style.Advisory(advisory)
	}
	for _, d := range p.Dependencies {
		versions := cmp.Or(d.From, d.To)
		if d.From != "" && d.To != "" {
			versions = d.From + " → " + d.To
		}
		w.Put(syntax.Item, "- "+d.Name+": "+linkTo(versions, d.URL))
	}
}

// writeDueProse takes from a section the prose that follows so many of its notes.
func writeDueProse(p *sections.Section, written int, style Style) {
	for len(p.Prose) > 0 && min(p.Prose[0].After, p.NoteCount) <= written {
		style.Prose(p.Prose[0].Text)
		p.Prose = p.Prose[1:]
	}
}

// enter makes path the current section.
func (w *Writer) enter(path []string, style Style) {
	if !slices.Equal(path, w.path) {
		style.Section(path)
		w.path = path
	}
}

func downloadTable(table notes.DownloadTable) string {
	var columns []string
	for _, file := range table.Files {
		for _, hash := range file.Hashes {
			columns = scan.AddOnce(columns, hash.Algorithm)
		}
		if len(file.Variants) > 0 {
			columns = scan.AddOnce(columns, annotation.ArchitecturesColumn)
		}
	}
	if columns == nil {
		columns = []string{annotation.ArchitecturesColumn}
	}
	lines := []string{"| file | " + strings.Join(columns, " | ") + " |", strings.Repeat("| --- ", len(columns)+1) + "|"}
	for _, file := range table.Files {
		row := make([]string, len(columns))
		for _, hash := range file.Hashes {
			row[slices.Index(columns, hash.Algorithm)] = hash.Value
		}
		for _, variant := range file.Variants {
			at := slices.Index(columns, annotation.ArchitecturesColumn)
			row[at] = strings.TrimPrefix(row[at]+", "+linkTo(variant.Title, variant.URL), ", ")
		}
		lines = append(lines, "| "+linkTo(file.Name, file.URL)+" | "+strings.Join(row, " | ")+" |")
	}
	return strings.Join(lines, "\n")
}

func linkTo(label, url string) string {
	if url == "" {
		return label
	}
	return "[" + label + "](" + url + ")"
}
