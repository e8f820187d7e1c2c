package manual

import (
	"bytes"
	"cmp"
	"html"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/planner"
)

// target is where a link of a hand-written page leads. Its url is empty if that is nowhere.
type target struct {
	url string
	// lacksHeading says that the page is there, but not the heading that the link names.
	lacksHeading bool
}

func (s *Set) docLinks(m *manual, doc *docs.Page) map[string]string {
	links := map[string]string{}
	for _, link := range doc.Outline().Links {
		if link.End == 0 {
			links[link.Destination] = s.follow(m, doc, link).url
		}
	}
	return links
}

// docText resolves the links of HTML tags and shortcodes, for which Hugo has no hook.
func (s *Set) docText(m *manual, doc *docs.Page) []byte {
	var text []byte
	done := 0
	for _, link := range doc.Outline().Links {
		if link.End == 0 {
			continue
		}
		if href := s.follow(m, doc, link).url; href != "" && href != link.Destination {
			text = append(append(text, doc.Body[done:link.Offset]...), html.EscapeString(href)...)
			done = link.End
		}
	}
	return append(text, doc.Body[done:]...)
}

// follow resolves a link of a page within that page's version.
func (s *Set) follow(m *manual, doc *docs.Page, link prose.Link) target {
	parsed, err := url.Parse(link.Destination)
	switch {
	case markup.IsExternal(link.Destination) && err == nil:
		return target{url: cmp.Or(s.followOwnURL(m, doc, parsed), link.Destination)}
	case markup.IsExternal(link.Destination):
		return target{url: link.Destination}
	case err != nil:
		return target{}
	case link.Ref:
		return target{url: s.followRef(m, doc, parsed, link.Absolute)}
	}
	found := s.followWithin(m, doc, parsed)
	// The home page's text is the working tree's, even where the plain paths are a release's.
	if found.url == "" && doc.IsHomeText() && m != s.working() {
		found = s.followWithin(s.working(), doc, parsed)
	}
	if found.url == "" && !found.lacksHeading {
		found.url = s.followOut(m, doc, parsed, link.Image)
	}
	return found
}

// followWithin finds a page or a file of the site.
func (s *Set) followWithin(m *manual, doc *docs.Page, link *url.URL) (found target) {
	for _, name := range doc.Meanings(link.Path) {
		place, page, exists := s.place(m, doc, strings.TrimSuffix(name, "/"), link.Path)
		if !exists {
			continue
		}
		anchor, hasAnchor := anchorIn(page, link.Fragment)
		if hasAnchor {
			return target{url: s.Base.Link(place) + planner.SuffixOf(&url.URL{RawQuery: link.RawQuery, Fragment: anchor})}
		}
		// A plugin of another tool may have made the heading, so the page is still worth the link.
		if found.lacksHeading = true; doc.IsForeign() && page != doc {
			found.url = s.Base.Link(place)
		}
	}
	return found
}

// place finds anything in the site by a name that a link of doc may mean. page is set for a hand-written one.
func (s *Set) place(m *manual, doc *docs.Page, name, link string) (_ urls.Path, page *docs.Page, found bool) {
	isHome := name == "" || name == "." || docs.IsPage(name) && docs.PathOf(name) == urls.Home
	switch {
	case strings.HasPrefix(name, ".."):
		return "", nil, false
	case link == "" && doc.IsForeign():
		return m.prefix + doc.Path, doc, true
	case isHome && m.At(urls.Home) != nil:
		return m.prefix, m.At(urls.Home), true
	case isHome:
		return urls.Home, nil, true
	case m.Built != nil && m.Built.Files[name] != "":
		return m.prefix + urls.Path(name), nil, true
	case m.Files[name] != "":
		return s.storedAt(m, name), nil, true
	case s.Theme.Static[name] != "":
		if borrowed, _ := m.Borrow(doc, link); m.Tag != "" && s.docFiles.of[m]()[borrowed] != "" {
			return s.storedAt(m, borrowed), nil, true // as it stood at the tag
		}
		return urls.Path(name), nil, true
	case s.Theme.Static[name+"/index.html"] != "":
		return urls.Path(name + "/"), nil, true
	}
	if release := s.releaseOfText(name); release != nil {
		return release.Path(), nil, true
	}
	if page = m.Named(name); page != nil && !page.RepeatsNotes {
		return m.prefix + page.Path, page, true
	}
	if page = m.lookups().byAlias[urls.Path(name+"/")]; page != nil && s.canRedirect(m, urls.Path(name+"/")) {
		return m.prefix + page.Path, page, true
	}
	place, found := s.otherPlace(name)
	return place, nil, found
}

// otherPlace finds what annals makes, and a page that a link names with its version.
func (s *Set) otherPlace(name string) (urls.Path, bool) {
	isOther := func(p *planner.Part) bool { return !p.Written || p.Prefix != urls.Home }
	for _, place := range []urls.Path{urls.Path(name + "/"), urls.OfFile(name)} {
		if page, file := s.FindIn(place.File(), isOther); page != nil || file != nil {
			return place, true
		}
	}
	return "", false
}

// anchorIn finds a heading of a hand-written page, or an id that its text may state. Any anchor will do for another page.
func anchorIn(doc *docs.Page, fragment string) (anchor string, found bool) {
	if doc == nil || fragment == "" || fragment == doc.TitleID {
		return fragment, true
	}
	sections := doc.Outline().Sections
	isStated := func(before string) bool { return bytes.Contains(doc.Body, []byte(before+fragment+before[1:])) }
	if slices.ContainsFunc(sections, func(s prose.Section) bool { return s.ID == fragment }) || isStated(`="`) || isStated(`='`) {
		return fragment, true
	}
	if !doc.IsForeign() {
		return "", false
	}
	if doc.Document().HasID(fragment) || doc.Built != nil {
		return fragment, true
	}
	// Tools differ in the ids that they make of "A - B" and of a repeated heading.
	for _, section := range append([]prose.Section{{ID: doc.TitleID}}, sections...) {
		if section.ID != "" && lettersOf(section.ID) == lettersOf(fragment) {
			return section.ID, true
		}
	}
	return fragment, false
}

func lettersOf(id string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, id)
}

// followRef finds a page as Hugo's ref does: from the page's folder, from content/, or by a name that only one has.
func (s *Set) followRef(m *manual, doc *docs.Page, link *url.URL, absolute bool) string {
	place, found := m.prefix+doc.Path, link.Path == ""
	for _, name := range []string{doc.Meanings(link.Path)[0], path.Clean("/" + link.Path)[1:]} {
		if !found {
			place, _, found = s.place(m, doc, name, link.Path)
		}
	}
	if !found && !strings.Contains(link.Path, "/") {
		if page := m.OnlyNamed(link.Path); page != nil {
			place, found = m.prefix+page.Path, true
		}
	}
	switch {
	case !found:
		return s.followOut(m, doc, link, false)
	case absolute:
		return s.Base.Absolute(place) + planner.FragmentOf(link)
	}
	return s.Base.Link(place) + planner.FragmentOf(link)
}
