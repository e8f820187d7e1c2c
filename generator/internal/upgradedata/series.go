package upgradedata

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/markup"
	"github.com/annals/annals/generator/internal/subject"
	"github.com/annals/annals/generator/internal/urls"
)

type seriesFile struct {
	Stamp    string         `json:"stamp"`
	Releases []contents     `json:"releases"`
	Changes  map[int]change `json:"changes"`
	Texts    []string       `json:"texts"`
	Labels   []label        `json:"labels"`

	textPlaces  map[string]int
	labelPlaces map[any]int
}

type contents struct {
	Notes        []note       `json:"notes,omitempty"`
	Advisories   []advisory   `json:"advisories,omitempty"`
	Dependencies []dependency `json:"dependencies,omitempty"`
}

type note struct {
	ID          string         `json:"id"`
	Change      int            `json:"change"`
	Text        int            `json:"text"`
	Labels      []int          `json:"labels,omitempty"`
	Stages      map[int]string `json:"stages,omitempty"`
	Unconfirmed bool           `json:"unconfirmed,omitempty"`
	Certain     []int          `json:"certain,omitempty"`
}

type label struct {
	Sort string `json:"sort"`
	Slug string `json:"slug"`
	Name string `json:"name"`
	Path string `json:"path"`
}

type change struct {
	Group     string `json:"group"`
	Listed    []int  `json:"listed"`
	Mentioned []int  `json:"mentioned,omitempty"`
	Inferred  bool   `json:"inferred,omitempty"`
}

type advisory struct {
	ID     string `json:"id"`
	Key    string `json:"key"`
	Title  string `json:"title"`
	Path   string `json:"path"`
	Rating string `json:"rating,omitempty"`
	Listed []int  `json:"listed"`
}

type dependency struct {
	Name string `json:"name"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	Path string `json:"path,omitempty"`
}

func (w *writer) series(releases []*catalog.Release) *seriesFile {
	f := &seriesFile{Stamp: w.stamp(), Changes: map[int]change{}, textPlaces: map[string]int{}, labelPlaces: map[any]int{}}
	for _, release := range releases {
		var own contents
		for _, entry := range release.Entries {
			own.Notes = append(own.Notes, w.note(f, entry))
		}
		for _, item := range release.AdvisoryItems() {
			own.Advisories = append(own.Advisories, w.advisory(item))
		}
		for _, move := range release.DependencyMoves() {
			own.Dependencies = append(own.Dependencies, dependency{move.Name, move.From, move.To, w.subjectPath(subject.Dependency, move.Name)})
		}
		f.Releases = append(f.Releases, own)
	}
	return f
}

func (w *writer) note(f *seriesFile, entry *catalog.Entry) note {
	ch := w.ChangeOf(entry)
	if _, known := f.Changes[ch.Index]; !known {
		f.Changes[ch.Index] = change{ch.Group, w.earliest(ch.Entries), w.earliest(ch.Mentions), ch.Inferred}
	}
	n := note{ID: entry.ID, Change: ch.Index, Text: f.text(w.HTML(entry)), Labels: w.noteLabels(f, entry), Unconfirmed: ch.Unconfirmed(entry)}
	if ch.Inferred {
		n.Certain = w.earliest(slices.DeleteFunc(slices.Clone(ch.Entries), func(e *catalog.Entry) bool { return w.TiedByText(e, entry) }))
	}
	for _, s := range subjectsOf(entry, w.Subjects) {
		place := f.label(s.Subject, func() label { return label{s.Sort.Slug, s.Slug, s.Name, s.Path().Escaped()} })
		n.Labels = append(n.Labels, place)
		if s.Stage != "" {
			if n.Stages == nil {
				n.Stages = map[int]string{}
			}
			n.Stages[place] = s.Stage
		}
	}
	return n
}

// earliest returns the releases of entries, which are lowest first, but for those that contain the one before.
func (w *writer) earliest(entries []*catalog.Entry) []int {
	var releases []*catalog.Release
	for _, entry := range entries {
		if len(releases) == 0 || !w.Contains(entry.Release, releases[len(releases)-1]) {
			releases = append(releases, entry.Release)
		}
	}
	return w.places(releases)
}

func (w *writer) noteLabels(f *seriesFile, entry *catalog.Entry) []int {
	x := w.Index
	var places []int
	for _, number := range entry.PRs {
		pr := x.PullRequest(entry.Release.Repository, number)
		places = append(places, f.label(pr, func() label { return label{"pr", "", strconv.Itoa(number), pr.Path().Escaped()} }))
	}
	add := func(facet *catalog.Facet, names []string) {
		for _, name := range names {
			term := facet.Term(name)
			places = append(places, f.label(term, func() label { return label{facet.Slug, term.Slug, w.TermName(term), term.Path().Escaped()} }))
		}
	}
	add(x.Authors, entry.Authors)
	add(x.SIGs, entry.SIGs)
	add(x.Kinds, entry.Kinds)
	add(x.Components, catalog.Components(entry.Note))
	add(x.Tickets, entry.Tickets)
	return places
}

func (w *writer) advisory(item catalog.AdvisoryItem) advisory {
	var releases []*catalog.Release
	for _, same := range w.SameAdvisories(item) {
		releases = append(releases, same.Release)
	}
	return advisory{
		ID: item.ID, Key: strings.ToUpper(cmp.Or(item.ID, item.Title)), Title: markup.Plain(item.Title), Rating: item.Rating,
		Path: cmp.Or(w.subjectPath(subject.CVE, item.ID), item.Release.Path().Escaped()), Listed: w.places(releases),
	}
}

func (w *writer) subjectPath(sort, name string) string {
	var path urls.Path
	if s := w.Subjects.Lookup(sort, name); s != nil {
		path = s.Path()
	}
	return path.Escaped()
}

func (f *seriesFile) text(html string) int {
	place, known := f.textPlaces[html]
	if !known {
		place, f.textPlaces[html] = len(f.Texts), len(f.Texts)
		f.Texts = append(f.Texts, html)
	}
	return place
}

func (f *seriesFile) label(key any, describe func() label) int {
	place, known := f.labelPlaces[key]
	if !known {
		place, f.labelPlaces[key] = len(f.Labels), len(f.Labels)
		f.Labels = append(f.Labels, describe())
	}
	return place
}
