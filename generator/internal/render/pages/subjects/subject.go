// Package subjects plans the pages of gates, flags, metrics, API versions, CVEs and dependencies.
package subjects

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

type builder struct{ pages.Context }

// Add plans the index and the pages of every type of subject.
func Add(c pages.Context) {
	b := builder{c}
	for _, slug := range c.SortSlugs() {
		c.AddPart(urls.Index(slug), func(p *planner.Plan) { b.planSubjects(p, slug) })
	}
}

func (b builder) planSubjects(plan *planner.Plan, slug string) {
	if slug == subject.API {
		defer b.yieldToUsersPages(plan)
	}
	sorts := b.Subjects().Sorts
	i := slices.IndexFunc(sorts, func(s *subject.Sort) bool { return s.Slug == slug })
	if i < 0 {
		return
	}
	sort := sorts[i]
	b.PlanIndex(plan, pages.Index{Slug: slug, Title: b.SortTitle(sort), Size: len(sort.Subjects), Row: func(i int) view.Tally {
		s := sort.Subjects[i]
		return view.Tally{Text: s.Name, URL: b.Base.Link(s.Path()), Count: b.presentStage(s)}
	}})
	crumbs := []view.Link{b.Link(b.SortTitle(sort), urls.Index(slug))}
	for _, s := range sort.Subjects {
		b.planAliases(plan, s)
		chunks := b.Paginate(b.historyOf(s))
		for i, entries := range chunks {
			b.AddPage(plan, urls.Continued(s.Path(), i+1), "subject", func(page *view.Page) {
				body := &view.Subject{}
				if i == 0 {
					body = b.subjectFacts(s)
				}
				body.Groups, body.Pages = b.Groups(entries), b.PageLinks(s.Path(), len(chunks), i)
				page.Title, page.Area, page.Crumbs, page.Body = s.Name, slug, crumbs, body
				page.Description = b.Words.Text("subject_description", "Name", s.Name)
			})
		}
	}
}

// yieldToUsersPages drops the pages at paths that a hand-written page or a product has. /api/ is not reserved.
func (b builder) yieldToUsersPages(plan *planner.Plan) {
	plan.Pages = slices.DeleteFunc(plan.Pages, func(page planner.Page) bool {
		isHome := func(p *catalog.Product) bool { return urls.Product(p.Slug) == page.Path }
		return b.Content.At(page.Path) != nil || slices.ContainsFunc(b.Catalog.Products, isHome)
	})
}

// planAliases leads from a subject's other names to its page.
func (b builder) planAliases(plan *planner.Plan, s *subject.Subject) {
	if b.Snapshot != nil {
		return
	}
	for _, alias := range s.Aliases {
		b.AddRedirect(plan, urls.Term(s.Sort.Slug, urls.Slug(alias)), b.Link(s.Name, s.Path()))
	}
}

// historyOf gives the notes that name a subject, each change once, oldest release first.
func (b builder) historyOf(s *subject.Subject) []*catalog.Entry {
	var entries []*catalog.Entry
	for _, event := range s.Events {
		if event.Entry != nil {
			entries = append(entries, event.Entry)
		}
	}
	slices.SortFunc(entries, func(a, b *catalog.Entry) int { return a.Index - b.Index })
	entries, _ = b.OncePerChange(slices.Compact(entries))
	slices.SortStableFunc(entries, func(a, b *catalog.Entry) int { return b.Release.Index - a.Release.Index })
	return entries
}

func (b builder) subjectFacts(s *subject.Subject) *view.Subject {
	body := &view.Subject{Versions: b.versionRuns(s)}
	body.RenamedTo = b.renames(body, s.RenamedTo, "renamed_to_in")
	body.RenamedFrom = b.renames(body, s.RenamedFrom, "renamed_from_in")
	body.Stages, body.PictureHTML = b.stages(s), b.stagePicture(s)
	if item, found := b.advisoryOf(s); found {
		body.Advisories = []view.Advisory{b.Notes.Advisory(item)}
		body.Advisories[0].URL = "" // it would lead to this page
	}
	if s.Sort.Slug == subject.CVE {
		for _, release := range s.FirstFixed {
			body.FirstFixed = append(body.FirstFixed, b.Arrival(release))
		}
		pages.DrawArrivals(body.FirstFixed, s.FirstFixed)
		body.Upstream = view.Link{Text: b.Words.Text("cve_record"), URL: "https://www.cve.org/CVERecord?id=" + s.Name}
		if !strings.HasPrefix(s.Name, "CVE-") {
			body.Upstream.URL = "https://osv.dev/vulnerability/" + s.Name
		}
	}
	return body
}

func (b builder) advisoryOf(s *subject.Subject) (_ catalog.AdvisoryItem, found bool) {
	for _, event := range slices.Backward(s.Events) {
		if event.Advisory != nil {
			return catalog.AdvisoryItem{Advisory: event.Advisory, Release: event.Release}, true
		}
	}
	if s.Sort.Slug != subject.CVE {
		return catalog.AdvisoryItem{}, false
	}
	// A record may have an advisory that no release lists or fixes.
	for _, product := range b.Catalog.Products {
		if v := b.Catalog.Vulnerability(product, s.Name); v != nil {
			return catalog.AdvisoryItem{Advisory: v.Advisory, Release: product.Releases[0]}, true
		}
	}
	return catalog.AdvisoryItem{}, false
}

// renames returns those that hold for every program, and adds the others to the body.
func (b builder) renames(body *view.Subject, all []subject.Rename, leadKey string) []view.Link {
	var links []view.Link
	for _, rename := range all {
		link := b.Link(rename.Name, rename.Path())
		if rename.Sort.Slug == subject.Flag && len(rename.Scopes) > 0 {
			lead := b.Words.Text(leadKey, "Programs", strings.Join(rename.Scopes, ", "))
			body.Renames = append(body.Renames, view.Rename{Lead: lead, Name: link})
		} else {
			links = append(links, link)
		}
	}
	return links
}
