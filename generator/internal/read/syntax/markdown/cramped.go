package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// maxHeadingLength bounds the lines that are searched for a heading.
const maxHeadingLength = 1000

// htmlParser ends a run of HTML at the heading of a release, where CommonMark would wait for a blank line.
type htmlParser struct{ parser.BlockParser }

func (p htmlParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, segment := reader.PeekLine()
	block, isHTML := node.(*ast.HTMLBlock)
	if isHTML && endsAtBlankLine(block) && stateOf(pc).isInComment(block, reader.Source()) {
		block.Lines().Append(segment)
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	waitsForBlankLine := isHTML && endsAtBlankLine(block) && node.Parent().Kind() == ast.KindDocument
	if waitsForBlankLine && bytes.HasPrefix(line, []byte("#")) && stateOf(pc).clues.NamesRelease(string(bytes.TrimLeft(line, "#"))) {
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// isInComment reports whether the lines of HTML so far end within a comment, which a blank line then does not end.
// It must be called once for each line.
func (s *parseState) isInComment(block *ast.HTMLBlock, source []byte) bool {
	last := block.Lines().At(block.Lines().Len() - 1)
	opens, closes := bytes.LastIndex(last.Value(source), []byte("<!--")), bytes.LastIndex(last.Value(source), []byte("-->"))
	if opens != closes || block.Lines().Len() == 1 {
		s.inComment = opens > closes && last.Stop <= s.lastCommentEnd
	}
	return s.inComment
}

// endsAtBlankLine is true of HTML that has no closing mark to wait for, as a comment or a script has.
func endsAtBlankLine(block *ast.HTMLBlock) bool { return block.HTMLBlockType > ast.HTMLBlockType5 }

// freshParagraphParser starts a paragraph at a line that CommonMark would add to the one before it, although
// its author forgot only a blank line: a label, a heading or the definition of a link.
type freshParagraphParser struct{ parser.BlockParser }

var (
	definitionLine = regexp.MustCompile(`^\[[^\]]+\]: +<?https?://\S+\s*$`)
	// crampedHeading matches "##Fixed" and "#1.2.0", but not the "#12" of an issue.
	crampedHeading = regexp.MustCompile(`^(#{2,6})([\pL\d\[].*)|^(#)(v?\d+\.\d.*)`)
)

func (freshParagraphParser) CanInterruptParagraph() bool { return true }

func (freshParagraphParser) CanAcceptIndentedLine() bool { return true }

func (p freshParagraphParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	source := reader.Source()
	atMargin := len(line) > 0 && line[0] != ' ' && (at.Start == 0 || source[at.Start-1] == '\n')
	startsAfresh := atMargin && stateOf(pc).startsAfresh(line, source[at.Stop:])
	if startsAfresh || isLongRunOfDefinitions(pc.LastOpenedBlock().Node, line, source) {
		return p.BlockParser.Open(parent, reader, pc)
	}
	return nil, parser.NoChildren
}

// isLongRunOfDefinitions finds where to cut a paragraph of definitions, over which goldmark takes quadratic time.
func isLongRunOfDefinitions(open ast.Node, line, source []byte) bool {
	const longRun = 128
	if open == nil || open.Lines().Len() < longRun || !bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte("[")) {
		return false
	}
	start := bytes.TrimLeft(source[open.Lines().At(0).Start:], " \t")
	return bytes.HasPrefix(start, []byte("[")) && bytes.Contains(start[:min(len(start), maxReferenceLength)], []byte("]:"))
}

var versionStart = regexp.MustCompile(`^(\[|[vV](ersion )?)?\d+\.\d`)

// isVersionOverNotes reports whether a line is a version over its notes. Among headings it may be the end of a wrapped note.
func (s *parseState) isVersionOverNotes(line, following []byte) bool {
	underlined := bytes.HasPrefix(following, []byte("---"))
	inHeadlessTail := len(following) < s.headlessTail
	if !underlined && !inHeadlessTail || !versionStart.Match(line) || !s.clues.IsVersion(string(line)) {
		return false
	}
	endsSentence := bytes.HasSuffix(bytes.TrimSpace(line), []byte("."))
	return underlined || !endsSentence && syntax.StartsBullet(string(following[:min(len(following), 16)]))
}

func (s *parseState) startsAfresh(line, following []byte) bool {
	switch {
	case bytes.HasPrefix(following, []byte("===")), s.isVersionOverNotes(line, following):
		return true
	case line[0] == '[':
		return bytes.Contains(line, []byte("]: ")) && definitionLine.Match(line)
	case line[0] == '#':
		return crampedHeading.Match(line)
	}
	line = bytes.TrimSpace(line)
	mayBeLabel := bytes.HasSuffix(line, []byte(":")) || bytes.HasSuffix(line, []byte("**"))
	return mayBeLabel && s.clues.IsLabel(string(line))
}

// splitCramped reads "##1.0.0" as the heading that it was before CommonMark.
func splitCramped(b *syntax.Block) []*syntax.Block {
	first, rest, _ := strings.Cut(b.Text, "\n")
	match := crampedHeading.FindStringSubmatch(first)
	if match == nil || len(first) > maxHeadingLength {
		return []*syntax.Block{b}
	}
	b.Kind, b.Level, b.Text = syntax.Heading, len(match[1]+match[3]), strings.TrimRight(cmp.Or(match[2], match[4]), "# ")
	if rest == "" {
		return []*syntax.Block{b}
	}
	return []*syntax.Block{b, {Text: rest, Line: b.Line + 1}}
}

var (
	htmlHeading = regexp.MustCompile(`(?i)^<h([1-6])(\s[^<>]*)?>(.+)</h[1-6]>\s*$`)
	htmlID      = regexp.MustCompile(`\sid="([\w.-]+)"`)
)

// splitHTMLHeading reads a line such as <h2>1.0.0</h2> as a heading, and the lines under it as Markdown.
// A heading that names neither a release nor a kind stays HTML, since it may be a centred title with a logo.
func (f *file) splitHTMLHeading(b *syntax.Block) []*syntax.Block {
	first, rest, _ := strings.Cut(b.Text, "\n")
	match := scan.MatchIf(len(first) <= maxHeadingLength, htmlHeading, first)
	if match == nil {
		return []*syntax.Block{b}
	}
	title := strings.TrimSpace(match[3])
	if !f.in.Clues.NamesRelease(title) && !f.in.Clues.NamesKind(syntax.Plain(title)) {
		return []*syntax.Block{b}
	}
	if id := htmlID.FindStringSubmatch(match[2]); id != nil {
		title += " {#" + id[1] + "}"
	}
	b.Kind, b.Level, b.Text = syntax.Heading, scan.Number(match[1]), title
	switch {
	case rest == "":
		return []*syntax.Block{b}
	case strings.HasPrefix(rest, "<"):
		return []*syntax.Block{b, {Kind: syntax.HTML, Text: rest, Line: b.Line + 1}}
	}
	return append([]*syntax.Block{b}, f.parse(rest, b.Line+1, 1)...)
}
