package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/suggest"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
)

var unknownFilter = diag.Define("unknown-filter", diag.Error)

// Filter holds what an entry must have. An empty field lets all pass.
type Filter struct{ SIG, Kind, Component string }

// saidKinds can be had by what a note says, so a filter may ask for them even if no source gives them.
var saidKinds = []string{notes.KindRemoval, notes.KindDeprecation, notes.KindSecurity, notes.KindDependency}

// ApplyFilter leaves the entries that pass. A name that no note has is an error, or a typo would pass every check.
func (p *Plan) ApplyFilter(f Filter, index *catalog.Index) error {
	var errs [3]error
	p.Filter.SIG, errs[0] = termNamed(index.SIGs, strings.TrimPrefix(urls.Slug(f.SIG), "sig-"), f.SIG)
	p.Filter.Kind, errs[1] = termNamed(index.Kinds, urls.Slug(f.Kind), f.Kind, saidKinds...)
	p.Filter.Component, errs[2] = termNamed(index.Components, urls.Slug(f.Component), f.Component)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	f = p.Filter
	p.keep(func(e *Entry) bool { return f.passes(e, index) })
	// An advisory names no SIG or component, and may concern any.
	if f.Kind != "" && f.Kind != notes.KindSecurity {
		p.Advisories, p.OpenAdvisories, p.LostAdvisories, p.UnknownAdvisories = nil, nil, nil, nil
	}
	if f != (Filter{}) && f != (Filter{Kind: notes.KindDependency}) {
		p.Dependencies = nil
	}
	return nil
}

// termNamed returns the name that the notes have for what a user typed.
func termNamed(facet *catalog.Facet, slug, typed string, also ...string) (string, error) {
	if typed == "" {
		return "", nil
	}
	if term := facet.Term(typed); term != nil {
		return term.Name, nil
	}
	names := slices.Clone(also)
	for _, term := range facet.Terms {
		names = append(names, term.Name)
	}
	if at := slices.IndexFunc(names, func(name string) bool { return urls.Slug(name) == slug }); at >= 0 {
		return names[at], nil
	}
	problem := unknownFilter.At("", 0, "no note has the %s %q", facet.Slug, typed)
	if nearest := suggest.Nearest(typed, names); nearest != "" {
		return "", problem.WithFix("Did you mean %s?", nearest)
	}
	return "", problem.WithFix("Leave out --%s, or give one that 'annals export' shows.", facet.Slug)
}

// passes lets a recorded stage through every filter but that of the kind, like an advisory.
func (f Filter) passes(e *Entry, index *catalog.Index) bool {
	has := func(names []string, wanted string) bool {
		return wanted == "" || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, wanted) })
	}
	isAbout := func(note *catalog.Entry) bool {
		return f.Component == "" || slices.Contains(index.ComponentsOf(note), index.Components.Term(f.Component))
	}
	return has(e.Kinds(), f.Kind) && (e.Recorded != nil || has(e.SIGs(), f.SIG) && slices.ContainsFunc(e.Notes(), isAbout))
}

func (p *Plan) keep(holds func(*Entry) bool) {
	for _, list := range []*[]*Entry{&p.Gained, &p.Lost, &p.Unknown, &p.Bypassed, &p.Confirmed} {
		*list = slices.DeleteFunc(*list, func(e *Entry) bool { return !holds(e) })
	}
}
