package tree

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
)

var unsupported = diag.Define("docs-unsupported", diag.Warning)

// findings holds what comes to light only while files are made.
type findings struct {
	mutex sync.Mutex
	// lost are the files of tags that cannot be read, and stranded the links of a snapshot that need the live site.
	lost     diag.List
	stranded map[string]bool
}

func (t *Tree) noteLost(m *manual, file string, cause error) {
	t.findings.mutex.Lock()
	defer t.findings.mutex.Unlock()
	t.findings.lost = append(t.findings.lost, docs.OldFault.At(m.Where(file), 0, "this is published empty: %s", diag.First(cause).Message))
}

// leaveSnapshot returns the full address for a link that leads out of a snapshot, or "" if the live site's is not known.
func (t *Tree) leaveSnapshot(destination, live string) string {
	if origin := t.Live.Base.Origin; origin != "" {
		return origin + live
	}
	t.findings.mutex.Lock()
	defer t.findings.mutex.Unlock()
	t.findings.stranded[destination] = true
	return ""
}

// Stranded returns the links that the pages so far show as text, since they lead to a live site without an address.
func (t *Tree) Stranded() []string {
	t.findings.mutex.Lock()
	defer t.findings.mutex.Unlock()
	return slices.Sorted(maps.Keys(t.findings.stranded))
}

// checkManuals warns about the working tree. Of the tags, which nobody can mend, it notes only what a reader would miss.
func (t *Tree) checkManuals() diag.List {
	working := t.working()
	found := slices.Concat(t.Versions.Diagnostics, working.Diagnostics, t.checkOmissions())
	if working.Tag == "" {
		found = append(found, t.checkDocLinks(t.plain(), working.Home)...)
		for _, doc := range working.Pages {
			found = append(found, t.checkDocLinks(working, doc)...)
			found = append(found, t.checkAliases(working, doc)...)
		}
	}
	told := map[*docs.Text]bool{}
	for _, m := range t.manuals {
		for _, doc := range m.Pages {
			if fault := doc.Fault(); fault != nil && !told[doc.Text] {
				told[doc.Text] = true
				found = append(found, ShownAsText(m.Where(doc.File), *fault))
			}
			if m.Tag != "" && !t.publishes(m, doc) {
				found = append(found, docs.OldFault.At(m.Where(doc.File), 0, "this is left out, since the site has /%s", m.prefix+doc.Path))
			}
		}
	}
	t.findings.mutex.Lock()
	defer t.findings.mutex.Unlock()
	return append(found, t.findings.lost...)
}

// ShownAsText is the one line about a page of a tag that has a fault.
func ShownAsText(file string, fault diag.Diagnostic) diag.Diagnostic {
	return docs.OldFault.At(file, fault.Line, "this page is shown as text: %s", fault.Message)
}

func (t *Tree) checkDocLinks(m *manual, doc *docs.Page) (found diag.List) {
	fix := "Name a file below content/, a path of the site such as /releases/, or a full address."
	if doc.IsForeign() {
		fix = "Name a file of the docs, a path of the site such as /releases/, or a full address."
	}
	for _, link := range doc.Outline().Links {
		problem := "leads nowhere, so only its text is shown"
		switch target := t.follow(m, doc, link); {
		case target.address != "" && target.lacksHeading:
			problem = "names a heading that the page does not have, so it leads to its top"
		case target.address != "" || link.Ref || strings.Contains(link.Destination, "{{"): // refs and macros are reported as such
			continue
		case link.End > 0:
			problem = "leads nowhere"
		}
		found = append(found, brokenLink.At(doc.File, link.Line, "the link to %q %s", link.Destination, problem).WithFix("%s", fix))
	}
	return found
}

func (t *Tree) checkAliases(m *manual, doc *docs.Page) (found diag.List) {
	for _, alias := range doc.Aliases {
		if !t.canRedirect(m, alias) || m.likenesses().byAlias[alias] != doc {
			found = append(found, brokenLink.At(doc.File, 0, "the alias /%s is left out, since the site has that path", alias).
				WithFix("Take it off the list."))
		}
	}
	return found
}

// checkOmissions reports each kind once, where it first stands.
func (t *Tree) checkOmissions() (found diag.List) {
	told := map[prose.Kind]bool{}
	for _, m := range t.timeline {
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
func (t *Tree) Collisions() error {
	var found diag.List
	for _, doc := range t.working().Pages {
		if page := t.generatedPage(doc.Path); page != nil && t.working().Tag == "" {
			file := cmp.Or(doc.File, filepath.Join(t.Catalog.Config.Dir, "content", string(doc.Path)))
			found = append(found, takenPath.At(file, 0, "this would replace /%s, which annals makes", doc.Path).
				WithFix("Rename or move it. To change how that page looks, override layouts/annals/%s.html.", page.Layout))
		}
	}
	return found.Err()
}

func (t *Tree) generatedPage(path urls.Path) *Page {
	page, _ := t.find(path.File(), func(p *part) bool { return !p.written })
	return page
}
