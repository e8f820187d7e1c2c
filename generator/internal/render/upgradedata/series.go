package upgradedata

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
)

type seriesFile struct {
	Versions []string          `json:"versions"`
	Releases []contents        `json:"releases"`
	Changes  map[string]change `json:"changes"`
	Texts    []string          `json:"texts"`
	Labels   []label           `json:"labels"`

	textPlaces  map[string]int
	labelPlaces map[any]int
}

type contents struct {
	Notes        []note       `json:"notes,omitempty"`
	Records      []record     `json:"records,omitempty"`
	Due          []due        `json:"due,omitempty"`
	Dependencies []dependency `json:"dependencies,omitempty"`
}

type note struct {
	ID          string  `json:"id"`
	Change      string  `json:"change,omitempty"`
	Text        int     `json:"text"`
	Labels      []int   `json:"labels,omitempty"`
	About       []int   `json:"about,omitempty"`
	Subjects    []named `json:"subjects,omitempty"`
	Terms       []term  `json:"terms,omitempty"`
	Nameless    bool    `json:"nameless,omitempty"`
	Unconfirmed bool    `json:"unconfirmed,omitempty"`
	Certain     []int   `json:"certain,omitempty"`
	Proofs      []proof `json:"proofs,omitempty"`
}

type proof struct {
	Release int    `json:"release"`
	Commit  string `json:"commit"`
}

type named struct {
	Label  int      `json:"label"`
	Stage  string   `json:"stage,omitempty"`
	Scopes []string `json:"scopes,omitempty"`
}

type record struct {
	ID          string `json:"id"`
	Subject     named  `json:"subject"`
	File        string `json:"file"`
	Default     string `json:"default,omitempty"`
	Locked      bool   `json:"locked,omitempty"`
	Replacement string `json:"replacement,omitempty"`
}

type label struct{ Sort, Slug, Name, Path string }

// MarshalJSON writes a list, and leaves out the path if it follows from the rest. Labels are a fifth of a file.
func (l label) MarshalJSON() ([]byte, error) {
	if l.Path == l.Sort+"/"+cmp.Or(l.Slug, l.Name)+"/" {
		return json.Marshal([]string{l.Sort, l.Slug, l.Name})
	}
	return json.Marshal([]string{l.Sort, l.Slug, l.Name, l.Path})
}

type change struct {
	Group     string   `json:"group"`
	Effect    string   `json:"effect,omitempty"`
	Security  bool     `json:"security,omitempty"`
	Listed    []int    `json:"listed"`
	Mentioned []int    `json:"mentioned,omitempty"`
	SameFixes []int    `json:"sameFixes,omitempty"`
	Inferred  bool     `json:"inferred,omitempty"`
	Reverts   []revert `json:"reverts,omitempty"`
}

type revert struct {
	Release int    `json:"release"`
	Note    string `json:"note"`
	Partial bool   `json:"partial,omitempty"`
}

type dependency struct {
	Name string `json:"name"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	Path string `json:"path,omitempty"`
}

func (w *writer) series(releases []*catalog.Release) *seriesFile {
	f := &seriesFile{Changes: map[string]change{}, textPlaces: map[string]int{}, labelPlaces: map[any]int{}}
	for _, release := range releases {
		own := contents{Due: w.dueIn(f, release)}
		for _, entry := range release.Entries {
			own.Notes = append(own.Notes, w.note(f, entry))
		}
		for _, e := range w.records[release] {
			r := e.Recorded.Record
			own.Records = append(own.Records, record{e.ID, f.named(e.Subjects[0]), r.Source.File, r.Default, r.Locked, r.Replacement})
		}
		for _, move := range release.DependencyMoves() {
			path := w.subjectPath(subject.Dependency, move.Name)
			own.Dependencies = append(own.Dependencies, dependency{move.Name, move.From, move.To, path})
		}
		f.Releases = append(f.Releases, own)
	}
	return f
}

func byRelease(entries []*plan.Entry) map[*catalog.Release][]*plan.Entry {
	index := map[*catalog.Release][]*plan.Entry{}
	for _, e := range entries {
		index[e.Release] = append(index[e.Release], e)
	}
	return index
}

func (w *writer) note(f *seriesFile, entry *catalog.Entry) note {
	ch := w.ChangeOf(entry)
	if _, known := f.Changes[changeID(ch)]; !known && !isWidespread(ch) {
		f.Changes[changeID(ch)] = w.change(ch)
	}
	n := note{
		ID: entry.ID, Text: f.text(w.HTML(entry)),
		Labels: w.noteLabels(f, entry), Unconfirmed: w.Unconfirmed(entry),
		Terms: termsOf(w.checks.byNote[entry].List), Nameless: w.checks.byNote[entry].Nameless,
	}
	if ch.Entries[0] != entry {
		n.Change = changeID(ch)
	}
	if ch.Inferred {
		n.Certain = w.earliest(slices.DeleteFunc(slices.Clone(ch.Entries), func(e *catalog.Entry) bool { return w.TiedByText(e, entry) }))
	}
	for _, p := range w.Proofs(entry) {
		n.Proofs = append(n.Proofs, proof{w.place(p.Release), forge.ShortHash(p.Commit)})
	}
	for _, term := range w.Index.ComponentsOf(entry) {
		n.About = append(n.About, w.termLabel(f, term))
	}
	for _, s := range plan.SubjectsOf(entry, w.Subjects) {
		n.Subjects = append(n.Subjects, f.named(s))
	}
	return n
}

// isWidespread fits a change that the index describes, since the file of each of its series would repeat all the others.
func isWidespread(ch *catalog.Change) bool {
	const maxNotes = 60
	return len(ch.Entries)+len(ch.Mentions) > maxNotes
}

func (w *writer) change(ch *catalog.Change) change {
	effect, group := plan.Judge(ch, w.Subjects)
	sameFixes := w.SameFixes(ch)
	slices.SortStableFunc(sameFixes, func(a, b *catalog.Entry) int { return b.Release.Index - a.Release.Index })
	described := change{
		Group: group, Effect: effect.String(), Security: ch.Security, Inferred: ch.Inferred,
		Listed: w.earliest(ch.Entries), Mentioned: w.earliest(ch.Mentions), SameFixes: w.earliest(sameFixes),
	}
	for _, r := range w.Reverts(ch) {
		described.Reverts = append(described.Reverts, revert{w.place(r.Release), r.ID, r.Partial})
	}
	return described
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
			places = append(places, w.termLabel(f, facet.Term(name)))
		}
	}
	add(x.Authors, entry.Authors)
	add(x.SIGs, entry.SIGs)
	add(x.Kinds, entry.Kinds)
	add(x.Components, catalog.Components(entry.Note))
	add(x.Tickets, entry.Tickets)
	return places
}

func (w *writer) termLabel(f *seriesFile, term *catalog.Term) int {
	return f.label(term, func() label { return label{term.Facet.Slug, term.Slug, w.TermName(term), term.Path().Escaped()} })
}

func (f *seriesFile) named(s plan.Named) named {
	place := f.label(s.Subject, func() label { return label{s.Sort.Slug, s.Slug, s.Name, s.Path().Escaped()} })
	return named{place, s.Stage, s.Scopes}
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
