// Package feeds plans the RSS feeds, the JSON feed, and the widget that reads it.
package feeds

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

type builder struct{ pages.Context }

// Add plans the feeds, which only a site with a URL of its own has.
func Add(c pages.Context) {
	b := builder{c}
	if c.IsPublished() {
		c.AddPart(urls.Home, b.planFeeds)
	}
}

// A feed's reader fetches it again and again, so only its newest items hold notes.
const (
	itemsWithNotes = 20
	notesPerItem   = 30
	maxNoteItems   = 200
)

func (b builder) planFeeds(plan *planner.Plan) {
	plan.AddFile(urls.JSONFeed, b.jsonFeed)
	plan.AddFile(urls.Widget, b.Theme.Widget)
	all := b.Catalog.Releases
	stable := slices.DeleteFunc(slices.Clone(all), func(r *catalog.Release) bool { return !r.Stable() })
	b.addFeed(plan, urls.Feed(urls.Home), urls.Home, b.Words.Text("feed_all"), b.itemsOf(all))
	b.addFeed(plan, urls.NamedFeed("stable"), urls.Home, b.Words.Text("feed_stable"), b.itemsOf(stable))
	b.addFeed(plan, urls.NamedFeed("security"), urls.Home, b.Words.Text("feed_security"), func() []view.FeedItem {
		return b.noteItems(func(e *catalog.Entry) bool { return e.IsSecurityFix() }, true)
	})
	b.addFeed(plan, urls.NamedFeed("action-required"), urls.Home, b.Words.Text("feed_action-required"), func() []view.FeedItem {
		return b.noteItems(func(e *catalog.Entry) bool { return e.ActionRequired }, false)
	})
	for _, product := range b.Catalog.Products {
		if home := urls.Product(product.Slug); home != urls.Home {
			b.addFeed(plan, urls.Feed(home), home, product.Name, b.itemsOf(product.Releases))
		}
		for _, series := range product.Series {
			b.addFeed(plan, urls.Feed(series.Path()), series.Path(), planner.WithProduct(product, series.Name), b.itemsOf(series.Releases))
		}
	}
	for _, sig := range b.Index.SIGs.Terms {
		b.addFeed(plan, urls.Feed(sig.Path()), sig.Path(), b.TermTitle(sig), func() []view.FeedItem { return b.sigItems(sig) })
	}
}

// addFeed plans the feed at path, which belongs to page.
func (b builder) addFeed(plan *planner.Plan, path, page urls.Path, title string, items func() []view.FeedItem) {
	b.AddPage(plan, path, planner.FeedLayout, func(feed *view.Page) {
		feed.Title, feed.Feed = b.Title+": "+title, b.Base.Absolute(path)
		feed.Body = &view.Feed{URL: b.Base.Absolute(page), Items: withXML(items())}
	})
}

func (b builder) itemsOf(releases []*catalog.Release) func() []view.FeedItem {
	return func() []view.FeedItem {
		return b.releaseItems(releases, "", func(r *catalog.Release) []*catalog.Entry { return r.Entries })
	}
}

// announced returns the releases that are out, newest first. Those without a date keep the order of their versions.
func announced(releases []*catalog.Release) []*catalog.Release {
	out := slices.DeleteFunc(slices.Clone(releases), func(r *catalog.Release) bool { return r.Series == nil || r.Upcoming })
	dates, date := map[*catalog.Release]string{}, ""
	for i, release := range slices.Backward(out) {
		if i+1 < len(out) && out[i+1].Owner != release.Owner {
			date = ""
		}
		date = cmp.Or(release.Date, date)
		dates[release] = date
	}
	slices.SortStableFunc(out, func(a, b *catalog.Release) int { return strings.Compare(dates[b], dates[a]) })
	return out
}

// item makes an id from the release's name alone, so that it outlasts a move of the site and any rewording.
func (b builder) item(r *catalog.Release, detail, title string) view.FeedItem {
	item := view.FeedItem{ID: "annals:" + strings.ToLower(r.Name()) + detail, Title: title, URL: b.Base.Absolute(r.Path())}
	if noon, known := noonOf(r); known {
		item.Published = noon.Format(time.RFC1123Z)
	}
	return item
}

