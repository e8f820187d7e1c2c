package manual

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/planner"
)

var unsupported = diag.Define("docs-unsupported", diag.Warning)

// Check warns about the working tree. Of the tags, which nobody can fix, it notes only what a reader would miss.
func (s *Set) Check() diag.List {
	working := s.working()
	found := slices.Concat(s.Versions.Diagnostics, working.Diagnostics, s.checkOmissions())
	if working.Tag == "" {
		found = append(found, s.checkDocLinks(s.plain(), working.Home)...)
		for _, doc := range working.Pages {
			found = append(found, s.checkDocLinks(working, doc)...)
			found = append(found, s.checkAliases(working, doc)...)
		}
	}
	told := map[*docs.Text]bool{}
	for _, m := range s.manuals {
		for _, doc := range m.Pages {
			if fault := doc.Fault(); fault != nil && !told[doc.Text] {
				told[doc.Text] = true
				found = append(found, ShownAsText(m.Where(doc.File), *fault))
			}
			if m.Tag != "" && !s.publishes(m, doc) {
				found = append(found, m.Lost(doc.File, 0, fmt.Sprintf("this is left out, since the site has /%s", m.prefix+doc.Path)))
			}
		}
	}
	leftOut := publishable.Report(slices.Concat(s.Theme.LeftOut, working.LeftOut))
	return slices.Concat(found, leftOut, s.checkConfiguredLinks())
}

// ShownAsText is the one line about a page of a tag that has a fault.
func ShownAsText(file string, fault diag.Diagnostic) diag.Diagnostic {
	return docs.OldFault.At(file, fault.Line, "this page is shown as text: %s", fault.Message)
}

func (s *Set) checkDocLinks(m *manual, doc *docs.Page) (found diag.List) {
	fix := "Name a file below content/, a path of the site such as /releases/, or a full address."
	if doc.IsForeign() {
		fix = "Name a file of the docs, a path of the site such as /releases/, or a full address."
	}
	for _, link := range doc.Outline().Links {
		problem := "leads nowhere, so only its text is shown"
		switch target := s.follow(m, doc, link); {
		case target.address != "" && target.lacksHeading:
			problem = "names a heading that the page does not have, so it leads to its top"
		case target.address != "" || link.Ref || strings.Contains(link.Destination, "{{"): // refs and macros are reported as such
			continue
		case link.End > 0:
			problem = "leads nowhere"
		}
		found = append(found, planner.BrokenLink.At(doc.File, link.Line, "the link to %q %s", link.Destination, problem).WithFix("%s", fix))
	}
	return found
}

func (s *Set) checkAliases(m *manual, doc *docs.Page) (found diag.List) {
	for _, alias := range doc.Aliases {
		if !s.canRedirect(m, alias) || m.likenesses().byAlias[alias] != doc {
			found = append(found, planner.BrokenLink.At(doc.File, 0, "the alias /%s is left out, since the site has that path", alias).
				WithFix("Take it off the list."))
		}
	}
	return found
}

// checkOmissions reports each kind once, where it first stands.
func (s *Set) checkOmissions() (found diag.List) {
	told := map[prose.Kind]bool{}
	for _, m := range s.timeline {
		first, counts := map[prose.Kind]diag.Diagnostic{}, map[prose.Kind]int{}
		for _, doc := range m.Pages {
			if !doc.IsForeign() {
				continue
			}
			for _, omission := range doc.Document().Omissions {
				if counts[omission.Kind]++; counts[omission.Kind] == 1 {
					first[omission.Kind] = omitted(m, doc, omission)
				}
			}
		}
		for kind, report := range first {
			if more := counts[kind] - 1; more > 0 {
				report.Message += fmt.Sprintf(", and %d more", more)
			}
			if !told[kind] {
				told[kind], found = true, append(found, report)
			}
		}
	}
	return found
}

func omitted(m *manual, doc *docs.Page, omission prose.Omission) diag.Diagnostic {
	const message = "annals cannot show %s: %s"
	if m.Tag != "" {
		return docs.OldFault.At(m.Where(doc.File), omission.Line, message, omission.Kind, omission.Text)
	}
	return unsupported.At(doc.File, omission.Line, message, omission.Kind, omission.Text).
		WithFix("Write Markdown in their place, or switch this warning off under [check].")
}

// Collisions reports the hand-written pages that lie where annals writes its own.
func (s *Set) Collisions() error {
	var found diag.List
	for _, doc := range s.working().Pages {
		if page := s.Generated(doc.Path); page != nil && s.working().Tag == "" {
			file := cmp.Or(doc.File, filepath.Join(s.Catalog.Config.Dir, "content", string(doc.Path)))
			found = append(found, planner.TakenPath.At(file, 0, "this would replace /%s, which annals makes", doc.Path).
				WithFix("Rename or move it. To change how that page looks, override layouts/annals/%s.html.", page.Layout))
		}
	}
	return found.Err()
}
