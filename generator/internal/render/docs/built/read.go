// Package built reads the pages of a manual that another tool has made, and adds annals' script to them.
package built

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/render/docs/prose"
)

// Page is a file of HTML.
type Page struct {
	// HTML is the file as its tool wrote it.
	HTML  []byte
	Title string
	// Sections hold the text of its main part. Sum changes with that text, and not with a version or a date around it.
	Sections []prose.Section
	Sum      [sha256.Size]byte
	// Links are the URLs that it refers to.
	Links []string
	// IsUnlisted marks a redirect, and a page that asks search engines to leave it out.
	IsUnlisted bool
}

// IsIndex reports whether a file, named from the manual's top, is one of the pages that Sphinx makes of all the others.
func IsIndex(name string) bool {
	first, _, _ := strings.Cut(strings.TrimSuffix(name, ".html"), "/")
	isSearch := name == "search.html" || name == "search/index.html"
	return isSearch || slices.Contains([]string{"py-modindex", "_modules", "_static", "_downloads"}, first) || strings.HasPrefix(first, "genindex")
}

// Read takes any bytes. A page that cannot be parsed has no text.
func Read(data []byte) *Page {
	p := &Page{HTML: withoutScript(data), Sections: []prose.Section{{}}}
	root, err := html.Parse(bytes.NewReader(charset.Decode(p.HTML).Bytes))
	if err != nil {
		p.Sum = sha256.Sum256(p.HTML)
		return p
	}
	headTitle := ""
	for node := range root.Descendants() {
		switch {
		case node.DataAtom == atom.Title && node.Parent.DataAtom == atom.Head:
			headTitle = textOf(node)
		case node.DataAtom == atom.Meta:
			isNoIndex := attribute(node, "name") == "robots" && strings.Contains(attribute(node, "content"), "noindex")
			p.IsUnlisted = p.IsUnlisted || isNoIndex || strings.EqualFold(attribute(node, "http-equiv"), "refresh")
		case attribute(node, "rel") != "canonical":
			if link := cmp.Or(attribute(node, "href"), attribute(node, "src")); link != "" {
				p.Links = append(p.Links, link)
			}
		}
	}
	reader := sectionReader{page: p}
	reader.read(mainOf(root))
	reader.endSection()
	p.Sum = sha256.Sum256(fmt.Append(nil, p.Title, p.Sections))
	p.Title = cmp.Or(p.Title, headTitle)
	return p
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// mainOf returns the part of a page that is its own: its one article, or else its main part, or else all.
func mainOf(root *html.Node) *html.Node {
	var main, articles []*html.Node
	for node := range root.Descendants() {
		if node.DataAtom == atom.Main || attribute(node, "role") == "main" {
			main = append(main, node)
		}
	}
	if len(main) > 0 {
		root = main[0]
	}
	for node := range root.Descendants() {
		if node.DataAtom == atom.Article {
			articles = append(articles, node)
		}
	}
	if len(articles) == 1 && len(textOf(articles[0]))*2 > len(textOf(root)) {
		return articles[0]
	}
	return root
}

var (
	frameElements = []atom.Atom{atom.Head, atom.Nav, atom.Footer, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Button, atom.Svg}
	// frameClasses mark the links beside headings, line numbers, and the date of the last change.
	frameClasses   = strings.Fields("headerlink header-anchor hash-link viewcode-link linenos md-source-file")
	inlineElements = []atom.Atom{atom.A, atom.Span, atom.Code, atom.Em, atom.Strong, atom.B, atom.I, atom.Abbr, atom.Kbd, atom.Sub, atom.Sup}
	headings       = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
)

func isFrame(node *html.Node) bool {
	isFrameClass := func(class string) bool { return slices.Contains(frameClasses, class) }
	return slices.Contains(frameElements, node.DataAtom) || attribute(node, "role") == "navigation" ||
		slices.ContainsFunc(strings.Fields(attribute(node, "class")), isFrameClass)
}

// writeText writes what a reader sees of a node. visit may take a child over, and then returns true.
func writeText(out *strings.Builder, node *html.Node, visit func(*html.Node) bool) {
	for child := range node.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			out.WriteString(child.Data)
		case child.Type != html.ElementNode || isFrame(child) || visit(child):
		case slices.Contains(inlineElements, child.DataAtom):
			writeText(out, child, visit)
		default:
			out.WriteByte(' ')
			writeText(out, child, visit)
			out.WriteByte(' ')
		}
	}
}

func textOf(node *html.Node) string {
	var out strings.Builder
	writeText(&out, node, func(*html.Node) bool { return false })
	return strings.Join(strings.Fields(out.String()), " ")
}

// sectionReader cuts a page's text at its headings, and at the entries of an API reference.
type sectionReader struct {
	page *Page
	text strings.Builder
}

func (r *sectionReader) read(main *html.Node) { writeText(&r.text, main, r.startSection) }

func (r *sectionReader) endSection() {
	r.page.Sections[len(r.page.Sections)-1].Text = strings.Join(strings.Fields(r.text.String()), " ")
	r.text.Reset()
}

func (r *sectionReader) startSection(node *html.Node) bool {
	level, id := slices.Index(headings, node.DataAtom)+1, attribute(node, "id")
	switch {
	case node.DataAtom == atom.Dt && id != "":
		r.endSection()
		r.page.Sections = append(r.page.Sections, prose.Section{Level: len(headings), ID: id, Title: id})
		return false // its signature is text
	case level == 1 && r.page.Title == "":
		r.page.Title = textOf(node)
		return true
	case level == 0:
		return false
	}
	// Sphinx gives the id to the section around the heading.
	isInSection := node.Parent.DataAtom == atom.Section || attribute(node.Parent, "class") == "section"
	if around := attribute(node.Parent, "id"); id == "" && isInSection && around != r.page.Sections[len(r.page.Sections)-1].ID {
		id = around
	}
	if id != "" {
		r.endSection()
		r.page.Sections = append(r.page.Sections, prose.Section{Level: level, ID: id, Title: textOf(node)})
	}
	return id != ""
}
