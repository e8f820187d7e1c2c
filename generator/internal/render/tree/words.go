package tree

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// termName is a term as it stands in a list.
func (t *Tree) termName(term *catalog.Term) string {
	switch term.Facet {
	case t.index.SIGs:
		return kinds.SIGName(term.Name)
	case t.index.Kinds:
		return cmp.Or(t.words.Text("kind_"+term.Name), kinds.Capitalize(strings.ReplaceAll(term.Name, "-", " ")))
	case t.index.Authors:
		return "@" + term.Name
	}
	return term.Name
}

// termTitle is a term as it stands alone.
func (t *Tree) termTitle(term *catalog.Term) string {
	if term.Facet == t.index.SIGs {
		return t.words.Text("sig_named", "Name", t.termName(term))
	}
	return t.termName(term)
}

func (t *Tree) indexTitle(slug string) string { return t.words.Text("index_" + slug) }

// versionText is a release's version for a page that belongs to its product.
func (t *Tree) versionText(r *catalog.Release) string {
	if r.Version == notes.Unreleased {
		return t.words.Text("unreleased")
	}
	return r.Version
}

// releaseText names a release on any page.
func (t *Tree) releaseText(r *catalog.Release) string { return withProduct(r.Owner, t.versionText(r)) }

func withProduct(product *catalog.Product, text string) string {
	if product.Name == "" {
		return text
	}
	return product.Name + " " + text
}

// releaseLink is empty for nil.
func (t *Tree) releaseLink(r *catalog.Release) view.Link {
	if r == nil {
		return view.Link{}
	}
	return t.link(t.releaseText(r), r.Path())
}

// noteLink leads to a note in its release, and is named for that release.
func (t *Tree) noteLink(e *catalog.Entry) view.Link {
	link := t.releaseLink(e.Release)
	link.URL += "#" + e.ID
	return link
}

// date spells out a day or a month.
func (t *Tree) date(iso string) view.Date {
	parts := strings.Split(iso, "-")
	if len(parts) < 2 {
		return view.Date{ISO: iso, Text: iso}
	}
	month := parts[1]
	if number, _ := strconv.Atoi(month); number >= 1 {
		if names := strings.Split(t.words.Text("months"), ","); number <= len(names) {
			month = names[number-1]
		}
	}
	if len(parts) == 2 {
		return view.Date{ISO: iso, Text: t.words.Text("date_month", "Year", parts[0], "Month", month, "MonthNumber", parts[1])}
	}
	return view.Date{ISO: iso, Text: t.words.Text("date_day", "Year", parts[0], "Month", month, "Day", strings.TrimPrefix(parts[2], "0"))}
}

func (t *Tree) badge(class string) view.Badge {
	return view.Badge{Text: t.words.Text("badge_" + class), Class: class}
}

func (t *Tree) releaseRow(r *catalog.Release) view.ReleaseRow {
	row := view.ReleaseRow{
		Text: t.versionText(r), URL: t.Base.Link(r.Path()), Title: r.Title, Date: t.date(r.Date),
		Opens: r.Series != nil && !r.Prerelease && !r.Parsed.IsPatch(),
	}
	if len(r.Entries) > 0 {
		row.Size = t.words.Count("notes", len(r.Entries))
	}
	for _, status := range []struct {
		class string
		holds bool
	}{
		{"latest", r == r.Owner.Latest && t.Snapshot == nil},
		{"prerelease", r.Prerelease},
		{"upcoming", r.Upcoming && r.Series != nil},
		{"yanked", r.Yanked},
		{"security", r.FixesSecurity()},
	} {
		if status.holds {
			row.Badges = append(row.Badges, t.badge(status.class))
		}
	}
	return row
}

// support tells of the end of life that a release states.
func (t *Tree) support(r *catalog.Release) view.Support {
	if r.EndOfLife == "" {
		return view.Support{}
	}
	// A month ends only after each of its days.
	ended := t.today[:min(len(t.today), len(r.EndOfLife))] > r.EndOfLife
	key := "supported_until"
	if ended {
		key = "support_ended"
	}
	return view.Support{Text: t.words.Text(key, "Date", t.date(r.EndOfLife).Text), EndOfLife: r.EndOfLife, Ended: ended}
}

// newest is the release that stands for a series or a product: the latest stable one, or else the highest that is out.
func newest(latest *catalog.Release, releases []*catalog.Release) *catalog.Release {
	for _, release := range releases {
		if latest == nil && release.Series != nil && !release.Upcoming {
			return release
		}
	}
	return cmp.Or(latest, releases[0])
}
