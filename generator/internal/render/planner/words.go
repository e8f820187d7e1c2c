package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// StageDetail is as in "for CronJob; use batch/v1" and "on by default".
func (s *Site) StageDetail(m subject.Milestone) string {
	var parts []string
	if len(m.Scopes) > 0 {
		parts = append(parts, s.Words.Text("stage_for", "Scopes", strings.Join(m.Scopes, ", ")))
	}
	switch record := m.Record; {
	case m.NamedAgain != nil:
		parts = append(parts, s.Words.Text("stage_named_again", "Version", m.NamedAgain.Version))
	case record == nil:
	case record.Locked:
		parts = append(parts, s.Words.Text("stage_locked_"+record.Default))
	case record.Default != "":
		parts = append(parts, s.Words.Text("stage_default_"+record.Default))
	case record.Replacement != "":
		parts = append(parts, s.Words.Text("stage_use", "Name", record.Replacement))
	}
	return strings.Join(parts, "; ")
}

// ScopedStage names the programs or kinds where the subject has others, for which the stage does not hold.
func (s *Site) ScopedStage(of *subject.Subject, stage string, scopes []string) string {
	text := s.Words.Text("stage_" + stage)
	if text == "" || !IsPartial(of, scopes) {
		return text
	}
	return text + " " + s.Words.Text("stage_for", "Scopes", strings.Join(scopes, ", "))
}

// IsPartial reports whether scopes are some, but not all, of a subject's programs or kinds.
func IsPartial(of *subject.Subject, scopes []string) bool {
	return len(scopes) > 0 && len(scopes) < len(of.Scopes)
}

// SortSlugs are those of every type of subject that the site could have.
func (s *Site) SortSlugs() []string {
	slugs := slices.Clone(subject.BuiltIn)
	for _, sort := range s.Catalog.Config.Subjects {
		if slug := urls.Slug(sort.Name); slug != subject.API {
			slugs = append(slugs, slug)
		}
	}
	return slugs
}

// SortTitle is the title of the index of one type of subject.
func (s *Site) SortTitle(sort *subject.Sort) string {
	return cmp.Or(sort.Title, s.IndexTitle(sort.Slug), kinds.Capitalize(sort.Slug))
}

// TermName is a term as a list shows it.
func (s *Site) TermName(term *catalog.Term) string {
	switch term.Facet {
	case s.Index.SIGs:
		return kinds.SIGName(term.Name)
	case s.Index.Kinds:
		return cmp.Or(s.Words.Text("kind_"+term.Name), kinds.Capitalize(strings.ReplaceAll(term.Name, "-", " ")))
	case s.Index.Authors:
		return "@" + term.Name
	}
	return term.Name
}

// TermTitle is the title of a term's page.
func (s *Site) TermTitle(term *catalog.Term) string {
	if term.Facet == s.Index.SIGs {
		return s.Words.Text("sig_named", "Name", s.TermName(term))
	}
	return s.TermName(term)
}

// IndexTitle is the title of the index in the folder slug.
func (s *Site) IndexTitle(slug string) string { return s.Words.Text("index_" + slug) }

// VersionText names a release on a page of its own product: by its version, or a post by its title.
func (s *Site) VersionText(r *catalog.Release) string {
	if r.Version == notes.Unreleased {
		return s.Words.Text("unreleased")
	}
	if r.IsPost() {
		return r.Title
	}
	return r.Version
}

// ReleaseText names a release on any page.
func (s *Site) ReleaseText(r *catalog.Release) string { return WithProduct(r.Owner, s.VersionText(r)) }

// WithProduct puts a product's name, if it has one, before a text.
func WithProduct(product *catalog.Product, text string) string {
	if product.Name == "" {
		return text
	}
	return product.Name + " " + text
}

// ReleaseLink is empty for nil.
func (s *Site) ReleaseLink(r *catalog.Release) view.Link {
	if r == nil {
		return view.Link{}
	}
	link, found := s.links.Load(r)
	if !found {
		link = s.Link(s.ReleaseText(r), r.Path())
		s.links.Store(r, link)
	}
	return link.(view.Link)
}

// NoteLink leads to a note in its release, and is named for that release.
func (s *Site) NoteLink(e *catalog.Entry) view.Link {
	link := s.ReleaseLink(e.Release)
	link.URL += "#" + e.ID
	return link
}

// Date spells out a day or a month.
func (s *Site) Date(iso string) view.Date {
	parts := strings.Split(iso, "-")
	if len(parts) < 2 {
		return view.Date{ISO: iso, Text: iso}
	}
	month := parts[1]
	if number, _ := strconv.Atoi(month); number >= 1 {
		if names := strings.Split(s.Words.Text("months"), ","); number <= len(names) {
			month = names[number-1]
		}
	}
	if len(parts) == 2 {
		return view.Date{ISO: iso, Text: s.Words.Text("date_month", "Year", parts[0], "Month", month, "MonthNumber", parts[1])}
	}
	return view.Date{ISO: iso, Text: s.Words.Text("date_day", "Year", parts[0], "Month", month, "Day", strings.TrimPrefix(parts[2], "0"))}
}

// ReleaseRow is a release as a list shows it.
func (s *Site) ReleaseRow(r *catalog.Release) view.ReleaseRow {
	row := view.ReleaseRow{
		Text: s.VersionText(r), URL: s.Base.Link(r.Path()), Title: r.Title, Date: s.Date(r.Date),
		Opens: r.Series != nil && !r.Prerelease && !r.Parsed.IsPatch(),
	}
	if r.IsPost() {
		return view.ReleaseRow{Text: row.Text, URL: row.URL, Date: row.Date}
	}
	if announcement := s.Announcement(r); announcement != nil {
		row.Title = announcement.Title
	}
	if len(r.Entries) > 0 {
		row.Size = s.Words.Count("notes", len(r.Entries))
	}
	for _, status := range []struct {
		class string
		holds bool
	}{
		{"latest", r == r.Owner.Latest && s.Snapshot == nil},
		{"prerelease", r.Prerelease},
		{"upcoming", r.Upcoming && r.Series != nil},
		{"yanked", r.Yanked},
		{"security", r.FixesSecurity()},
	} {
		if status.holds {
			row.Badges = append(row.Badges, view.Badge{Text: s.Words.Text("badge_" + status.class), Class: status.class})
		}
	}
	return row
}

// Support describes the end of life that a release states.
func (s *Site) Support(r *catalog.Release) view.Support {
	ended := r.PastEndOfLife(s.Today)
	if r.EndOfLife == "" && ended {
		return view.Support{Text: s.Words.Text("end_of_life"), Ended: true}
	} else if r.EndOfLife == "" {
		return view.Support{}
	}
	date := s.Date(r.EndOfLife).Text
	after := s.Words.Text("support_ended", "Date", date)
	if ended {
		return view.Support{Text: after, EndOfLife: r.EndOfLife, Ended: true}
	}
	return view.Support{Text: s.Words.Text("supported_until", "Date", date), TextAfter: after, EndOfLife: r.EndOfLife}
}

// Newest returns the latest stable release of a series or a product, or else the highest that is out.
func Newest(latest *catalog.Release, releases []*catalog.Release) *catalog.Release {
	if latest != nil {
		return latest
	}
	return releases[max(0, slices.IndexFunc(releases, func(r *catalog.Release) bool { return r.Series != nil && !r.Upcoming }))]
}