// noonOf returns noon of a release's day, in UTC, which is that day nearly everywhere.
func noonOf(r *catalog.Release) (noon time.Time, known bool) {
	day, err := time.Parse(time.DateOnly, r.Date)
	return day.Add(12 * time.Hour), err == nil
}

// forReaders leaves out the internal changes.
func forReaders(entries []*catalog.Entry) []*catalog.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e *catalog.Entry) bool { return e.IsInternal() })
}

// releaseItem leads with the release's announcement. With the slug of a SIG, it has only that SIG's notes, and opens the
// release narrowed to them.
func (b builder) releaseItem(r *catalog.Release, sig string, entries []*catalog.Entry, withNotes bool) view.FeedItem {
	var out notehtml.Builder
	announcement := b.announcementOf(r)
	item := b.item(r, "", b.titleOf(r, announcement.Title))
	if sig == "" {
		writeAnnouncement(&out, announcement)
	} else {
		item.ID += ":sig:" + sig
		item.URL += "?" + url.Values{b.Index.SIGs.Slug: {sig}}.Encode()
	}
	if entries = forReaders(entries); withNotes && len(entries) > 0 {
		out.Raw("<ul>")
		for _, entry := range entries[:min(len(entries), notesPerItem)] {
			out.Raw("<li>", b.Notes.AbsoluteLinks(b.Notes.Listed(entry).TextHTML), "</li>")
		}
		out.Raw("</ul>")
	}
	out.Raw("<p>")
	more := view.Link{Text: b.Words.Count("notes", len(entries)), URL: item.URL}
	if len(entries) == 0 && announcement != (view.Announcement{}) {
		more.Text = b.ReleaseText(r)
	}
	out.Link("", more)
	item.DescriptionHTML = out.String() + "</p>"
	return item
}

func (b builder) releaseItems(releases []*catalog.Release, sig string, entriesOf func(*catalog.Release) []*catalog.Entry) []view.FeedItem {
	var items []view.FeedItem
	for i, release := range announced(releases) {
		items = append(items, b.releaseItem(release, sig, entriesOf(release), i < itemsWithNotes))
	}
	return items
}

func (b builder) sigItems(sig *catalog.Term) []view.FeedItem {
	var releases []*catalog.Release
	entries := map[*catalog.Release][]*catalog.Entry{}
	for _, entry := range forReaders(sig.Entries) {
		if entries[entry.Release] == nil {
			releases = append(releases, entry.Release)
		}
		entries[entry.Release] = append(entries[entry.Release], entry)
	}
	return b.releaseItems(releases, sig.Slug, func(r *catalog.Release) []*catalog.Entry { return entries[r] })
}

// noteItems has an item for each wanted note, and for each advisory if asked.
func (b builder) noteItems(wanted func(*catalog.Entry) bool, advisories bool) []view.FeedItem {
	var items []view.FeedItem
	for _, release := range announced(b.Catalog.Releases) {
		if advisories {
			for _, a := range release.AdvisoryItems() {
				item := b.item(release, ":"+strings.ToLower(a.ID), b.ReleaseText(release)+": "+a.ID+" "+markup.Plain(a.Title))
				item.DescriptionHTML = b.Notes.AbsoluteLinks(b.Notes.Advisory(a).TextHTML)
				items = append(items, item)
			}
		}
		for _, entry := range release.Entries {
			if wanted(entry) {
				item := b.item(release, ":"+entry.ID, b.ReleaseText(release)+": "+b.Notes.Excerpt(entry))
				item.URL, item.DescriptionHTML = item.URL+"#"+entry.ID, b.Notes.AbsoluteLinks(b.Notes.Text(entry).HTML)
				items = append(items, item)
			}
		}
		if len(items) >= maxNoteItems {
			break
		}
	}
	return items
}
