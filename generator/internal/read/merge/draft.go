package merge

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
)

// draft is a release that is being merged. It holds each note and each section once.
type draft struct {
	release  *notes.Release
	sections map[string]*section
	known    map[noteKey]*notes.Note
	// met holds where each note was last seen, to tell a repeat within one list from a note under two headings.
	met     map[*notes.Note]meeting
	runs    int
	repeats []repeat
	// parts counts the parts added so far. seen maps each value of a list to the part that added it.
	parts int
	seen  map[member]int
}

type section struct {
	*notes.Section
	notes int
	// run numbers the latest stretch of notes under this heading. A heading that comes again starts another.
	run int
}

type meeting struct {
	run int
	at  notes.Position
}

// member is a key of draft.seen: a pointer to a list, and one of its values.
type member struct{ list, value any }

// repeat is a note that stands a second time in one section.
type repeat struct{ first, again notes.Position }

func newDraft(first *notes.Release) *draft {
	d := &draft{
		release:  &notes.Release{Version: first.Version, Source: first.Source, Notes: make([]*notes.Note, 0, len(first.Notes))},
		sections: map[string]*section{},
		seen:     map[member]int{},
		known:    make(map[noteKey]*notes.Note, len(first.Notes)),
		met:      make(map[*notes.Note]meeting, len(first.Notes)),
	}
	d.addFacts(first)
	return d
}

func (d *draft) isEmpty() bool {
	return len(d.release.Notes) == 0 && !product.HasProse(d.release)
}

// add appends a part. list holds copies of its notes, with nil for each hidden one. The draft keeps those copies.
func (d *draft) add(from *notes.Release, list []*notes.Note) {
	d.parts++
	d.addFacts(from)
	// counts[s][n] is how many notes section s had before the part's n-th note in it. Prose is placed by that count.
	counts := map[*section][]int{}
	for _, stated := range from.Sections {
		s := d.section(stated.Path)
		counts[s] = []int{s.notes}
	}
	for i, note := range list {
		s := d.section(from.Notes[i].Section)
		if i == 0 || s.run == 0 || !isWithin(from.Notes[i-1].Section, s.Path) {
			d.runs++
			s.run = d.runs
		}
		if note != nil {
			d.addNote(s, note)
		}
		counts[s] = append(counts[s], s.notes)
	}
	for _, stated := range from.Sections {
		s := d.section(stated.Path)
		extend(d, &s.Anchors, stated.Anchors)
		for _, prose := range stated.Prose {
			if d.isNew(&s.Prose, prose.Text) {
				prose.After = counts[s][min(max(prose.After, 0), len(counts[s])-1)]
				s.Prose = append(s.Prose, prose)
			}
		}
	}
	d.addData(from)
}

func (d *draft) addData(from *notes.Release) {
	r := d.release
	for _, table := range from.Downloads {
		var files strings.Builder
		for _, file := range table.Files {
			files.WriteString(file.Name + "\n" + file.URL + "\n")
		}
		if d.isNew(&r.Downloads, files.String()) {
			r.Downloads = append(r.Downloads, table)
		}
	}
	for _, change := range from.Dependencies {
		if d.isNew(&r.Dependencies, [3]string{change.Name, change.From, change.To}) {
			r.Dependencies = append(r.Dependencies, change)
		}
	}
	for _, advisory := range from.Advisories {
		if d.isNew(&r.Advisories, [2]string{advisory.ID, advisory.Text}) {
			r.Advisories = append(r.Advisories, advisory)
		}
	}
}

// isNew reports whether no earlier part had the value. One part may have it twice.
func (d *draft) isNew(list, value any) bool {
	key := member{list, value}
	d.seen[key] = cmp.Or(d.seen[key], d.parts)
	return d.seen[key] == d.parts
}

