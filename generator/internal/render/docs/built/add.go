package built

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Additions is what annals puts into a page.
type Additions struct {
	// Script is the URL of the script, and Data the JSON that it reads.
	Script string
	Data   []byte
	// Canonical, if set, takes the place of the page's own canonical link.
	Canonical string
}

// addedScript matches the script that a page of a snapshot has.
var addedScript = regexp.MustCompile(`<script defer src="[^"]*" data-annals="[^"]*"></script>`)

func withoutScript(page []byte) []byte {
	if !bytes.Contains(page, []byte(" data-annals=")) {
		return page
	}
	return addedScript.ReplaceAll(page, nil)
}

// With returns the page with additions at the end of its head, and all other bytes as they were.
// A fragment of HTML, which has neither head nor body, stays as it is.
func (p *Page) With(a Additions) string {
	added := fmt.Sprintf(`<script defer src="%s" data-annals="%s"></script>`, html.EscapeString(a.Script), escapeASCII(string(a.Data)))
	if a.Canonical != "" {
		added = `<link rel="canonical" href="` + html.EscapeString(a.Canonical) + `">` + added
	}
	var out strings.Builder
	tokens, done, isDocument := html.NewTokenizer(bytes.NewReader(p.HTML)), 0, false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := p.HTML[done : done+len(tokens.Raw())]
		token := tokens.Token()
		isDocument = isDocument || kind == html.DoctypeToken || slices.Contains(documentElements, token.DataAtom)
		if endsHead(token) {
			break
		}
		if done += len(raw); a.Canonical == "" || !slices.Contains(token.Attr, html.Attribute{Key: "rel", Val: "canonical"}) {
			out.Write(raw)
		}
	}
	if !isDocument {
		return string(p.HTML)
	}
	return out.String() + added + string(p.HTML[done:])
}

var (
	documentElements = []atom.Atom{atom.Html, atom.Head, atom.Body, atom.Title}
	headElements     = []atom.Atom{atom.Html, atom.Head, atom.Title, atom.Meta, atom.Link, atom.Script, atom.Style, atom.Base, atom.Noscript}
)

// endsHead allows for a minified page, which may have neither </head> nor <body>.
func endsHead(token html.Token) bool {
	isStart := token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken
	return token.Type == html.EndTagToken && token.DataAtom == atom.Head || isStart && !slices.Contains(headElements, token.DataAtom)
}

// escapeASCII makes text that is the same in any encoding that the page may have.
func escapeASCII(text string) string {
	var out strings.Builder
	for _, r := range html.EscapeString(text) {
		if r < 0x80 {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "&#%d;", r)
		}
	}
	return out.String()
}
