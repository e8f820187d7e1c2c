// Package markdown parses Markdown to blocks, with goldmark. Where a changelog is ragged in a common way,
// it reads what the author meant rather than what CommonMark says.
package markdown

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/role"
)

var (
	tooDeep      = diag.Define("too-deep", diag.Error)
	tooManyLinks = diag.Define("too-many-links", diag.Error)
)

// mdxComment matches {/* text */}, unless a code span starts with it. Its groups are the character before it, and the text.
var mdxComment = regexp.MustCompile("(?s)(^|[^`])\\{/\\*(.*?)\\*/\\}")

// isMDXStatement reports whether a block is JavaScript that MDX runs and does not show.
func isMDXStatement(b *syntax.Block) bool {
	return b.Kind == syntax.Paragraph && (strings.HasPrefix(b.Text, "import ") || strings.HasPrefix(b.Text, "export "))
}

// file is what is known about the text being parsed.
type file struct {
	in          syntax.Input
	links       references
	diagnostics diag.List
}

func newFile(in syntax.Input, roomForLinks int) *file {
	return &file{in: in, links: references{targets: map[string][]definition{}, room: roomForLinks}}
}

// Parse is the syntax.Parser of Markdown. It drops separator lines, and writes reference links inline.
func Parse(in syntax.Input) syntax.Document {
	matter, body, err := frontmatter.ReadLeniently(in.Path, []byte(normalize(in.Text)), "title", "version", "date", "draft")
	if refusal, refused := errors.AsType[diag.Diagnostic](err); refused {
		return syntax.Document{Diagnostics: diag.List{refusal}}
	}
	f := newFile(in, limits.Room(len(in.Text)))
	document := syntax.Document{Title: f.field(matter, "title"), Version: f.field(matter, "version"), Date: f.field(matter, "date")}
	document.Summary, document.Image = firstText(matter, "description", "summary"), firstText(matter, "image", "cover")
	document.Date = cmp.Or(document.Date, firstText(matter, "publishedat", "published_at", "publishdate", "pubdate", "createdat"))
	document.IsDraft = isDraft(matter)
	isMDX := strings.HasSuffix(in.Path, ".mdx")
	if isMDX {
		body = mdxComment.ReplaceAll(body, []byte("$1<!--$2-->"))
	}
	blocks := f.parse(string(body), 1, 0)
	if isMDX {
		blocks = slices.DeleteFunc(blocks, isMDXStatement)
	}
	if document.Diagnostics = f.diagnostics; f.diagnostics.Err() == nil {
		document.Blocks = tidy(foldAnnotations(blocks))
		role.ExpandIn(document.Blocks)
	}
	return document
}

func (f *file) field(matter frontmatter.Matter, key string) string {
	value, warnings := matter.Text(key)
	f.diagnostics = append(f.diagnostics, warnings...)
	return value
}

// firstText returns the first of the keys that has a single value. Themes give these keys other shapes too, which is no fault.
func firstText(matter frontmatter.Matter, keys ...string) string {
	for _, key := range keys {
		if value, _ := matter.Text(key); value != "" {
			return value
		}
	}
	return ""
}

// isDraft reads the keys by which Hugo, Docusaurus and Jekyll keep a post back. A value that is not understood keeps it back too.
func isDraft(matter frontmatter.Matter) bool {
	draft, ofDraft := matter.Bool("draft")
	unlisted, ofUnlisted := matter.Bool("unlisted")
	published, notBool := matter.Bool("published") // some themes put the date here
	return draft || unlisted || len(ofDraft)+len(ofUnlisted) > 0 || matter.Has("published") && !published && len(notBool) == 0
}

// ParsePiece returns all the blocks of a piece of a document, and whether it defines links for the other pieces.
func ParsePiece(piece string, clues syntax.Clues) (blocks []*syntax.Block, definesLinks bool) {
	f := newFile(syntax.Input{Clues: clues}, len(piece))
	blocks = f.parse(normalize(piece), 1, 0)
	return blocks, len(f.links.targets) > 0
}

// normalize fixes what word processors do to a text.
func normalize(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", " "), "\n• ", "\n- ")
}

func (f *file) report(code diag.Code, line int, fix, format string, args ...any) {
	f.diagnostics = append(f.diagnostics, code.At(f.in.Path, line, format, args...).WithFix("%s", fix))
}
