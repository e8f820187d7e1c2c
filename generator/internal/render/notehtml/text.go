package notehtml

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
)

// Origin is where a text comes from, which decides where its links lead.
type Origin struct {
	file string
	// release is nil for a preface.
	release    *catalog.Release
	repository forge.Repository
}

// OriginOf is the origin of a text of a release. An empty file means the release's own.
func OriginOf(r *catalog.Release, file string) Origin {
	return Origin{cmp.Or(file, r.Source.File), r, forge.Of(r.Release)}
}

// Linker links the references in a text, and its mentions of the given subjects.
func (w *Writer) Linker(from Origin, subjects []*subject.Subject) markup.Linker {
	var made []string
	return markup.Linker{
		Resolve: func(destination string, image bool) string {
			if slices.Contains(made, destination) {
				return destination
			}
			return w.Resolve(from, destination, image)
		},
		Find: func(text string, code bool) []markup.Span {
			spans := w.findSpans(from, subjects, text, code)
			for _, span := range spans {
				made = append(made, span.URL)
			}
			return spans
		},
	}
}

func (w *Writer) findSpans(from Origin, subjects []*subject.Subject, text string, code bool) []markup.Span {
	var spans []markup.Span
	if len(subjects) > 0 {
		for _, mention := range subject.Mentions(text, subjects) {
			spans = append(spans, markup.Span{Start: mention.Start, End: mention.End, URL: w.Base.Link(mention.Subject.Path())})
		}
	}
	if code {
		return spans
	}
	for _, reference := range markup.References(text) {
		if href := w.referenceURL(from.repository, reference); href != "" {
			spans = append(spans, markup.Span{Start: reference.Start, End: reference.End, URL: href})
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
func (w *Writer) referenceURL(repository forge.Repository, reference markup.Reference) string {
	switch reference.Type {
	case markup.Commit:
		return repository.Commit(reference.ID)
	case markup.Handle:
		if author := w.Index.Authors.Term(reference.ID); author != nil {
			return w.Base.Link(author.Path())
		}
		return repository.User(reference.ID)
	case markup.Ticket:
		name := reference.Scope + "-" + reference.ID
		if ticket := w.Index.Tickets.Term(name); ticket != nil {
			return w.Base.Link(ticket.Path())
		}
		return w.TrackerURL(name)
	}
	repository = repository.Sibling(reference.Scope)
	if repository.NumbersApart() == (reference.Type == markup.MergeRequest) {
		number, _ := strconv.Atoi(reference.ID)
		if pr := w.Index.PullRequest(repository.URL, number); pr != nil {
			return w.Base.Link(pr.Path())
		}
	}
	switch {
	case reference.Type == markup.Number:
		return cmp.Or(w.IssueURL(repository, reference.ID), repository.Numbered(reference.ID))
	case repository.NumbersApart():
		return repository.PullRequest(reference.ID)
	}
	return ""
}

// PrefaceOrigin is the origin of a text that comes before the releases of a product.
func PrefaceOrigin(product *catalog.Product, file string) Origin {
	return Origin{file: file, repository: forge.Of(product.Releases[0].Release)}
}
