package tree

import (
	"cmp"
	"html"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/view"
)

// FeedLayout is the layout of the pages that are RSS.
const FeedLayout = "feed"

// A feed's reader fetches it again and again, so only its newest items hold notes.
const (
	itemsWithNotes = 20
	notesPerItem   = 30
	mostNoteItems  = 200
)

func (t *Tree) feedURL(page urls.Path) string {
	if !t.isPublished() {
		return ""
	}
	return t.Base.Link(urls.Feed(page))
}

func (t *Tree) planFeeds(plan *Plan) {
	all := t.Catalog.Releases
	stable := slices.DeleteFunc(slices.Clone(all), func(r *catalog.Release) bool { return !r.Stable() })
	t.addFeed(plan, urls.Feed(urls.Home), urls.Home, t.words.Text("feed_all"), t.itemsOf(all))
	t.addFeed(plan, urls.NamedFeed("stable"), urls.Home, t.words.Text("feed_stable"), t.itemsOf(stable))
	t.addFeed(plan, urls.NamedFeed("security"), urls.Home, t.words.Text("feed_security"), func() []view.FeedItem {
		return t.noteItems(isSecurityFix, true)
	})
	t.addFeed(plan, urls.NamedFeed("action-required"), urls.Home, t.words.Text("feed_action-required"), func() []view.FeedItem {
		return t.noteItems(func(e *catalog.Entry) bool { return e.ActionRequired }, false)
	})
	for _, product := range t.Catalog.Products {
		if product.Slug != "" {
			t.addProductFeed(plan, product)
		}
		t.planSeriesFeeds(plan, product)
	}
	for _, sig := range t.index.SIGs.Terms {
		t.addFeed(plan, urls.Feed(sig.Path()), sig.Path(), t.termTitle(sig), func() []view.FeedItem { return t.sigItems(sig) })
	}
}

func (t *Tree) addProductFeed(plan *Plan, product *catalog.Product) {
	home := urls.Product(product.Slug)
	t.addFeed(plan, urls.Feed(home), home, cmp.Or(product.Name, t.words.Text("feed_all")), t.itemsOf(product.Releases))
}

func (t *Tree) planSeriesFeeds(plan *Plan, product *catalog.Product) {
	for _, series := range product.Series {
		t.addFeed(plan, urls.Feed(series.Path()), series.Path(), withProduct(product, series.Name), t.itemsOf(series.Releases))
	}
}

// addFeed plans the feed at path, which tells of page.
func (t *Tree) addFeed(plan *Plan, path, page urls.Path, title string, items func() []view.FeedItem) {
	t.addPage(plan, path, FeedLayout, func(feed *view.Page) {
		feed.Title, feed.Feed = t.Title+": "+title, t.Base.Absolute(path)
		feed.Body = &view.Feed{URL: t.Base.Absolute(page), Items: items()}
	})
}

func (t *Tree) itemsOf(releases []*catalog.Release) func() []view.FeedItem {
	return func() []view.FeedItem {
		return t.releaseItems(releases, nil, func(r *catalog.Release) []*catalog.Entry { return r.Entries })
	}
}

// feedLinks are the feeds of the whole site.
func (t *Tree) feedLinks() []view.Link {
	if !t.isPublished() {
		return nil
	}
	links := []view.Link{t.link(t.words.Text("feed_all"), urls.Feed(urls.Home))}
	for _, name := range []string{"stable", "security", "action-required"} {
		links = append(links, t.link(t.words.Text("feed_"+name), urls.NamedFeed(name)))
	}
	return links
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
func (t *Tree) item(r *catalog.Release, detail, title string) view.FeedItem {
	item := view.FeedItem{ID: "annals:" + strings.ToLower(r.Name()) + detail, Title: title, URL: t.Base.Absolute(r.Path())}
	if day, err := time.Parse(time.DateOnly, r.Date); err == nil {
		item.Published = day.Add(12 * time.Hour).Format(time.RFC1123Z) // noon is the same day nearly everywhere
	}
	return item
}

// releaseItems has an item for each release. With a SIG, the item opens the release narrowed to it.
func (t *Tree) releaseItems(releases []*catalog.Release, sig *catalog.Term, entriesOf func(*catalog.Release) []*catalog.Entry) []view.FeedItem {
	var items []view.FeedItem
	for i, release := range announced(releases) {
		item, entries := t.item(release, "", t.Title+" "+t.releaseText(release)), entriesOf(release)
		if sig != nil {
			item.ID += ":sig:" + sig.Slug
			item.URL += "?" + url.Values{sig.Facet.Slug: {sig.Slug}}.Encode()
		}
		var out markupBuilder
		if i < itemsWithNotes && len(entries) > 0 {
			out.raw("<ul>")
			for _, entry := range entries[:min(len(entries), notesPerItem)] {
				out.raw("<li>", t.absoluteLinks(t.note(entry).TextHTML), "</li>")
			}
			out.raw("</ul>")
		}
		out.raw("<p>")
		out.link("", view.Link{Text: t.words.Count("notes", len(entries)), URL: item.URL})
		item.DescriptionHTML = out.String() + "</p>"
		items = append(items, item)
	}
	return items
}

func (t *Tree) sigItems(sig *catalog.Term) []view.FeedItem {
	var releases []*catalog.Release
	entries := map[*catalog.Release][]*catalog.Entry{}
	for _, entry := range sig.Entries {
		if entries[entry.Release] == nil {
			releases = append(releases, entry.Release)
		}
		entries[entry.Release] = append(entries[entry.Release], entry)
	}
	return t.releaseItems(releases, sig, func(r *catalog.Release) []*catalog.Entry { return entries[r] })
}

// noteItems has an item for each wanted note, and for each advisory if asked.
func (t *Tree) noteItems(wanted func(*catalog.Entry) bool, advisories bool) []view.FeedItem {
	var items []view.FeedItem
	for _, release := range announced(t.Catalog.Releases) {
		for _, a := range release.AdvisoryItems() {
			if advisories {
				item := t.item(release, ":"+strings.ToLower(a.ID), t.releaseText(release)+": "+a.ID+" "+markup.Plain(a.Title))
				item.DescriptionHTML = t.absoluteLinks(t.advisory(a).TextHTML)
				items = append(items, item)
			}
		}
		for _, entry := range release.Entries {
			if wanted(entry) {
				text := t.noteText(entry)
				item := t.item(release, ":"+entry.ID, t.releaseText(release)+": "+markup.Shorten(text.Plain, summaryLength))
				item.URL, item.DescriptionHTML = item.URL+"#"+entry.ID, t.absoluteLinks(text.HTML)
				items = append(items, item)
			}
		}
		if len(items) >= mostNoteItems {
			break
		}
	}
	return items
}

// rebase gives the site's own links in markup another start. A quote in the text is escaped, so only links match.
func (t *Tree) rebase(markup, start string) string {
	root := html.EscapeString(t.Base.Root)
	return strings.ReplaceAll(strings.ReplaceAll(markup, ` href="`+root, ` href="`+start), ` src="`+root, ` src="`+start)
}

func (t *Tree) absoluteLinks(markup string) string {
	return t.rebase(markup, html.EscapeString(t.Base.Origin+t.Base.Root))
}
