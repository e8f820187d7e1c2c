package announce

import (
	"path"
	"strings"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/render/export"
)

// Lead is what stands above the notes of a release that has a post or a page of its own. Any field may be empty.
type Lead struct {
	// Title and Opening are plain text.
	Title, Opening string
	// Cover and More are absolute URLs: of its picture, and of its whole text.
	Cover, More string
}

// leadAbove returns the Markdown of the lead. A post's own text may be the body, so it omits what that has already.
func (a Announcement) leadAbove(body string) string {
	var out export.Writer
	if a.Lead.Title != "" {
		out.Put(syntax.Heading, "## "+export.Escape(a.Lead.Title))
	}
	if a.Lead.Cover != "" && !a.AsText && !strings.Contains(body, path.Base(a.Lead.Cover)) {
		out.Put(syntax.Paragraph, "![](<"+urlEscaper.Replace(a.Lead.Cover)+">)")
	}
	if opening := a.Lead.Opening; opening != "" && !strings.Contains(oneLine(markup.Plain(body)), oneLine(strings.TrimSuffix(opening, "…"))) {
		out.Put(syntax.Paragraph, export.Escape(opening))
	}
	if a.Lead.More != "" {
		out.Put(syntax.Paragraph, "[Read the announcement](<"+urlEscaper.Replace(a.Lead.More)+">)")
	}
	return strings.TrimRight(out.String(), "\n") + "\n\n"
}

var urlEscaper = strings.NewReplacer("<", "%3C", ">", "%3E", "\n", "%0A", `\`, "%5C")

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
