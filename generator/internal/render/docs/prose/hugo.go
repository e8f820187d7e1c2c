package prose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/annals/annals/generator/internal/base/anchor"
	"github.com/annals/annals/generator/internal/base/markup"
)

// mask stands for each byte of a shortcode while a text is parsed, so that offsets hold and no result shows one.
const mask = "\x1a"

var (
	// shortcode does not match one that is commented out to be shown, as {{</* this */>}} is.
	shortcode = regexp.MustCompile(`(?s)\{\{[<%]\s*/?\s*(?:[\w.-].*?)?[>%]\}\}`)
	figure    = regexp.MustCompile(`^\{\{[<%]\s*figure\s`)
	// ref matches {{< ref "page.md" >}} and relref. Its groups are the "rel" and the page.
	ref = regexp.MustCompile("^\\{\\{[<%]\\s*(rel)?ref\\s+(?:path=)?[\"`]?([^\"`]*?)[\"`]?\\s*[>%]\\}\\}$")

	hugoParser = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithParserOptions(parser.WithAttribute())).Parser()
)

func unmask(text string) string { return strings.ReplaceAll(text, mask, "") }

// ReadOutline reads a text that Hugo will render.
func ReadOutline(source []byte) Outline {
	masked, lineAt := slices.Clone(source), lineFinder(source)
	var links []Link
	for _, at := range shortcode.FindAllIndex(source, -1) {
		links = append(links, shortcodeLinks(source, at[0], at[1])...)
		copy(masked[at[0]:], strings.Repeat(mask, at[1]-at[0]))
	}
	document := hugoParser.Parse(text.NewReader(masked))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, isLink := markdownLink(node); isLink && entering {
			link.Line = lineAt(node.Pos())
			links = append(links, link)
		} else if parts := markup.RawLines(node); entering && len(parts) > 0 {
			links = append(links, tagLinks(masked, parts[0].Start, parts[len(parts)-1].Stop)...)
		}
		return ast.WalkContinue, nil
	})
	links = slices.DeleteFunc(links, func(link Link) bool { return strings.Contains(link.Destination, mask) })
	for i, link := range links {
		if link.End > 0 {
			links[i].Line = lineAt(link.Offset)
		}
	}
	slices.SortStableFunc(links, func(a, b Link) int { return a.Offset - b.Offset })
	taken := anchor.Set{}
	newID := func(heading *ast.Heading) string { return taken.Next(anchor.OfHugo(heading, masked)) }
	return Outline{Sections: readSections(document, masked, newID), Links: links}
}

func shortcodeLinks(source []byte, start, stop int) []Link {
	if figure.Match(source[start:stop]) {
		return attributeLinks(source, start, stop)
	}
	if match := ref.FindSubmatch(source[start:stop]); match != nil {
		return []Link{{Destination: string(match[2]), Offset: start, End: stop, Ref: true, Absolute: len(match[1]) == 0}}
	}
	return nil
}

func markdownLink(node ast.Node) (link Link, isLink bool) {
	switch node := node.(type) {
	case *ast.Link:
		return Link{Destination: string(node.Destination)}, true
	case *ast.Image:
		return Link{Destination: string(node.Destination), Image: true}, true
	}
	return Link{}, false
}
