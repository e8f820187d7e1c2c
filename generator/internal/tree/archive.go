package tree

import (
	"slices"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/urls"
	"github.com/annals/annals/generator/internal/view"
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
	product := &catalog.Product{Name: archive.Product, Slug: urls.Slug(archive.Product)}
	if i := slices.IndexFunc(t.Catalog.Products, func(p *catalog.Product) bool { return p.Name == archive.Product }); i >= 0 {
		product = t.Catalog.Products[i]
	}
	row := view.Archive{Text: withProduct(product, archive.Version), Download: t.Base.Link(archive.Download)}
	if archive.Unpacked {
		row.Site = t.Base.Link(urls.Archive(product.Slug, archive.Version))
	}
	return row
}

// ArchiveBanner leads from the pages of a published snapshot to the live page of its release, or home for nil.
func (t *Tree) ArchiveBanner(r *catalog.Release) string {
	live := t.link(t.words.Text("go_live"), urls.Home)
	if r != nil {
		live.URL = t.Base.Link(r.Path())
	}
	var out markupBuilder
	out.raw(`<p class="archived">`)
	out.text(t.words.Text("banner_archived"))
	out.raw(" ")
	out.link("", live)
	out.raw("</p>")
	return out.String()
}
