// Package anchor gives headings the anchors that GitHub gives them.
package anchor

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

var wordLike = []*unicode.RangeTable{unicode.Letter, unicode.Mark, unicode.Nd, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic}

// Slug is the anchor of the first heading that shows a text.
func Slug(shown string) string {
	if strings.ContainsAny(shown, "İΣ") { // their lower case is not one letter, or depends on their place in the word
		shown = cases.Lower(language.Und).String(shown)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case unicode.In(r, wordLike...):
			return unicode.ToLower(r)
		}
		return -1
	}, shown)
}

// Set counts the uses of each anchor of a document.
type Set map[string]int

// Next returns a slug, numbered if it is taken: fixed, fixed-1, fixed-2.
func (s Set) Next(slug string) string {
	anchor := slug
	for s[anchor] > 0 {
		anchor = slug + "-" + strconv.Itoa(s[slug])
		s[slug]++
	}
	s[anchor]++
	return anchor
}

// escapedTag matches the tags that GitHub shows as text. Any other vanishes, even the <T> of Vec<T>.
var escapedTag = regexp.MustCompile(`(?i)^</?(title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext)[\s/>]`)

// Shown returns the text that GitHub shows of a heading.
func Shown(heading ast.Node, source []byte) string {
	var out strings.Builder
	for node := heading.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			if node.IsRaw() {
				out.Write(node.Segment.Value(source))
			} else {
				out.WriteString(html.UnescapeString(string(util.UnescapePunctuations(node.Segment.Value(source)))))
			}
		case *ast.AutoLink:
			out.Write(node.Label(source))
		case *ast.RawHTML:
			if tag := node.Segments.Value(source); escapedTag.Match(tag) {
				out.Write(tag)
			}
		case *ast.Image:
		default:
			out.WriteString(Shown(node, source))
		}
	}
	return out.String()
}
