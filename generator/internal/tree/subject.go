package tree

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/kinds"
	"github.com/annals/annals/generator/internal/picture"
	"github.com/annals/annals/generator/internal/subject"
	"github.com/annals/annals/generator/internal/urls"
	"github.com/annals/annals/generator/internal/view"
)

// sortSlugs are those of every sort of subject that the site could have.
func (t *Tree) sortSlugs() []string {
	slugs := []string{subject.Gate, subject.Flag, subject.Metric, subject.CVE, subject.Dependency}
	for _, sort := range t.Catalog.Config.Subjects {
		slugs = append(slugs, urls.Slug(sort.Name))
	}
	return slugs
}

func (t *Tree) sortTitle(sort *subject.Sort) string {
	return cmp.Or(sort.Title, t.indexTitle(sort.Slug), kinds.Capitalize(sort.Slug))
}

func (t *Tree) planSubjects(plan *Plan, slug string) {
	sorts := t.subjects().Sorts
	i := slices.IndexFunc(sorts, func(s *subject.Sort) bool { return s.Slug == slug })
	if i < 0 {
		return
	}
	sort := sorts[i]
	t.planTerms(plan, slug, t.sortTitle(sort), len(sort.Subjects), func(i int) view.Tally {
		s := sort.Subjects[i]
		row := view.Tally{Text: s.Name, URL: t.Base.Link(s.Path())}
		if len(s.Stages) > 0 {
			row.Count = t.words.Text("stage_" + s.Stages[len(s.Stages)-1].Stage)
		}
		return row
	})
	crumbs := []view.Link{t.link(t.sortTitle(sort), urls.Index(slug))}
	for _, s := range sort.Subjects {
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
	body := &view.Subject{RenamedTo: t.subjectLinks(s.RenamedTo), RenamedFrom: t.subjectLinks(s.RenamedFrom), Versions: t.versionRuns(s)}
	var steps []picture.Step
	for _, event := range s.Stages {
		stage := view.Stage{Text: t.words.Text("stage_" + event.Stage), Release: t.releaseLink(event.Release)}
		if event.Entry != nil {
			stage.Release = t.noteLink(event.Entry)
		}
		body.Stages, steps = append(body.Stages, stage), append(steps, picture.Step{Class: event.Stage, Label: stage.Text, Release: event.Release.Version})
	}
	if len(steps) > 1 {
		body.PictureHTML = picture.Stages(t.words.Text("picture_stages"), steps)
	}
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

func (t *Tree) subjectLinks(subjects []*subject.Subject) []view.Link {
	var links []view.Link
	for _, s := range subjects {
		links = append(links, t.link(s.Name, s.Path()))
	}
	return links
}

// versionRuns gives a dependency's version in each release: the one it states, or else that of the release it follows.
func (t *Tree) versionRuns(s *subject.Subject) []view.VersionRun {
	stated, lowest := map[*catalog.Release]*subject.Event{}, -1
	for i, event := range s.Events {
		// Of a removal and an addition in one release, the addition holds.
		if event.Dependency != nil && (stated[event.Release] == nil || event.Dependency.To != "") {
			stated[event.Release], lowest = &s.Events[i], max(lowest, event.Release.Index)
		}
	}
	var runs []view.VersionRun
	var last *subject.Event
	var first, end *catalog.Release
	closeRun := func() {
		if last == nil {
			return
		}
		run := view.VersionRun{First: t.releaseLink(first), StatedIn: t.releaseLink(last.Release), Version: last.Dependency.To}
		if end != first {
			run.Last = t.releaseLink(end)
		}
		runs = append(runs, run)
	}
	holds := make([]*subject.Event, lowest+1)
	for _, release := range slices.Backward(t.Catalog.Releases[:lowest+1]) {
		event := stated[release]
		if before := t.follows(release); event == nil && before != nil && before.Index <= lowest {
			event = holds[before.Index]
		}
		holds[release.Index] = event
		if event == nil || last == nil || event.Dependency.To != last.Dependency.To || release.Owner != first.Owner {
			closeRun()
			last, first = event, release
		}
		end = release
	}
	closeRun()
	return runs
}

// follows returns the release that r was made from, or nil.
func (t *Tree) follows(r *catalog.Release) *catalog.Release {
	if lower := t.neighbour(r, 1); r.Series == nil || lower != nil && lower.Series == r.Series {
		return lower
	}
	return t.Catalog.Start(r.Series).From
}
