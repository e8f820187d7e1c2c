package tree

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
)

// origin is where a text comes from, which decides where its links lead.
type origin struct {
	file string
	// release is nil for a preface.
	release    *catalog.Release
	repository forge.Repository
}

func originOf(r *catalog.Release, file string) origin {
	return origin{cmp.Or(file, r.Source.File), r, forge.Of(r.Release)}
}

// linker links the references in a text, and its mentions of the given subjects.
func (t *Tree) linker(from origin, subjects []*subject.Subject) markup.Linker {
	var made []string
	return markup.Linker{
		Resolve: func(destination string, image bool) string {
			if slices.Contains(made, destination) {
				return destination
			}
			return t.resolve(from, destination, image)
		},
		Find: func(text string, code bool) []markup.Span {
			spans := t.findSpans(from, subjects, text, code)
			for _, span := range spans {
				made = append(made, span.URL)
			}
			return spans
		},
	}
}

func (t *Tree) findSpans(from origin, subjects []*subject.Subject, text string, code bool) []markup.Span {
	var spans []markup.Span
	if len(subjects) > 0 {
		for _, mention := range subject.Mentions(text, subjects) {
			spans = append(spans, markup.Span{Start: mention.Start, End: mention.End, URL: t.Base.Link(mention.Subject.Path())})
		}
	}
	if code {
		return spans
	}
	for _, reference := range markup.References(text) {
		if address := t.referenceURL(from.repository, reference); address != "" {
			spans = append(spans, markup.Span{Start: reference.Start, End: reference.End, URL: address})
		}
	}
	slices.SortStableFunc(spans, func(a, b markup.Span) int { return a.Start - b.Start })
	end := 0
	return slices.DeleteFunc(spans, func(span markup.Span) bool {
		if span.Start < end {
			return true
		}
		end = span.End
		return false
	})
}

// referenceURL prefers the site's own page to the one upstream.
func (t *Tree) referenceURL(repository forge.Repository, reference markup.Reference) string {
	switch reference.Type {
	case markup.Commit:
		return repository.Commit(reference.ID)
	case markup.Handle:
		if author := t.index.Authors.Term(reference.ID); author != nil {
			return t.Base.Link(author.Path())
		}
		return repository.User(reference.ID)
	case markup.Ticket:
		name := reference.Scope + "-" + reference.ID
		if ticket := t.index.Tickets.Term(name); ticket != nil {
			return t.Base.Link(ticket.Path())
		}
		return t.trackerURL(name)
	}
	repository = repository.Sibling(reference.Scope)
	if repository.NumbersApart() == (reference.Type == markup.MergeRequest) {
		number, _ := strconv.Atoi(reference.ID)
		if pr := t.index.PullRequest(repository.Address, number); pr != nil {
			return t.Base.Link(pr.Path())
		}
	}
	switch {
	case reference.Type == markup.Number:
		return cmp.Or(t.issueURL(repository, reference.ID), repository.Numbered(reference.ID))
	case repository.NumbersApart():
		return repository.PullRequest(reference.ID)
	}
	return ""
}

func (t *Tree) trackerURL(ticket string) string {
	for _, tracker := range t.Catalog.Config.Trackers {
		if address, _ := tracker.Address(ticket); address != "" {
			return address
		}
	}
	return ""
}
