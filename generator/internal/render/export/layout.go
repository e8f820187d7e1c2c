package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/syntax"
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
	parts, index := partsOf(release)
	started := 0
	for _, note := range release.Notes {
		at := index[strings.Join(note.Section, "\n")]
		for ; started <= at; started++ {
			w.start(parts[started], style)
		}
		w.enter(note.Section, style)
		style.Note(note)
		parts[at].written++
		parts[at].writeDueProse(style)
	}
	for _, p := range parts[started:] {
		w.start(p, style)
	}
}

// part is a section with all that stands in it, but for its notes.
type part struct {
	path           []string
	prose          []notes.Prose
	downloads      []notes.DownloadTable
	dependencies   []notes.Dependency
	advisories     []notes.Advisory
	notes, written int
}

// partsOf returns the sections of a release, and the index of each by its joined path.
func partsOf(release *notes.Release) ([]*part, map[string]int) {
	parts, index := []*part{{}}, map[string]int{"": 0}
	at := func(path []string) *part {
		key := strings.Join(path, "\n")
		if _, found := index[key]; !found {
			index[key], parts = len(parts), append(parts, &part{path: path})
		}
		return parts[index[key]]
	}
	for _, section := range release.Sections {
		at(section.Path).prose = section.Prose
	}
	for _, note := range release.Notes {
		at(note.Section).notes++
	}
	for _, table := range release.Downloads {
		p := at(table.Section)
		p.downloads = append(p.downloads, table)
	}
	for _, dependency := range release.Dependencies {
		p := at(dependency.Section)
		p.dependencies = append(p.dependencies, dependency)
	}
	for _, advisory := range release.Advisories {
		p := at(advisory.Section)
		p.advisories = append(p.advisories, advisory)
	}
	return parts, index
}

// start writes a section's heading, its data, and the prose before its first note.
func (w *Writer) start(p *part, style Style) {
	w.enter(p.path, style)
	p.writeDueProse(style)
	for _, table := range p.downloads {
		w.Put(syntax.List, downloadTable(table))
	}
	for _, advisory := range p.advisories {
		style.Advisory(advisory)
	}
	for _, d := range p.dependencies {
		versions := cmp.Or(d.From, d.To)
		if d.From != "" && d.To != "" {
			versions = d.From + " → " + d.To
		}
		w.Put(syntax.Item, "- "+d.Name+": "+linkTo(versions, d.URL))
	}
}

func (p *part) writeDueProse(style Style) {
	for len(p.prose) > 0 && min(p.prose[0].After, p.notes) <= p.written {
		style.Prose(p.prose[0].Text)
		p.prose = p.prose[1:]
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
