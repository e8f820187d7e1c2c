package upgradedata

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/parallel"
)

// checks holds what the page needs to check a reader's files against the notes of a product.
type checks struct {
	*plan.Checker
	// byNote lacks the notes that break nothing.
	byNote map[*catalog.Entry]plan.Terms
	due    map[*catalog.Release][]*plan.Entry
	all    []plan.Term
}

func newChecks(in Input, product *catalog.Product) *checks {
	c := &checks{Checker: plan.NewChecker(in.Catalog, in.Subjects, product), byNote: map[*catalog.Entry]plan.Terms{}}
	var notes []*catalog.Entry
	for _, release := range product.Releases {
		notes = append(notes, release.Entries...)
	}
	terms := make([]plan.Terms, len(notes))
	parallel.Each(len(notes), parallel.Cores(), func(i int) { terms[i] = c.TermsOf(notes[i]) })
	for i, own := range terms {
		if len(own.List) > 0 || own.Nameless {
			c.byNote[notes[i]], c.all = own, append(c.all, own.List...)
		}
	}
	announced := c.Due()
	c.due = byRelease(announced)
	for _, e := range announced {
		c.all = append(c.all, e.Due...)
	}
	return c
}

// names is the file that the page loads once a reader gives it something to search.
func (w *writer) names() uses.Search { return w.checks.Search(w.checks.all) }

type term struct {
	Name     string   `json:"name"`
	Role     string   `json:"role"`
	Stage    string   `json:"stage,omitempty"`
	Scopes   []string `json:"scopes,omitempty"`
	Restored bool     `json:"restored,omitempty"`
}

func termsOf(list []plan.Term) (terms []term) {
	for _, t := range list {
		terms = append(terms, term{t.Text, t.Role.String(), t.Stage, t.Scopes, t.Restored})
	}
	return terms
}

// due is a removal that the note of an earlier release has announced.
type due struct {
	ID      string `json:"id"`
	Note    note   `json:"note"`
	Version string `json:"version"`
	Path    string `json:"path"`
}

func (w *writer) dueIn(f *seriesFile, release *catalog.Release) (all []due) {
	for _, e := range w.checks.due[release] {
		n := note{ID: e.Entry.ID, Text: f.text(w.HTML(e.Entry)), Labels: w.noteLabels(f, e.Entry), Terms: termsOf(e.Due)}
		for _, component := range w.Index.ComponentsOf(e.Entry) {
			n.About = append(n.About, w.termLabel(f, component))
		}
		for _, s := range e.Subjects {
			n.Subjects = append(n.Subjects, f.named(s))
		}
		all = append(all, due{e.ID, n, e.Entry.Release.Version, e.Entry.Release.Path().Escaped()})
	}
	return all
}
