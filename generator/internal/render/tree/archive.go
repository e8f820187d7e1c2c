package tree

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/view"
)

func (t *Tree) planArchives(plan *Plan) {
	if len(t.Archives) == 0 {
		return
	}
	t.addPage(plan, urls.Archives, "archives", func(page *view.Page) {
		rows := make([]view.Archive, len(t.Archives))
		for i, archive := range t.Archives {
			rows[i] = t.archiveRow(archive)
		}
		page.Title, page.Body = t.indexTitle("archive"), rows
	})
}

func (t *Tree) archiveRow(archive Archive) view.Archive {
	row := view.Archive{Text: withProduct(&catalog.Product{Name: archive.Product}, archive.Version), Download: t.Base.Link(archive.Download)}
	if archive.Site != "" {
		row.Site = t.Base.Link(archive.Site)
	}
	return row
}

// ArchiveBanner leads from a file of a published snapshot to the live page: a hand-written one to the page of its path,
// today's or else that of its series, and any other to its release.
func (t *Tree) ArchiveBanner(r *catalog.Release, name string) string {
	live, path := t.link(t.words.Text("go_live"), r.Path()), urls.OfFile(name)
	for _, m := range []*manual{t.manualOf(r.Series), t.plain()} {
		if m == nil {
			continue
		}
		if doc := m.same(&docs.Page{Path: path}); doc != nil {
			live.URL = t.Base.Link(m.prefix + doc.Path)
		}
	}
	var out markupBuilder
	out.raw(`<p class="archived">`)
	out.text(t.words.Text("banner_archived"))
	out.raw(" ")
	out.link("", live)
	out.raw("</p>")
	return out.String()
}
