package markup

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	voidElements   = strings.Fields("br hr img source track wbr")
	inlineElements = strings.Fields("a abbr b code del em i ins kbd mark q s samp small span strike strong sub sup tt u var video")
	blockElements  = strings.Fields(`blockquote caption center dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 li
		ol p pre summary table tbody td tfoot th thead tr ul`)
)

func tagName(tag []byte) (name string, closing bool) {
	tokens := html.NewTokenizer(bytes.NewReader(tag))
	closing = tokens.Next() == html.EndTagToken
	found, _ := tokens.TagName()
	return string(found), closing
}

// harmlessHTML keeps the tags that are meant as markup, drops comments, and escapes the rest: `<rule name>`
// and `<script>` are text. So is `<table>` in a sentence, unless the note also closes it.
func harmlessHTML(raw []byte, inNote search, block bool) string {
	var out strings.Builder
	tokens := html.NewTokenizer(bytes.NewReader(raw))
	for {
		kind := tokens.Next()
		typed := string(tokens.Raw())
		tokens.NextIsNotRawText()
		switch token := tokens.Token(); {
		case kind == html.ErrorToken:
			return out.String() + html.EscapeString(typed)
		case kind == html.TextToken:
			out.WriteString(html.EscapeString(token.Data))
		case kind == html.CommentToken && strings.HasPrefix(typed, "<!--"):
		case kind != html.CommentToken && kind != html.DoctypeToken && isMarkup(token, inNote, block):
			out.WriteString(typed)
			if kind == html.SelfClosingTagToken && token.Data == "video" {
				out.WriteString("</video>") // MDX writes <video … />, which in HTML would hold the rest of the note
			}
		default:
			out.WriteString(html.EscapeString(typed))
		}
	}
}

func isMarkup(tag html.Token, inNote search, block bool) bool {
	switch {
	case slices.Contains(voidElements, tag.Data):
		return len(tag.Attr) > 0 || tag.Data != "img" && tag.Data != "source" && tag.Data != "track"
	case tag.Data == "video" && len(tag.Attr) > 0:
		return true
	case block && slices.Contains(blockElements, tag.Data):
		return true
	case !slices.Contains(blockElements, tag.Data) && !slices.Contains(inlineElements, tag.Data):
		return false
	case tag.Type == html.SelfClosingTagToken:
		return len(tag.Attr) > 0
	}
	partner := "</" + tag.Data
	if tag.Type == html.EndTagToken {
		partner = "<" + tag.Data
	}
	return inNote(partner) || inNote(strings.ToUpper(partner))
}

// search reports whether a note holds a text.
type search func(text string) bool

// searchIn keeps its answers with the node's document, so that many tags do not each cost a pass over the note.
func searchIn(node ast.Node, note []byte) search {
	answers := node.OwnerDocument().Meta()
	return func(text string) bool {
		if answers[text] == nil {
			answers[text] = bytes.Contains(note, []byte(text))
		}
		return answers[text] == true
	}
}

var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements(slices.Concat(voidElements, inlineElements, blockElements)...)
	p.AllowURLSchemes(safeSchemes...)
	p.AllowRelativeURLs(true)
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("title").OnElements("a", "abbr", "img")
	p.AllowAttrs("src", "alt").OnElements("img")
	p.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("img")
	p.AllowAttrs("open").OnElements("details")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("colspan", "rowspan").Matching(bluemonday.Integer).OnElements("td", "th")
	p.AllowAttrs("align").Matching(bluemonday.CellAlign).OnElements("td", "th")
	p.AllowAttrs("tabindex").Matching(regexp.MustCompile(`^0$`)).OnElements("pre", "table")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^(chroma|[a-z][a-z0-9]{0,2})$`)).OnElements("pre", "span")
	allowVideos(p)
	return p
})

// sanitize removes what could run, then closes what is open, so that a note cannot reach into the page around it.
func sanitize(markup string, linker Linker) string {
	root := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	fragments, err := html.ParseFragment(strings.NewReader(policy().Sanitize(markup)), root)
	if err != nil {
		return html.EscapeString(markup) // nested too deeply to parse
	}
	for _, fragment := range fragments {
		root.AppendChild(fragment)
	}
	for _, node := range slices.Collect(root.Descendants()) {
		adapt(node, linker)
	}
	var out strings.Builder
	for node := range root.ChildNodes() {
		if err := html.Render(&out, node); err != nil {
			return html.EscapeString(markup)
		}
	}
	return out.String()
}

// adapt makes an element of a user's HTML fit the page.
func adapt(node *html.Node, linker Linker) {
	switch node.DataAtom {
	case atom.A:
		resolveAttribute(node, "href", linker)
	case atom.Img:
		resolveAttribute(node, "src", linker)
		if attribute(node, "alt") < 0 {
			node.Attr = append(node.Attr, html.Attribute{Key: "alt"})
		}
	case atom.Video:
		adaptVideo(node, linker)
	case atom.Source, atom.Track:
		resolveAttribute(node, "src", linker)
	case atom.H1, atom.H2, atom.H3:
		node.DataAtom, node.Data = atom.H4, "h4"
	case atom.Li:
		if node.Parent.DataAtom != atom.Ul && node.Parent.DataAtom != atom.Ol {
			node.DataAtom, node.Data = atom.Div, "div" // it would end the note's own list item
		}
	case atom.Details:
		unfoldIfEmpty(node)
	}
}

func attribute(node *html.Node, key string) int {
	return slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func resolveAttribute(node *html.Node, key string, linker Linker) {
	if i := attribute(node, key); i >= 0 {
		if node.Attr[i].Val = linker.target(node.Attr[i].Val, key != "href"); node.Attr[i].Val == "" {
			node.Attr = slices.Delete(node.Attr, i, i+1)
		}
	}
}

// unfoldIfEmpty makes plain text of a <details> whose content became notes and sections of its own.
func unfoldIfEmpty(details *html.Node) {
	for child := range details.ChildNodes() {
		if child.DataAtom != atom.Summary && (child.Type != html.TextNode || strings.TrimSpace(child.Data) != "") {
			return
		}
	}
	details.DataAtom, details.Data, details.Attr = atom.Div, "div", nil
	for child := range details.ChildNodes() {
		if child.DataAtom == atom.Summary {
			child.DataAtom, child.Data = atom.P, "p"
		}
	}
}
