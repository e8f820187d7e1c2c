package source

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// draft is a release in the making. It holds each note and each section once.
type draft struct {
	release  *notes.Release
	sections map[string]*section
	known    map[noteKey]*notes.Note
	// met holds the run in which each note was last met, and its place there.
	met     map[*notes.Note]meeting
	runs    int
	repeats []repeat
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

// noteKey is the same for a note and its repeats.
type noteKey struct{ text, component, prs string }

// repeat is a note that stands a second time in one section.
type repeat struct{ first, again notes.Position }

func newDraft(first *notes.Release) *draft {
	d := &draft{
		release:  &notes.Release{Version: first.Version, Source: first.Source, Notes: make([]*notes.Note, 0, len(first.Notes))},
		sections: map[string]*section{},
		known:    make(map[noteKey]*notes.Note, len(first.Notes)),
		met:      make(map[*notes.Note]meeting, len(first.Notes)),
	}
	d.addFacts(first)
	return d
}

func (d *draft) isEmpty() bool {
	return len(d.release.Notes) == 0 && !slices.ContainsFunc(d.release.Sections, func(s *notes.Section) bool { return len(s.Prose) > 0 })
}

// add appends a part. list stands for its notes, with nil for one that is left out, and becomes the draft's own.
func (d *draft) add(from *notes.Release, list []*notes.Note) {
	d.addFacts(from)
	// counts[s][n] is how many notes the section had before the part's n-th note in it: prose keeps its place by that.
	counts := map[*section][]int{}
	earlier := map[*section][]notes.Prose{}
	for _, stated := range from.Sections {
		s := d.section(stated.Path)
		counts[s], earlier[s] = []int{s.notes}, s.Prose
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
		s.Anchors = union(s.Anchors, stated.Anchors)
		for _, prose := range stated.Prose {
			if !slices.ContainsFunc(earlier[s], func(known notes.Prose) bool { return known.Text == prose.Text }) {
				prose.After = counts[s][min(max(prose.After, 0), len(counts[s])-1)]
				s.Prose = append(s.Prose, prose)
			}
		}
	}
	r := d.release
	r.Downloads, r.Dependencies, r.Advisories = appendNew(r.Downloads, from.Downloads), appendNew(r.Dependencies, from.Dependencies), append(r.Advisories, d.newAdvisories(from)...)
}

func isWithin(path, parent []string) bool {
	return len(path) >= len(parent) && slices.Equal(path[:len(parent)], parent)
}

// addFacts fills in what earlier parts have left open.
func (d *draft) addFacts(from *notes.Release) {
	r := d.release
	r.Title, r.Date, r.EndOfLife = cmp.Or(r.Title, from.Title), cmp.Or(r.Date, from.Date), cmp.Or(r.EndOfLife, from.EndOfLife)
	r.Previous, r.Repository, r.URL = cmp.Or(r.Previous, from.Previous), cmp.Or(r.Repository, from.Repository), cmp.Or(r.URL, from.URL)
	r.Prerelease, r.Yanked, r.Upcoming = r.Prerelease || from.Prerelease, r.Yanked || from.Yanked, r.Upcoming || from.Upcoming
	r.Aliases = union(r.Aliases, from.Aliases)
}

func (d *draft) newAdvisories(from *notes.Release) []notes.Advisory {
	return slices.DeleteFunc(slices.Clone(from.Advisories), func(advisory notes.Advisory) bool {
		return slices.ContainsFunc(d.release.Advisories, func(known notes.Advisory) bool { return known.ID == advisory.ID && known.Text == advisory.Text })
	})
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
	} else if slices.Equal(first.Refs, note.Refs) { // two commits may well have one subject
		d.repeats = append(d.repeats, repeat{last.at, note.Source})
	}
	addLabels(first, note)
	first.Authors, first.SIGs, first.Refs = union(first.Authors, note.Authors), union(first.SIGs, note.SIGs), union(first.Refs, note.Refs)
	first.CherryPickOf = union(first.CherryPickOf, note.CherryPickOf)
}

// keyOf counts tickets and other repositories' PRs among the PRs, and takes all white space for the same.
func keyOf(note *notes.Note) noteKey {
	var prs []byte
	for _, number := range slices.Sorted(slices.Values(note.PRs)) {
		prs = append(strconv.AppendInt(prs, int64(number), 10), ' ')
	}
	for _, ticket := range note.Tickets {
		prs = append(append(prs, ticket...), ' ')
	}
	for _, ref := range note.Refs {
		if ref.Type == notes.RefPR {
			prs = append(prs, ref.Repository+"#"+ref.ID+" "...)
		}
	}
	return noteKey{oneLine(note.Text), strings.ToLower(note.Component), string(prs)}
}

func oneLine(text string) string {
	if !strings.Contains(text, "\n") && !strings.Contains(text, "  ") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// addLabels gives note the kinds, areas, documentation and flag of another telling of it.
func addLabels(note, other *notes.Note) {
	note.Kinds = union(note.Kinds, other.Kinds)
	if i := slices.Index(note.Kinds, notes.KindOther); i >= 0 && len(note.Kinds) > 1 {
		note.Kinds = slices.Concat(note.Kinds[:i], note.Kinds[i+1:])
	}
	note.Areas, note.Documentation = union(note.Areas, other.Areas), union(note.Documentation, other.Documentation)
	note.ActionRequired = note.ActionRequired || other.ActionRequired
}

// finish gives the notes their ids, which depend on nothing but the release, the PR and, without a PR, the text.
func (d *draft) finish() *notes.Release {
	prefix := notes.Unreleased
	if d.release.Version != notes.Unreleased {
		prefix = "v" + strings.NewReplacer("+", "_", "~", "-").Replace(strings.ToLower(d.release.Version))
	}
	uses := make(map[string]int, len(d.release.Notes))
	for _, note := range d.release.Notes {
		if len(note.PRs) > 0 {
			note.ID = prefix + "-pr" + strconv.Itoa(note.PRs[0])
		} else {
			key := keyOf(note)
			sum := sha256.Sum256([]byte(key.component + "\n" + key.prs + "\n" + key.text))
			note.ID = prefix + "-n" + hex.EncodeToString(sum[:4])
		}
		if uses[note.ID]++; uses[note.ID] > 1 {
			note.ID += "-" + strconv.Itoa(uses[note.ID])
		}
	}
	return d.release
}

// union never writes to its arguments, which documents share.
func union[T comparable](list, more []T) []T {
	list = slices.Clip(list)
	for _, value := range more {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

// appendNew appends the values that an earlier part did not have.
func appendNew[T any](earlier, more []T) []T {
	list := slices.Clip(earlier)
	for _, value := range more {
		if !slices.ContainsFunc(earlier, func(known T) bool { return reflect.DeepEqual(known, value) }) {
			list = append(list, value)
		}
	}
	return list
}
