package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/view"
)

// sortSlugs are those of every sort of subject that the site could have.
func (t *Tree) sortSlugs() []string {
	slugs := slices.Clone(subject.BuiltIn)
	for _, sort := range t.Catalog.Config.Subjects {
		if slug := urls.Slug(sort.Name); slug != subject.API {
			slugs = append(slugs, slug)
		}
	}
	return slugs
}

func (t *Tree) sortTitle(sort *subject.Sort) string {
	return cmp.Or(sort.Title, t.indexTitle(sort.Slug), kinds.Capitalize(sort.Slug))
}

func (t *Tree) planSubjects(plan *Plan, slug string) {
	if slug == subject.API {
		defer t.yieldToUsersPages(plan)
	}
	sorts := t.subjects().Sorts
	i := slices.IndexFunc(sorts, func(s *subject.Sort) bool { return s.Slug == slug })
	if i < 0 {
		return
	}
	sort := sorts[i]
	t.planTerms(plan, slug, t.sortTitle(sort), len(sort.Subjects), func(i int) view.Tally {
		s := sort.Subjects[i]
		return view.Tally{Text: s.Name, URL: t.Base.Link(s.Path()), Count: t.presentStage(s)}
	})
	crumbs := []view.Link{t.link(t.sortTitle(sort), urls.Index(slug))}
	for _, s := range sort.Subjects {
		t.planAliases(plan, s)
		pages := t.paginate(t.historyOf(s))
		for i, entries := range pages {
			t.addPage(plan, urls.Continued(s.Path(), i+1), "subject", func(page *view.Page) {
				body := &view.Subject{}
				if i == 0 {
					body = t.subjectFacts(s)
				}
				body.Groups, body.Pages = t.groups(entries), t.pageLinks(s.Path(), len(pages), i)
				page.Title, page.Area, page.Crumbs, page.Body = s.Name, slug, crumbs, body
				page.Description = t.words.Text("subject_description", "Name", s.Name)
			})
		}
	}
}

// yieldToUsersPages drops the pages at paths that a hand-written page or a product has. /api/ is not reserved.
func (t *Tree) yieldToUsersPages(plan *Plan) {
	plan.Pages = slices.DeleteFunc(plan.Pages, func(page Page) bool {
		isHome := func(p *catalog.Product) bool { return urls.Product(p.Slug) == page.Path }
		return t.Content.At(page.Path) != nil || slices.ContainsFunc(t.Catalog.Products, isHome)
	})
}

// planAliases leads from a subject's other names to its page.
func (t *Tree) planAliases(plan *Plan, s *subject.Subject) {
	if t.Snapshot != nil {
		return
	}
	for _, alias := range s.Aliases {
		t.addPage(plan, urls.Term(s.Sort.Slug, urls.Slug(alias)), "redirect", func(page *view.Page) {
			page.Title, page.Body = s.Name, t.link(s.Name, s.Path())
		})
	}
}

// historyOf gives the notes that name a subject, each change once, oldest release first.
func (t *Tree) historyOf(s *subject.Subject) []*catalog.Entry {
	var entries []*catalog.Entry
	for _, event := range s.Events {
		if event.Entry != nil {
			entries = append(entries, event.Entry)
		}
	}
	slices.SortFunc(entries, func(a, b *catalog.Entry) int { return a.Index - b.Index })
	entries, _ = t.oncePerChange(slices.Compact(entries))
	slices.SortStableFunc(entries, func(a, b *catalog.Entry) int { return b.Release.Index - a.Release.Index })
	return entries
}

func (t *Tree) subjectFacts(s *subject.Subject) *view.Subject {
	body := &view.Subject{Versions: t.versionRuns(s)}
	body.RenamedTo = t.renames(body, s.RenamedTo, "renamed_to_in")
	body.RenamedFrom = t.renames(body, s.RenamedFrom, "renamed_from_in")
	body.Stages, body.PictureHTML = t.stages(s), t.stagePicture(s)
	for _, event := range slices.Backward(s.Events) {
		if event.Advisory != nil && body.Advisories == nil {
			body.Advisories = []view.Advisory{t.advisory(catalog.AdvisoryItem{Advisory: event.Advisory, Release: event.Release})}
			body.Advisories[0].URL = ""
		}
	}
	if s.Sort.Slug == subject.CVE {
		for _, release := range s.FirstFixed {
			body.FirstFixed = append(body.FirstFixed, t.arrival(release))
		}
		body.PictureHTML = t.branchPicture(s.FirstFixed)
		body.Upstream = view.Link{Text: t.words.Text("cve_record"), URL: "https://www.cve.org/CVERecord?id=" + s.Name}
	}
	return body
}

// renames returns those that hold for every program, and adds the others to the body.
func (t *Tree) renames(body *view.Subject, all []subject.Rename, leadKey string) []view.Link {
	var links []view.Link
	for _, rename := range all {
		link := t.link(rename.Name, rename.Path())
		if rename.Sort.Slug == subject.Flag && len(rename.Scopes) > 0 {
			lead := t.words.Text(leadKey, "Programs", strings.Join(rename.Scopes, ", "))
			body.Renames = append(body.Renames, view.Rename{Lead: lead, Name: link})
		} else {
			links = append(links, link)
		}
	}
	return links
}
