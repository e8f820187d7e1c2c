package site

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"sync"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/render/manual"
	"github.com/annals/annals/generator/internal/render/planner"
)

// renderGroup is render, but for the pages of a tag. One of those that Hugo fails on is shown as it was typed.
func (s *Site) renderGroup(ctx context.Context, pages []planner.Page, emit Emit) error {
	if !pages[0].IsOld() {
		return s.render(ctx, pages, emit)
	}
	rendered, err := s.renderToMemory(ctx, pages)
	faults := make([]*diag.Diagnostic, len(pages))
	if err != nil {
		pages = slices.Clone(pages)
		for i, page := range pages {
			if _, err := s.renderToMemory(ctx, s.withCompanions(page)); err != nil && ctx.Err() == nil {
				fault := diag.First(err)
				if fault.File != page.Doc.File {
					fault.Line = 0
				}
				fault = manual.ShownAsText(page.Written.Source, fault)
				pages[i], faults[i] = page.Written.AsTyped(), &fault
			}
		}
		if ctx.Err() != nil {
			return ctx.Err() // another job has failed, and these pages have not all been tried
		}
		// What fails now is the fault of today's templates.
		if rendered, err = s.renderToMemory(ctx, pages); err != nil {
			return err
		}
	}
	for i, page := range pages {
		if page.IsOld() || faults[i] != nil { // and not a stand-in among the companions of another
			s.oldFaults.Store(page.Path, faults[i])
		}
		if err := emit(page.Path.File(), rendered[page.Path.File()]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Site) renderToMemory(ctx context.Context, pages []planner.Page) (map[string][]byte, error) {
	var mutex sync.Mutex
	rendered := map[string][]byte{}
	err := s.render(ctx, pages, func(name string, data []byte) error {
		mutex.Lock()
		defer mutex.Unlock()
		rendered[name] = bytes.Clone(data)
		return nil
	})
	return rendered, err
}

// checkOldPages returns a line for each text of a tag that Hugo cannot render. It tries those that it has not yet.
func (s *Site) checkOldPages() (found diag.List) {
	reported := map[any]bool{}
	for _, group := range groups(slices.DeleteFunc(s.tree.WrittenPages(), func(p planner.Page) bool { return !p.IsOld() })) {
		isUntried := func(p planner.Page) bool { _, tried := s.oldFaults.Load(p.Path); return !tried }
		if slices.ContainsFunc(group, isUntried) {
			_ = s.renderGroup(context.Background(), group, discard) // Build and Check report what fails even so
		}
		for _, page := range group {
			stored, _ := s.oldFaults.Load(page.Path)
			if fault, _ := stored.(*diag.Diagnostic); fault != nil && !reported[page.Doc.Text] {
				reported[page.Doc.Text], found = true, append(found, *fault)
			}
		}
	}
	return found
}

func discard(string, []byte) error { return nil }

var (
	// looksUpPages matches what a template may use to learn of other pages.
	looksUpPages = regexp.MustCompile(`\b(?:(?i:ref|relref)|GetPage|\w*Pages)\b`)
	unresolved   = regexp.MustCompile(`\{\{[<%]\s*(?:rel)?ref\s`)
)

// withCompanions returns a page, and the others of its version if Hugo may look for them. annals resolves the usual refs
// itself, so that it seldom does.
func (s *Site) withCompanions(page planner.Page) []planner.Page {
	if !page.NeedsHugo() {
		return []planner.Page{page}
	}
	_, text, _ := contentFile(page) // rendering reports what is wrong with it
	if !unresolved.Match(text) && !s.tree.Theme.OwnTemplatesMatch(looksUpPages) {
		return []planner.Page{page}
	}
	pages := []planner.Page{page}
	for _, other := range s.tree.WrittenPages() {
		if other.NeedsHugo() && other.Written.Prefix == page.Written.Prefix && other.Path != page.Path {
			if other.IsOld() {
				other = other.Written.AsTyped() // its fault is not this page's
			}
			pages = append(pages, other)
		}
	}
	return pages
}
