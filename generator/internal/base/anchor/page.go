package anchor

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// OfHugo is the id that Hugo gives the first heading of its text on a page. Unlike GitHub it drops accents that stand
// apart from their letter, and the vowel signs of scripts such as Hindi.
func OfHugo(heading ast.Node, source []byte) string {
	var shown []byte
	for node := heading.FirstChild(); node != nil; node = node.NextSibling() {
		first := node
		for first.HasChildren() { // Hugo reads no further into emphasis or a link
			first = first.FirstChild()
		}
		if part, isText := first.(*ast.Text); isText {
			shown = append(shown, part.Segment.Value(source)...)
		}
	}
	return cmp.Or(strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, string(bytes.TrimSpace(util.ResolveEntityNames(shown)))), "heading")
}

var (
	pageParser = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithParserOptions(parser.WithAttribute())).Parser()
	// unusualHeading matches a line that may be a heading on which Hugo and GitHub differ, or the underline of any.
	unusualHeading = regexp.MustCompile("(?m)^[ >]*(?:#.*[^\x00-\x7f]|#.*[<*_\\[&]|=+ *$|-+ *$)")
	// shortcode matches the start of one. Its group is the slash of a closing one.
	shortcode = regexp.MustCompile(`\{\{[<%]\s*(/?)`)
)

// AddTo returns a page's Markdown with GitHub's anchor in each heading whose id is another, so that links to both work.
func AddTo(page []byte) []byte {
	if !unusualHeading.Match(page) {
		return page
	}
	var out []byte
	done, shortcodes := 0, shortcode.FindAllSubmatchIndex(page, -1)
	for _, h := range missingIn(page) {
		next, _ := slices.BinarySearchFunc(shortcodes, h.start, func(at []int, start int) int { return at[0] - start })
		// What a shortcode encloses may be code, in which # starts a comment.
		if isEnclosed := next < len(shortcodes) && shortcodes[next][3] > shortcodes[next][2]; !isEnclosed {
			out = append(append(out, page[done:h.start]...), `<span id="`+h.anchor+`"></span>`...)
			done = h.start
		}
	}
	return append(out, page[done:]...)
}

// missing is an anchor, and the start of the text of the heading that lacks it.
type missing struct {
	anchor string
	start  int
}

func missingIn(page []byte) (list []missing) {
	ofGitHub, ids := Set{}, Set{}
	_ = ast.Walk(pageParser.Parse(text.NewReader(page)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Kind() != ast.KindHeading || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		anchor := ofGitHub.Next(Slug(Shown(node, page)))
		if stated, isStated := node.AttributeString("id"); isStated {
			id, _ := stated.([]byte)
			ids[string(id)]++
		} else {
			ids.Next(OfHugo(node, page))
			if anchor != "" && !shortcode.Match(node.Lines().Value(page)) {
				list = append(list, missing{anchor, node.Lines().At(0).Start})
			}
		}
		return ast.WalkSkipChildren, nil
	})
	return slices.DeleteFunc(list, func(m missing) bool { return ids[m.anchor] > 0 })
}
