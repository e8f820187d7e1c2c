package feeds

import (
	"cmp"
	"html"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/view"
)

// announcementOf returns a release's announcement with full URLs, or an empty one.
func (b builder) announcementOf(r *catalog.Release) view.Announcement {
	a := *cmp.Or(b.Announcement(r), &view.Announcement{})
	for _, url := range []*string{&a.Cover, &a.Page.URL} {
		if *url != "" && !markup.IsExternal(*url) {
			*url = b.Base.Origin + *url
		}
	}
	return a
}

// titleOf adds a release's headline to its name. A post has only the headline.
func (b builder) titleOf(r *catalog.Release, headline string) string {
	switch name := b.Title + " " + b.ReleaseText(r); {
	case r.IsPost():
		return cmp.Or(headline, name)
	case headline == "":
		return name
	default:
		return name + ": " + headline
	}
}

func writeAnnouncement(out *notehtml.Builder, a view.Announcement) {
	if a.Cover != "" {
		out.Raw(`<p><img src="`, html.EscapeString(a.Cover), `" alt=""></p>`)
	}
	if a.Opening != "" {
		out.Raw("<p>", html.EscapeString(a.Opening), "</p>")
	}
	if a.Page.URL != "" {
		out.Raw("<p>")
		out.Link("", a.Page)
		out.Raw("</p>")
	}
}