// extend adds the values that a list lacks. Unlike lists.Union, it stays fast for a long list.
func extend[T comparable](d *draft, list *[]T, more []T) {
	if len(more) > 0 && d.seen[member{list: list}] == 0 {
		d.seen[member{list: list}], *list = d.parts, slices.Clip(*list)
		for _, value := range *list {
			d.seen[member{list, value}] = d.parts
		}
	}
	for _, value := range more {
		if key := (member{list, value}); d.seen[key] == 0 {
			d.seen[key], *list = d.parts, append(*list, value)
		}
	}
}

func isWithin(path, parent []string) bool {
	return len(path) >= len(parent) && slices.Equal(path[:len(parent)], parent)
}

// addFacts sets the fields that earlier parts have left empty.
func (d *draft) addFacts(from *notes.Release) {
	r := d.release
	r.Title, r.Date, r.EndOfLife = cmp.Or(r.Title, from.Title), cmp.Or(r.Date, from.Date), cmp.Or(r.EndOfLife, from.EndOfLife)
	r.Support, r.AppVersion = cmp.Or(r.Support, from.Support), cmp.Or(r.AppVersion, from.AppVersion)
	r.NotesAt = cmp.Or(r.NotesAt, from.NotesAt)
	r.Summary, r.Image, r.Media = cmp.Or(r.Summary, from.Summary), cmp.Or(r.Image, from.Image), lists.Union(r.Media, from.Media)
	r.Previous, r.URL = cmp.Or(r.Previous, from.Previous), cmp.Or(r.URL, from.URL)
	if r.Repository = cmp.Or(r.Repository, from.Repository); r.Repository == from.Repository {
		r.Forge = cmp.Or(r.Forge, from.Forge)
	}
	r.Paths = joinPaths(r.Paths, from.Paths)
	r.Prerelease, r.Yanked, r.Upcoming = r.Prerelease || from.Prerelease, r.Yanked || from.Yanked, r.Upcoming || from.Upcoming
	r.Aliases, r.Bases = lists.Union(r.Aliases, from.Aliases), lists.Union(r.Bases, from.Bases)
}

// joinPaths never writes to its arguments, which documents share.
func joinPaths(own, more map[string]string) map[string]string {
	if len(own) == 0 {
		return more
	}
	joined := maps.Clone(own)
	maps.Copy(joined, more)
	return joined
}

// section returns the section of a path, and adds it after its parents if it is new.
func (d *draft) section(path []string) *section {
	key := strconv.Itoa(len(path)) + strings.Join(path, "\x00")
	if d.sections[key] == nil {
		if len(path) > 1 {
			d.section(path[:len(path)-1])
		}
		d.sections[key] = &section{Section: &notes.Section{Path: path}}
		d.release.Sections = append(d.release.Sections, d.sections[key].Section)
	}
	return d.sections[key]
}

func (d *draft) addNote(s *section, note *notes.Note) {
	key := keyOf(note)
	first := d.known[key]
	if first == nil {
		d.known[key], d.met[note] = note, meeting{s.run, note.Source}
		d.release.Notes = append(d.release.Notes, note)
		s.notes++
		return
	}
	if last := d.met[first]; last.run != s.run {
		d.met[first] = meeting{s.run, note.Source}
	} else if slices.Equal(first.Refs, note.Refs) { // two commits may have one subject
		d.repeats = append(d.repeats, repeat{last.at, note.Source})
	}
	addLabels(first, note)
	extend(d, &first.Authors, note.Authors)
	extend(d, &first.SIGs, note.SIGs)
	extend(d, &first.Refs, note.Refs)
	extend(d, &first.CherryPickOf, note.CherryPickOf)
}

// addLabels adds to a note the kinds, areas, documentation and action flag of a duplicate.
func addLabels(note, other *notes.Note) {
	note.Kinds = lists.Union(note.Kinds, other.Kinds)
	if i := slices.Index(note.Kinds, notes.KindOther); i >= 0 && len(note.Kinds) > 1 {
		note.Kinds = slices.Concat(note.Kinds[:i], note.Kinds[i+1:])
	}
	note.Areas, note.Documentation = lists.Union(note.Areas, other.Areas), lists.Union(note.Documentation, other.Documentation)
	note.ActionRequired = note.ActionRequired || other.ActionRequired
}
