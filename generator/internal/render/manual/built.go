package manual

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/built"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// builtScript is the theme's bundle for the pages that another tool has made.
const builtScript = "built.js"

// builtData is what that script reads.
type builtData struct {
	Versions *view.DocVersions `json:",omitempty"`
	Notes    view.Link
	Search   string
}

func (s *Set) fillBuilt(page *view.Page, m *manual, doc *docs.Page) {
	data := builtData{Notes: s.notesLink(m), Search: m.site().Search}
	if s.hasVersions() {
		data.Versions = s.docVersions(m, doc)
	}
	additions := built.Additions{Script: s.Base.Link(s.Bundles[builtScript].Path), Canonical: page.Canonical}
	additions.Data, _ = json.Marshal(data) // it holds only text
	if current := s.currentOf(m, doc); current != nil {
		additions.Canonical = s.Base.Absolute(current.Path)
	}
	page.Title, page.Body = doc.Title, doc.Built.With(additions)
}

// notesLink leads to the releases of a manual's series, or else to all. It is empty for a site without notes.
func (s *Set) notesLink(m *manual) view.Link {
	text := s.Words.Text("docs_notes")
	if link := s.seriesNote(m, text); link.URL != "" {
		return link
	}
	switch products := s.Catalog.Products; len(products) {
	case 0:
		return view.Link{}
	case 1:
		return s.Link(text, urls.Releases(products[0].Slug))
	}
	return s.Link(text, s.NotesHome())
}

// planBuiltSupport plans the script, and in a snapshot the list by which a later site finds the manual.
func (s *Set) planBuiltSupport(plan *planner.Plan) {
	script := s.Bundles[builtScript]
	plan.AddFile(script.Path, func() ([]byte, error) { return script.Data, nil })
	if s.Snapshot != nil {
		plan.AddFile(docs.IndexName, s.plain().Index)
	}
}

// servedAt returns the path of the URL at which readers get a built manual. For that of a snapshot it is the one
// that the live site will give its series.
func (s *Set) servedAt(m *manual) string {
	if s.Snapshot == nil {
		return s.Base.Link(m.prefix + urls.Path(m.Folder()))
	}
	prefix := urls.Home
	if s.Catalog.Config.Docs.IsVersioned() && s.Snapshot.Series != nil {
		prefix = seriesPrefix(s.Snapshot.Series.Name)
	}
	return s.Live.Base.Link(prefix + urls.Path(m.Folder()))
}

// checkBuiltLinks reports, in one line for each manual, the links that show that it was built for another path.
func (s *Set) checkBuiltLinks() (found diag.List) {
	for _, m := range s.timeline {
		if m.Built == nil {
			continue
		}
		base, strays := s.servedAt(m), map[string]bool{}
		var first diag.Diagnostic
		for _, doc := range m.Pages {
			for _, link := range s.strayLinks(m, doc, base) {
				if len(strays) == 0 {
					first = docs.WrongBase.At(m.WhereBuilt(doc), 0, "the link to %q does not fit %s, where these docs are served", link, base)
				}
				strays[link] = true
			}
		}
		if len(strays) > 1 {
			first.Message += fmt.Sprintf(" (and %d more)", len(strays)-1)
		}
		if len(strays) > 0 {
			found = append(found, first.WithFix("Build them with the base %s.", base))
		}
	}
	return found
}

func (s *Set) strayLinks(m *manual, doc *docs.Page, base string) (strays []string) {
	if doc.Built == nil {
		return nil
	}
	top, _ := url.Parse(base) // it is an escaped path
	here := &url.URL{Path: top.Path + strings.TrimPrefix(doc.Name, m.Folder())}
	for _, link := range doc.Built.Links {
		if !strings.HasPrefix(link, "/") && !strings.HasPrefix(link, "../") {
			continue
		}
		parsed, err := url.Parse(link)
		if err != nil || parsed.Host != "" {
			continue
		}
		target := here.ResolveReference(parsed).Path
		name, isWithin := strings.CutPrefix(target+"/", top.Path)
		if isWithin && !m.hasOnlyDeeper(strings.TrimSuffix(name, "/")) || s.isSitePage(target) {
			continue
		}
		strays = append(strays, link)
	}
	return strays
}

// hasOnlyDeeper finds a file that a link names under a base that is too long, as /docs/app.js does /app.js.
func (m *manual) hasOnlyDeeper(name string) bool {
	has := func(name string) bool { return m.Built.Files[m.Folder()+name] != "" }
	for rest, isLonger := name, !has(name); isLonger; {
		if _, rest, isLonger = strings.Cut(rest, "/"); isLonger && has(rest) {
			return true
		}
	}
	return false
}

// isSitePage reports whether the path of a URL is that of a page of notes, of content/ or of a file of static/.
// A built manual may well link those.
func (s *Set) isSitePage(target string) bool {
	site := s.Site
	if s.Live != nil {
		site = s.Live
	}
	name, isWithin := strings.CutPrefix(target, site.Base.Root)
	page := urls.Path(strings.TrimPrefix(strings.TrimSuffix(name, "/")+"/", "/"))
	own := s.working().At(page)
	return isWithin && (site.Generated(page) != nil || s.Theme.Static[name] != "" || own != nil && !own.IsForeign())
}
