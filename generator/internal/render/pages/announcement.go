package pages

import (
	"cmp"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/view"
)

// FindAnnouncement is the value of Site.Announcement. A hand-written page wins over what the release's source says.
func (c Context) FindAnnouncement(r *catalog.Release) *view.Announcement {
	written := c.Manual.Announcement(r)
	if written == nil && r.Summary == "" && r.Image == "" && !r.IsPost() {
		return nil
	}
	announcement := *cmp.Or(written, &view.Announcement{})
	announcement.Title = cmp.Or(announcement.Title, r.Title)
	announcement.Opening = cmp.Or(announcement.Opening, r.Summary, docs.OpeningOf(LeadingProse(r)))
	announcement.Cover = cmp.Or(announcement.Cover, c.coverOfSource(r))
	return &announcement
}

// LeadingProse returns the Markdown that is directly under a release's heading.
func LeadingProse(r *catalog.Release) string {
	var texts []string
	for _, section := range r.Sections {
		for _, prose := range section.Prose {
			if len(section.Path) == 0 {
				texts = append(texts, prose.Text)
			}
		}
	}
	return strings.Join(texts, "\n\n")
}

// coverOfSource is the picture that a release's source names as its cover, or else the first one of its leading prose.
func (c Context) coverOfSource(r *catalog.Release) string {
	if markup.IsExternal(r.Image) {
		return markup.SafeURL(r.Image)
	}
	prose := LeadingProse(r)
	for _, media := range r.Media {
		if media.Ref == r.Image || r.Image == "" && markup.IsPicture(media.Ref) && strings.Contains(prose, media.Ref) {
			return c.Notes.Resolve(notehtml.OriginOf(r, media.File), media.Ref, true)
		}
	}
	if r.Image == "" {
		return ""
	}
	return c.Notes.Resolve(notehtml.OriginOf(r, ""), r.Image, true)
}

// SetCover makes the cover of an announcement, which may be nil, the picture that stands for a page where it is shared.
func (c Context) SetCover(page *view.Page, announcement *view.Announcement) {
	if announcement == nil || announcement.Cover == "" || !c.IsPublished() {
		return
	}
	if page.Image, page.HasCover = announcement.Cover, true; !markup.IsExternal(page.Image) {
		page.Image = c.Base.Origin + page.Image
	}
}
