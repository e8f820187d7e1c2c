package docs

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/markup"
)

var badAnnouncement = diag.Define("announcement", diag.Warning)

// releasesFolder is the folder of content/ whose pages are shown on the pages of releases.
const releasesFolder = "releases/"

// maxOpening is how many bytes of a first paragraph serve as an opening.
const maxOpening = 400

// takeReleaseTexts moves the pages of content/releases/ to c.releaseTexts, and returns the others.
func (c *Content) takeReleaseTexts(pages []*Page) []*Page {
	return slices.DeleteFunc(pages, func(page *Page) bool {
		if page.IsReleaseText() {
			c.releaseTexts = append(c.releaseTexts, page)
		}
		return page.IsReleaseText()
	})
}

// IsReleaseText reports whether p is content/releases/2.0.0.md or content/releases/2.0.0/index.md. Such a page has no
// URL of its own.
func (p *Page) IsReleaseText() bool {
	return !p.IsForeign() && strings.HasPrefix(p.Name, releasesFolder) && p.place != releasesFolder
}

// announced returns the name of the release that p announces, or "".
func (p *Page) announced() (name string, _ error) {
	switch stated := p.Params["release"].(type) {
	case string:
		return stated, nil
	case nil:
	default:
		// YAML reads 2.10 as the number 2.1.
		return "", badAnnouncement.At(p.File, 0, "release is not text, so this page announces nothing").
			WithFix(`Put the version in quotes, as in release: "2.10".`)
	}
	if !p.IsReleaseText() {
		return "", nil
	}
	if isFolderPage(p.Name) {
		return path.Dir(strings.TrimPrefix(p.Name, releasesFolder)), nil
	}
	return strings.TrimSuffix(strings.TrimPrefix(p.Name, releasesFolder), path.Ext(p.Name)), nil
}

// Announcements finds the page that announces each release. An unlisted page announces none, since nothing may lead to it.
func (c *Content) Announcements(releases *catalog.Catalog) (map[*catalog.Release]*Page, diag.List) {
	found := map[*catalog.Release]*Page{}
	var problems diag.List
	for _, page := range slices.Concat(c.releaseTexts, c.Pages) {
		release, err := page.announcedIn(releases)
		if first := found[release]; first != nil {
			err = badAnnouncement.At(page.File, 0, "%s already announces %s", first.File, release.Name()).WithFix("Keep one of the two.")
		}
		switch {
		case err != nil && !page.IsForeign(): // another tool may have its own use for the key
			problems = append(problems, diag.First(err))
		case err == nil && release != nil:
			found[release] = page
		}
	}
	return found, problems
}

// OnlyAnnouncements returns a Content that has no page of its own: only the texts that may announce a release, and
// their covers. A snapshot takes these from the working tree.
func (c *Content) OnlyAnnouncements() *Content {
	only := Empty()
	only.Fs, only.Files = c.Fs, map[string]string{}
	for _, page := range slices.Concat(c.releaseTexts, c.Pages) {
		if name, _ := page.announced(); name == "" {
			continue
		}
		only.releaseTexts = append(only.releaseTexts, page)
		for _, name := range page.CoverNames() {
			if file := c.Files[name]; file != "" {
				only.Files[name] = file
			}
		}
	}
	return only
}

// announcedIn returns nil for a page that is no announcement.
func (p *Page) announcedIn(releases *catalog.Catalog) (*catalog.Release, error) {
	name, err := p.announced()
	if name == "" || p.Unlisted {
		return nil, err
	}
	release, err := releases.Find(name)
	if err == nil {
		return release, nil
	}
	cause, consequence := diag.First(err), "this page announces nothing"
	if p.IsReleaseText() {
		consequence = "this page is left out"
	}
	return nil, badAnnouncement.At(p.File, 0, "%s, so %s", cause.Message, consequence).WithFix("%s", cause.Fix)
}

// Headline is the title that a page states. It is empty if only its file's name gives one.
func (p *Page) Headline() string { return p.title }

// Cover is the destination of a page's picture as its front matter has it, or "".
func (p *Page) Cover() string {
	image, _ := p.Params["image"].(string)
	return strings.TrimSpace(image)
}

// CoverNames returns the names of the files that a page's cover may mean. It has none if it is on another site.
func (p *Page) CoverNames() []string {
	link, err := url.Parse(p.Cover())
	if err != nil || link.Path == "" || markup.IsExternal(p.Cover()) {
		return nil
	}
	return p.Meanings(link.Path)
}

// Opening is a page's description, or else its first paragraph, as plain text.
func (p *Page) Opening() string { return cmp.Or(p.Description, OpeningOf(string(p.Body))) }

// OpeningOf returns the first paragraph of a text, plain and short. It skips headings, pictures, markup and shortcodes.
// It gives up at code and comments, since an empty line does not end those.
func OpeningOf(markdown string) string {
	for block := range strings.SplitSeq(strings.ReplaceAll(markdown, "\r\n", "\n"), "\n\n") {
		block = strings.TrimSpace(block)
		switch {
		case strings.HasPrefix(block, "```"), strings.HasPrefix(block, "~~~"), strings.Contains(block, "<!--"):
			return ""
		case block == "", strings.ContainsAny(block[:1], "#<!|:"), strings.Contains(block, "{{"), strings.HasPrefix(block, "import "):
		default:
			return markup.Shorten(markup.Plain(block), maxOpening)
		}
	}
	return ""
}
