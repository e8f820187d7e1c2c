package manual

import (
	"cmp"
	"path"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// announcements are the pages of the working tree that announce releases.
type announcements struct {
	of       map[*catalog.Release]*docs.Page
	problems diag.List
}

func (s *Set) findAnnouncements() (found announcements) {
	found.of, found.problems = s.working().Announcements(s.Catalog)
	return found
}

// Announcement returns what a hand-written page says of a release, or nil.
func (s *Set) Announcement(r *catalog.Release) *view.Announcement {
	doc := s.announcements().of[r]
	if doc == nil {
		return s.borrowedAnnouncement(r)
	}
	announcement := announcementIn(doc)
	if name := s.coverName(doc); name != "" {
		announcement.Cover = s.Base.Link(s.coverPath(name))
	}
	if !doc.IsReleaseText() {
		announcement.Page = s.docLink(s.working(), s.Words.Text("read_announcement"), doc)
	}
	return announcement
}

// announcementIn has a cover only if that is on another site.
func announcementIn(doc *docs.Page) *view.Announcement {
	return &view.Announcement{Title: doc.Headline(), Opening: doc.Opening(), Cover: externalCover(doc)}
}

func externalCover(doc *docs.Page) string {
	if !markup.IsExternal(doc.Cover()) {
		return ""
	}
	return markup.SafeURL(doc.Cover())
}

// coverName finds a page's cover among the files of the working tree's docs and of static/. It returns "" if there is none.
func (s *Set) coverName(doc *docs.Page) string {
	for _, name := range doc.CoverNames() {
		if s.coverFile(name) != "" {
			return name
		}
	}
	return ""
}

func (s *Set) coverFile(name string) string {
	return cmp.Or(s.working().Files[name], s.Theme.Static[name])
}

func (s *Set) coverPath(name string) urls.Path {
	if s.working().Files[name] != "" {
		return s.storedAt(s.working(), name)
	}
	return urls.Path(name)
}

// A snapshot has the docs of its release's tag, but an announcement is often written after the tag. So a snapshot
// borrows the title, the opening and a copy of the cover from the live site.

// liveAnnouncer returns the page of the live site that announces a release of a snapshot, or nil.
func (s *Set) liveAnnouncer(r *catalog.Release) *docs.Page {
	if s.live == nil || s.announcements().of[r] != nil {
		return nil
	}
	for release, doc := range s.live.announcements().of {
		if release.Name() == r.Name() {
			return doc
		}
	}
	return nil
}

func (s *Set) borrowedAnnouncement(r *catalog.Release) *view.Announcement {
	doc := s.liveAnnouncer(r)
	if doc == nil {
		return nil
	}
	announcement := announcementIn(doc)
	if name := s.live.coverName(doc); name != "" {
		announcement.Cover = s.Base.Link(borrowedCover(r, name))
	}
	return announcement
}

func borrowedCover(r *catalog.Release, name string) urls.Path {
	return r.Path() + urls.Path("announcement"+path.Ext(name))
}

// releaseFiller gets the text that content/releases/ has for a release. doc is nil if there is none.
type releaseFiller = func(page *view.Page, doc *docs.Page, links map[string]string, html string)

// PlanRelease plans the page of a release, with what its announcement adds to it.
func (s *Set) PlanRelease(plan *planner.Plan, r *catalog.Release, fill releaseFiller) {
	if doc := s.announcements().of[r]; doc != nil && doc.IsReleaseText() {
		plan.Pages = append(plan.Pages, s.releasePage(r, doc, fill))
		return
	}
	s.AddPage(plan, r.Path(), "release", func(page *view.Page) { fill(page, nil, nil, "") })
	if doc := s.liveAnnouncer(r); doc != nil {
		if name := s.live.coverName(doc); name != "" {
			plan.AddFile(borrowedCover(r, name), func() ([]byte, error) { return folder.Read(s.live.working().Fs, s.live.coverFile(name)) })
		}
	}
}

func (s *Set) releasePage(r *catalog.Release, doc *docs.Page, fill releaseFiller) planner.Page {
	page := s.NewPage(r.Path(), "release", func(page *view.Page) {
		links, html := s.textOf(s.working(), doc)
		fill(page, doc, links, html)
	})
	page.Doc = doc
	page.Written = s.written(s.working(), doc, func(typed *docs.Page) planner.Page { return s.releasePage(r, typed, fill) })
	return page
}

// releasePages returns the pages of the releases that have hand-written text.
func (s *Set) releasePages() (pages []planner.Page) {
	for r, doc := range s.announcements().of {
		if doc.IsReleaseText() {
			pages = append(pages, *s.Generated(r.Path()))
		}
	}
	slices.SortFunc(pages, func(a, b planner.Page) int { return cmp.Compare(a.Path, b.Path) })
	return pages
}

// releaseOfText returns the release whose page shows the file or the path that a link of content/ names, or nil.
func (s *Set) releaseOfText(name string) *catalog.Release {
	for r, doc := range s.announcements().of {
		if doc.IsReleaseText() && (doc.Name == name || doc.Path == urls.Path(name+"/")) {
			return r
		}
	}
	return nil
}

func (s *Set) checkAnnouncements() diag.List {
	found := slices.Clone(s.announcements().problems)
	for _, doc := range s.announcements().of {
		if doc.IsReleaseText() {
			found = append(found, s.checkDocLinks(s.working(), doc)...)
		}
		if doc.Cover() != "" && s.coverName(doc) == "" && externalCover(doc) == "" {
			found = append(found, planner.BrokenLink.At(doc.File, 0, "the image %q is missing, so the release has no cover", doc.Cover()).
				WithFix("Name a file beside this page, a file of static/ such as /cover.png, or a full URL."))
		}
	}
	return found.Sorted()
}
