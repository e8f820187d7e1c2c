package prose

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/annals/annals/generator/internal/base/anchor"
	"github.com/annals/annals/generator/internal/base/markup"
)

// Slugger is one of the functions that MkDocs can use to make an id of a title. The zero value makes none.
type Slugger struct {
	Separator string
	// Unicode keeps the letters that are not ASCII.
	Unicode bool
	// PyMdown selects pymdownx.slugs, which has the options Case and PercentEncode.
	PyMdown, PercentEncode bool
	Case                   string
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

func (s Slugger) slug(title string) string {
	if s.PyMdown {
		return s.pyMdownSlug(title)
	}
	if !s.Unicode {
		title = norm.NFKD.String(title)
	}
	title = strings.TrimSpace(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && !s.Unicode || !isWordRune(r) && !unicode.IsSpace(r) && r != '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, title))
	var out strings.Builder
	wasGap := false
	for _, r := range title {
		isGap := unicode.IsSpace(r) || strings.ContainsRune(s.Separator, r)
		if !isGap {
			out.WriteRune(r)
		} else if !wasGap {
			out.WriteString(s.Separator)
		}
		wasGap = isGap
	}
	return out.String()
}

func (s Slugger) pyMdownSlug(title string) string {
	if title = strings.TrimSpace(norm.NFC.String(title)); s.Case == "fold" {
		title = cases.Fold().String(title)
	}
	title = strings.Map(func(r rune) rune {
		switch {
		case !isWordRune(r) && r != '-' && r != ' ':
			return -1
		case s.Case == "lower" || s.Case == "lower-ascii" && r <= unicode.MaxASCII:
			return unicode.ToLower(r)
		}
		return r
	}, title)
	if title = strings.ReplaceAll(title, " ", s.Separator); s.PercentEncode {
		return url.PathEscape(title)
	}
	return title
}

// idSet holds the ids of a page, each with the last one that was made from it.
type idSet map[string]string

var numberedID = regexp.MustCompile(`^(.*)_(\d{1,9})$`)

// unique numbers a slug as Python-Markdown does if it is taken or empty: usage, usage_1, usage_2.
func (s idSet) unique(slug string) string {
	id := cmp.Or(s[slug], slug)
	for id == "" || s[id] != "" {
		if match := numberedID.FindStringSubmatch(id); match != nil {
			number, _ := strconv.Atoi(match[2])
			id = match[1] + "_" + strconv.Itoa(number+1)
		} else {
			id += "_1"
		}
	}
	s[id], s[slug] = id, id
	return id
}

// slugText is the text from which MkDocs makes an id. It leaves out images, emoji, icons and tags.
func slugText(parent ast.Node, source []byte) string {
	var out strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			if node.IsRaw() {
				out.Write(node.Segment.Value(source))
			} else {
				out.WriteString(unescaped(node.Segment.Value(source)))
			}
		case *ast.String:
			out.WriteString(html.UnescapeString(string(node.Value)))
		case *ast.AutoLink:
			out.Write(node.Label(source))
		case *omittedInline:
			out.WriteString(node.text)
		case *ast.Image, *icon:
		default:
			out.WriteString(slugText(node, source))
		}
	}
	return out.String()
}

// Title is the heading at the top of a page, which the theme shows apart from the text.
type Title struct {
	Text string
	// ID is its anchor. GitHubID is another one, or empty.
	ID, GitHubID string
	// IsPlain is false if it holds more than text, such as an image, an icon or a link.
	IsPlain bool
}

// ReadTitle reads the Markdown of a title in a MkDocs dialect.
func (d Dialect) ReadTitle(typed []byte) Title {
	source := append([]byte("# "), typed...)
	c := &conversion{source: source, dialect: d}
	tree := d.parser().Parse(text.NewReader(source))
	c.nameHeadings(tree, Title{})
	heading := tree.FirstChild()
	title := Title{ID: idOf(heading), GitHubID: c.gitHubIDs[heading], IsPlain: true}
	var icons []ast.Node
	_ = ast.Walk(heading, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node.(type) {
		case *ast.Image, *ast.Link, *ast.RawHTML, *omittedInline:
			title.IsPlain = false
		case *icon:
			if title.IsPlain = false; entering {
				icons = append(icons, node)
			}
		}
		return ast.WalkContinue, nil
	})
	for _, node := range icons {
		node.Parent().RemoveChild(node.Parent(), node)
	}
	title.Text = markup.PlainOf(heading, source)
	return title
}

// nameHeadings gives each heading without a stated id the one of its tool. In a MkDocs dialect it also finds GitHub's
// id, where that is another and is free, since the same file is read there.
func (c *conversion) nameHeadings(tree ast.Node, title Title) {
	c.ids, c.gitHubIDs = idSet{title.ID: title.ID}, map[ast.Node]string{}
	ofGitHub := anchor.Set{cmp.Or(title.GitHubID, title.ID): 1}
	var unnamed []ast.Node
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if id := idOf(node); entering && id != "" {
			c.ids[id] = id
		} else if entering && node.Kind() == ast.KindHeading {
			unnamed = append(unnamed, node)
		}
		return ast.WalkContinue, nil
	})
	for _, heading := range unnamed {
		id := ofGitHub.Next(Anchor(strings.TrimSpace(anchor.Shown(heading, c.source))))
		if c.dialect.MkDocs {
			c.gitHubIDs[heading], id = id, c.ids.unique(c.dialect.HeadingSlug.slug(slugText(heading, c.source)))
		}
		heading.SetAttributeString("id", []byte(id))
	}
	for heading, id := range c.gitHubIDs {
		if c.ids[id] != "" {
			delete(c.gitHubIDs, heading)
		}
	}
}
