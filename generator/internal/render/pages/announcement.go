package pages

import (
	"cmp"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// FindAnnouncement is the value of Site.Announcement. A hand-written page wins over what the release's source says.
func (c Context) FindAnnouncement(r *catalog.Release) *view.Announcement {
	written := c.Manual.Announcement(r)
	if written == nil && r.Summary == "" && r.Image == "" && !planner.IsPost(r) {
		return nil
	}
	announcement := *cmp.Or(written, &view.Announcement{})
	announcement.Title = cmp.Or(announcement.Title, r.Title)
	announcement.Opening = cmp.Or(announcement.Opening, r.Summary)
	announcement.Cover = cmp.Or(announcement.Cover, c.coverOfSource(r))
	return &announcement
}

func (c Context) coverOfSource(r *catalog.Release) string {
	switch {
	case r.Image == "":
		return ""
	case markup.IsExternal(r.Image):
		return markup.SafeURL(r.Image)
	}
	origin := notehtml.OriginOf(r, "")
	for _, media := range r.Media {
		if media.Ref == r.Image {
			origin = notehtml.OriginOf(r, media.File)
		}
	}
	return c.Notes.Resolve(origin, r.Image, true)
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
