package manual

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/planner"
)

// Check warns about the working tree. Of the tags, which nobody can fix, it notes only what a reader would miss.
func (s *Set) Check() diag.List {
	working := s.working()
	found := slices.Concat(s.Versions.Diagnostics, working.Diagnostics, s.checkOmissions(), s.checkBuiltLinks())
	if working.Tag == "" {
		found = append(found, s.checkDocLinks(s.plain(), working.Home)...)
		found = slices.Concat(found, s.checkRedirects(working), s.checkAnnouncements())
		for _, doc := range working.Pages {
			if doc.RepeatsNotes {
				found = append(found, s.checkRepeated(working, doc)...)
				continue // the links of notes are checked as such
			}
			found = append(found, s.checkDocLinks(working, doc)...)
			found = append(found, s.checkAliases(working, doc)...)
		}
	}
	reported := map[*docs.Text]bool{}
	for _, m := range s.manuals {
		for _, doc := range m.Pages {
			if fault := doc.Fault(); fault != nil && !reported[doc.Text] {
				reported[doc.Text] = true
				found = append(found, ShownAsText(m.Where(doc.File), *fault))
			}
			if m.Tag != "" && !doc.RepeatsNotes && !s.publishes(m, doc) {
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
	fix := "Name a file below content/, a path of the site such as /releases/, or a full URL."
	if doc.IsForeign() {
		fix = "Name a file of the docs, a path of the site such as /releases/, or a full URL."
	}
	for _, link := range doc.Outline().Links {
		problem := "leads nowhere, so only its text is shown"
		switch target := s.follow(m, doc, link); {
		case target.url != "" && target.lacksHeading:
			problem = "names a heading that the page does not have, so it leads to its top"
		case target.url != "" || link.Ref || strings.Contains(link.Destination, "{{"): // refs and macros are reported as such
			continue
		case link.End > 0:
			problem = "leads nowhere"
		}
		found = append(found, planner.BrokenLink.At(doc.File, link.Line, "the link to %q %s", link.Destination, problem).WithFix("%s", fix))
	}
	return found
}

// checkOmissions reports each kind once, where it first stands.
func (s *Set) checkOmissions() (found diag.List) {
	reported := map[prose.Kind]bool{}
	for _, m := range s.timeline {
		first, counts := map[prose.Kind]diag.Diagnostic{}, map[prose.Kind]int{}
		for _, doc := range m.Pages {
			if !doc.IsForeign() || doc.RepeatsNotes {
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
			if !reported[kind] {
				reported[kind], found = true, append(found, report)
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
	report := docs.Unsupported.At(doc.File, omission.Line, message, omission.Kind, omission.Text).WithFix("%s", fixFor(omission.Kind))
	if omission.Kind == prose.Include && m.NeedsEverySnippet {
		report.Severity = diag.Error
	}
	return report
}

func fixFor(kind prose.Kind) string {
	if kind == prose.Include {
		return "With pymdownx.snippets, name a file of the project that git does not ignore. For other includes, " +
			strings.ToLower(docs.UseBuilt[:1]) + docs.UseBuilt[1:]
	}
	return docs.UseBuilt
}

// Collisions reports the hand-written pages that lie where annals writes its own.
func (s *Set) Collisions() error {
	var found diag.List
	for _, doc := range s.working().Pages {
		page := s.Generated(doc.Path)
		if page == nil || s.working().Tag != "" || doc.Path == urls.Home || s.repeatsReleases(s.working(), doc) {
			continue
		}
		file := cmp.Or(doc.File, filepath.Join(s.Catalog.Config.Dir, "content", string(doc.Path)))
		fix := fmt.Sprintf("Rename or move it. To change how that page looks, override layouts/annals/%s.html.", page.Layout)
		if doc.IsForeign() {
			fix = `Rename it, leave it out with exclude under [docs], or give the manual another path there, such as "/docs/".`
		}
		found = append(found, planner.TakenPath.At(file, 0, "this would replace /%s, which annals makes", doc.Path).WithFix("%s", fix))
	}
	return found.Err()
}
