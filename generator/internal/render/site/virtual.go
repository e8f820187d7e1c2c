package site

import (
	"context"
	"html/template"
	"strings"

	"github.com/gohugoio/hugo/common/hmaps"
	"github.com/gohugoio/hugo/common/hstore"
	"github.com/gohugoio/hugo/resources/page"
	"github.com/gohugoio/hugo/resources/resource"
	"github.com/gohugoio/hugo/tpl"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// hugoPage names the embedded field, since a Hugo page has a method called Page.
type hugoPage = page.Page

// virtualPage is the dot in the templates of a page that has no content file. It is the blank Hugo page, with the
// methods replaced that differ from page to page.
type virtualPage struct {
	hugoPage
	planned planner.Page
	base    urls.Base
	data    *view.Page
	store   *hstore.Scratch
}

// AnnalsData is called by the templates that withDirectData has changed.
func (p *virtualPage) AnnalsData() *view.Page { return p.data }

func (p *virtualPage) Page() page.Page      { return p }
func (p *virtualPage) Layout() string       { return p.planned.Layout }
func (p *virtualPage) Title() string        { return p.data.Title }
func (p *virtualPage) LinkTitle() string    { return p.data.Title }
func (p *virtualPage) RelPermalink() string { return p.base.Link(p.planned.Path) }
func (p *virtualPage) Permalink() string    { return p.base.Absolute(p.planned.Path) }

func (p *virtualPage) Params() hmaps.Params {
	if p.planned.Doc == nil {
		return nil
	}
	return hmaps.PrepareParamsClone(p.planned.Doc.Params)
}

func (p *virtualPage) Param(key any) (any, error) { return resource.Param(p, nil, key) }

func (p *virtualPage) Store() *hstore.Scratch {
	if p.store == nil {
		p.store = hstore.NewScratch()
	}
	return p.store
}

func (p *virtualPage) Scratch() *hstore.Scratch { return p.Store() }

func (p *virtualPage) Content(context.Context) (any, error) {
	return template.HTML(p.textHTML()), nil //nolint:gosec // it is the user's own page, as annals converted it
}

func (p *virtualPage) Plain(context.Context) string      { return tpl.StripHTML(p.textHTML()) }
func (p *virtualPage) WordCount(ctx context.Context) int { return len(strings.Fields(p.Plain(ctx))) }

func (p *virtualPage) ReadingTime(ctx context.Context) int {
	const wordsPerMinute = 213 // as in Hugo
	return (p.WordCount(ctx) + wordsPerMinute - 1) / wordsPerMinute
}

// textHTML is the hand-written text that annals has converted, if the page has any.
func (p *virtualPage) textHTML() string {
	switch body := p.data.Body.(type) {
	case *view.Doc:
		return body.TextHTML
	case *view.Release:
		return body.TextHTML
	case *view.Home:
		return body.TextHTML
	}
	return ""
}
