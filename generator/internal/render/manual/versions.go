package manual

import (
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// maxChoices bounds the switcher, which every page repeats. From its last entry a reader can go further.
const maxChoices = 40

func (s *Set) docVersions(m *manual, doc *docs.Page) *view.DocVersions {
	versions := &view.DocVersions{Name: s.manualName(m), Banner: s.versionBanner(m, doc), Changed: s.lastChange(m, doc)}
	first := max(0, min(m.age-maxChoices/2, len(s.timeline)-maxChoices))
	for age, other := range s.timeline {
		isNear := age >= first && age < first+maxChoices
		if len(other.ListedPages()) == 0 || !isNear && other != s.plain() {
			continue
		}
		choice := view.VersionChoice{Text: s.manualName(other), Current: age == m.age}
		target := other.same(doc)
		if target == nil || target.Unlisted && !doc.Unlisted {
			target = other.nearest(doc)
			choice.Remark = s.Words.Text("docs_not_there", "Title", target.Label)
		}
		choice.URL = s.Base.Link(other.prefix + target.Path)
		versions.Choices = append(versions.Choices, choice)
	}
	return versions
}

// currentOf returns the page at the plain paths that one of another version stands for, or nil.
func (s *Set) currentOf(m *manual, doc *docs.Page) *docs.Page {
	if m.prefix == urls.Home {
		return nil
	}
	return s.plain().same(doc)
}

func (s *Set) versionBanner(m *manual, doc *docs.Page) view.Banner {
	current := s.plain()
	if m.age == current.age {
		return view.Banner{}
	}
	banner := view.Banner{Class: "warning", Text: s.Words.Text("banner_docs_old", "Version", m.Series)}
	if m.Series == "" {
		banner.Text = s.Words.Text("banner_docs_next")
	} else if m.Latest {
		banner = view.Banner{Class: "info", Text: s.Words.Text("banner_docs_latest", "Version", m.Series)}
	}
	if same := current.same(doc); same != nil {
		banner.Link = s.docLink(current, s.Words.Text("go_current"), same)
	} else if nearest := current.nearest(doc); nearest != nil {
		banner.Text += " " + s.Words.Text("banner_docs_gone")
		banner.Link = s.docLink(current, s.Words.Text("go_to_page", "Title", nearest.Label), nearest)
	}
	return banner
}

// lastChange goes back through the versions as long as they have the same file.
func (s *Set) lastChange(m *manual, doc *docs.Page) view.Link {
	if doc.File == "" {
		return view.Link{}
	}
	since := s.timeline[m.age]
	for _, older := range s.timeline[m.age+1:] {
		before := older.same(doc)
		if before != nil && before.Sum == doc.Sum {
			since = older
			continue
		}
		key := "docs_changed"
		if before == nil || before.File == "" {
			key = "docs_added"
		}
		if since.Series == "" {
			key += "_unreleased"
		} else if !since.Follows {
			key += "_between"
		}
		return s.seriesNote(since, s.Words.Text(key, "Version", since.Series, "Before", older.Series))
	}
	return s.seriesNote(since, s.Words.Text("docs_changed_earlier", "Version", since.Series))
}

// seriesNote leads to the releases of a manual's series, if the notes have them.
func (s *Set) seriesNote(m *manual, text string) view.Link {
	if product := s.Versions.Product; product != nil {
		if i := slices.IndexFunc(product.Series, func(s *catalog.Series) bool { return s.Name == m.Series }); i >= 0 {
			return s.Link(text, product.Series[i].Path())
		}
	}
	return view.Link{Text: text}
}

// SeriesURL leads to the docs of a series. It is empty if the site does not have them.
func (s *Set) SeriesURL(series *catalog.Series) string {
	if m := s.manualOf(series); m != nil {
		return s.Base.Link(m.prefix + m.front().Path)
	}
	return ""
}

// Changes lists the pages that an upgrade adds, changes and removes. It is nil unless the site has both manuals.
func (s *Set) Changes(from, to *catalog.Release) *view.DocChanges {
	before, after := s.manualOf(from.Series), s.manualOf(to.Series)
	if before == nil || after == nil {
		return nil
	}
	written := func(m *manual, doc *docs.Page) *docs.Page {
		if same := m.same(doc); same != nil && same.File != "" && !same.Unlisted {
			return same
		}
		return nil
	}
	links := map[string][]view.Link{}
	for _, doc := range after.ListedPages() {
		if old := written(before, doc); doc.File != "" && old == nil {
			links["added"] = append(links["added"], s.docLink(after, doc.Label, doc))
		} else if doc.File != "" && old.Sum != doc.Sum {
			links["changed"] = append(links["changed"], s.docLink(after, doc.Label, doc))
		}
	}
	for _, doc := range before.ListedPages() {
		if doc.File != "" && written(after, doc) == nil {
			links["removed"] = append(links["removed"], s.docLink(before, doc.Label, doc))
		}
	}
	changes := &view.DocChanges{Title: s.Words.Text("docs_between", "From", before.Series, "To", after.Series)}
	for _, key := range []string{"added", "changed", "removed"} {
		if len(links[key]) > 0 {
			changes.Groups = append(changes.Groups, view.LinkGroup{Title: s.Words.Text("pages_" + key), Links: links[key]})
		}
	}
	return changes
}

// manualData is beside the upgrade page, whose script compares any two manuals by it as Changes does.
func manualData(product *catalog.Product, series string) urls.Path {
	return urls.Upgrade(product.Slug) + urls.Path("manual-"+urls.Slug(series)+".js")
}

func (s *Set) planManualData(plan *planner.Plan) {
	for _, m := range s.timeline[1:] {
		plan.AddFile(manualData(s.Versions.Product, m.Series), func() ([]byte, error) {
			type page struct {
				Title string   `json:"title"`
				Sum   string   `json:"sum"`
				Paths []string `json:"paths"`
			}
			pages := []page{}
			for _, doc := range m.ListedPages() {
				if doc.File == "" {
					continue
				}
				paths := []string{doc.Path.Escaped()}
				for _, alias := range doc.Aliases {
					paths = append(paths, alias.Escaped())
				}
				pages = append(pages, page{doc.Label, hex.EncodeToString(doc.Sum[:8]), paths})
			}
			return planner.ScriptData(map[string]any{"prefix": m.prefix.Escaped(), "pages": pages})
		})
	}
}

// UpgradeJSON gives the script of the upgrade page the series and the data of each release that has a manual. It is empty unless
// there are two to compare.
func (s *Set) UpgradeJSON(product *catalog.Product) string {
	type manual struct {
		Series   string   `json:"series"`
		Data     string   `json:"data"`
		Releases []string `json:"releases"`
	}
	var manuals []manual
	for _, series := range product.Series {
		if s.manualOf(series) != nil {
			m := manual{Series: series.Name, Data: manualData(product, series.Name).Escaped()}
			for _, release := range series.Releases {
				m.Releases = append(m.Releases, release.Version)
			}
			manuals = append(manuals, m)
		}
	}
	if len(manuals) < 2 {
		return ""
	}
	data, _ := json.Marshal(manuals) // it holds only text
	return string(data)
}
