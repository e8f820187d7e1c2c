package docs

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/docs/prose"
)

// Each has the heading as its first group, and its text as the second or the third.
var (
	firstTitle = regexp.MustCompile(`\A\s*(# +(.+))`)
	// foreignTitle may stand below imports and comments, and be underlined.
	foreignTitle = regexp.MustCompile(`\A(?:\s|import [^\n]*\n|` + oneComment + `)*(# +(.+)|([^\s<].*)\n=+ *(?m:$))`)
	// mkdocsTitle needs no space after its #.
	mkdocsTitle = regexp.MustCompile(`\A(?:\s|` + oneComment + `)*(# *([^#\s].*)|([^\s<#].*)\n=+ *(?m:$))`)
)

// oneComment ends at the first -->, so that it takes in no text between two comments.
const oneComment = `<!--(?:[^-]|-[^-]|--+[^->])*--+>`

// titleEnd matches what follows a title: closing #s, and {#id}, {: #id } or {/* #id */}. Its group is the id.
var titleEnd = regexp.MustCompile(`(?: +#+)? *(?:\{(?::|/\*)? *#([^\s{}]+)[^{}]*\})?\s*$`)

// takeTitle returns the body without the heading at its top, if that is the title.
func (t *Text) takeTitle(body []byte) []byte {
	pattern, take := firstTitle, t.takeOwnTitle
	if t.dialect.MkDocs {
		pattern, take = mkdocsTitle, t.takeMkDocsTitle
	} else if t.isForeign {
		pattern, take = foreignTitle, t.takeForeignTitle
	}
	at := pattern.FindSubmatchIndex(body)
	if at == nil || !take(pattern.Expand(nil, []byte("$2$3"), body, at)) {
		return body
	}
	return slices.Concat(body[:at[2]], frontmatter.Blank(body[at[2]:], at[3]-at[2]))
}

func splitTitle(typed []byte) (title, id string, hasBraces bool) {
	end := titleEnd.FindSubmatch(typed)
	typed = bytes.TrimSuffix(typed, end[0])
	return markup.Inline(string(typed), markup.Linker{}).Plain, string(end[1]), bytes.ContainsRune(typed, '{')
}

// takeOwnTitle leaves the heading in a page of content/ whose front matter states another title.
func (t *Text) takeOwnTitle(typed []byte) bool {
	title, id, _ := splitTitle(typed)
	if t.title != "" && t.title != title {
		return false
	}
	t.title, t.TitleID = title, id
	return true
}

// takeForeignTitle does as the other tools: they show the heading, and use a stated title in the navigation.
func (t *Text) takeForeignTitle(typed []byte) bool {
	title, id, hasBraces := splitTitle(typed)
	if title == "" || hasBraces {
		return false // a picture or a macro, which a title cannot hold
	}
	t.label, t.title, t.TitleID = cmp.Or(t.label, t.title), title, cmp.Or(id, prose.Anchor(title))
	t.heading.ID = t.TitleID
	return true
}

// takeMkDocsTitle leaves a heading in the page if it holds more than text. That text still names the page.
func (t *Text) takeMkDocsTitle(typed []byte) bool {
	heading := t.dialect.ReadTitle(typed)
	t.label, t.title = cmp.Or(t.label, t.title), cmp.Or(heading.Text, t.title)
	if !heading.IsPlain || heading.Text == "" {
		return false
	}
	t.heading, t.TitleID = heading, heading.ID
	return true
}
