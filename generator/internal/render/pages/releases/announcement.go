package releases

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/view"
)

// announce lets a release's announcement lead its page. text is the page of content/releases/ for it, or nil.
func (b builder) announce(page *view.Page, body *view.Release, r *catalog.Release, text *docs.Page) {
	announcement := b.Announcement(r)
	if announcement == nil {
		return
	}
	b.SetCover(page, announcement)
	page.Description = cmp.Or(announcement.Opening, page.Description)
	if body.Post = r.IsPost(); !body.Post && announcement.Title != "" {
		page.Title, body.Row.Title = withHeadline(b.ReleaseText(r), r.Version, announcement.Title), ""
	}
	body.Announcement = withoutRepeats(r, *announcement, body.Sections)
	if body.HasText = text != nil; body.HasText {
		body.Announcement.Opening = text.Description // any other opening is the start of the text
		if slices.ContainsFunc(text.Outline().Links, func(link prose.Link) bool { return link.Image && link.Destination == text.Cover() }) {
			body.Announcement.Cover = ""
		}
	}
}

// withHeadline names a release in a page's title. A headline such as "Lantern 2.0.0 is here" needs nothing added.
func withHeadline(name, version, headline string) string {
	if strings.Contains(headline, version) {
		return headline
	}
	return name + ": " + headline
}

// withoutRepeats drops the cover and the opening if the release's own prose, in the sections below them, has the same.
func withoutRepeats(r *catalog.Release, announcement view.Announcement, sections []view.Section) *view.Announcement {
	cover := `"` + html.EscapeString(announcement.Cover) + `"`
	if len(sections) > 0 && slices.ContainsFunc(sections[0].Blocks, func(b view.Block) bool { return strings.Contains(b.ProseHTML, cover) }) {
		announcement.Cover = ""
	}
	if strings.Contains(markup.Plain(pages.LeadingProse(r)), strings.TrimSuffix(announcement.Opening, "…")) {
		announcement.Opening = ""
	}
	return &announcement
}
