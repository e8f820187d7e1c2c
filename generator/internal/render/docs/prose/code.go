package prose

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
)

var (
	// codeLanguage matches in `js title="a.js"`, `js{1,3}` and `{ .js .annotate }`.
	codeLanguage = regexp.MustCompile(`^(?:\{\s*)?\.?([\w+#.-]+)(?:[^=\w]|$)`)
	// codeOption has the name as its first group, and the value in one of three: for "a", 'a' and a.
	codeOption = regexp.MustCompile(`\b(title|hl_lines|linenums|id)=(?:"([^"]*)"|'([^']*)'|([^\s}]+))`)
	// bracedLines is Docusaurus's way to highlight lines, as in js {1,4-6}.
	bracedLines = regexp.MustCompile(`\{([\d,\s-]+)\}`)
	codeID      = regexp.MustCompile(`[{\s]#([\w-]+)`)
	lineRange   = regexp.MustCompile(`(\d{1,9})(?:-(\d{1,9}))?`)
	// soundInfo matches what MkDocs takes after a fence. Anything else there is the first line of the code.
	soundInfo = regexp.MustCompile(`^\.?[\w#.+-]*(?:\s*\{.*\}|(?:\s*\b\w+(?:=(?:"[^"]*"|'[^']*'|\S+))?)*)$`)
	// languageLine is how the extension codehilite names the language of an indented block.
	languageLine = regexp.MustCompile(`\A(?::{3,}|#!)([\w#.+-]+)[^/\n]*\n`)
	// inlineLanguage starts `#!python range()`.
	inlineLanguage = regexp.MustCompile(`\A(?::{3,}|#!)([\w#.+-]+) +`)
)

// chromaNames gives the nearest that chroma has to a language of Pygments or Prism.
var chromaNames = map[string]string{"pycon": "python", "jsonc": "json", "json5": "json", "mjs": "js", "cjs": "js", "mdx": "md"}

func chromaName(language string) string {
	language = strings.ToLower(language)
	return cmp.Or(chromaNames[language], language)
}

func (c *conversion) code(node ast.Node) {
	block, info := code{text: string(node.Lines().Value(c.source))}, ""
	if fenced, ok := node.(*ast.FencedCodeBlock); ok && fenced.Info != nil {
		info = string(fenced.Info.Segment.Value(c.source))
	} else if match := languageLine.FindStringSubmatch(block.text); match != nil && !ok && c.dialect.MkDocs {
		block.text, info = block.text[len(match[0]):], match[1]
	}
	if c.dialect.MkDocs && !soundInfo.MatchString(info) {
		block.text, info = info+"\n"+block.text, ""
	}
	if match := codeLanguage.FindStringSubmatch(info); match != nil {
		block.language = chromaName(match[1])
	}
	options := codeOptions(info)
	if options["title"] != "" {
		c.write(`<p class="code-title">%s</p>`, options["title"])
	}
	if isWhole := c.markInCode(node, block); isWhole {
		return
	}
	c.write(`<pre class="chroma" tabindex="0"`)
	if options["id"] != "" {
		c.write(` id="%s"`, options["id"])
	}
	c.write("><code>")
	c.cut(piece{code: block, lines: c.linesOf(node, info, options)})
	c.write("</code></pre>\n")
}

func codeOptions(info string) map[string]string {
	options := map[string]string{}
	for _, match := range codeOption.FindAllStringSubmatch(info, -1) {
		options[match[1]] = match[2] + match[3] + match[4]
	}
	rest := codeOption.ReplaceAllString(info, "")
	if match := bracedLines.FindStringSubmatch(rest); match != nil {
		options["hl_lines"] = match[1]
	}
	if match := codeID.FindStringSubmatch(rest); match != nil {
		options["id"] = match[1]
	}
	if strings.Contains(rest, "showLineNumbers") {
		options["linenums"] = "1"
	}
	return options
}

// markInCode marks a diagram, or an include that has not been expanded. It reports whether that is all that the block holds.
func (c *conversion) markInCode(node ast.Node, block code) (isWhole bool) {
	typed := strings.TrimSpace(block.text)
	if node.Lines().Len() == 0 || typed == "" {
		return false
	}
	start := node.Lines().At(0).Start
	if slices.Contains(strings.Fields(c.dialect.Diagrams), block.language) {
		c.mark(mark{kind: Diagram, text: block.language, start: start}, "p")
		return false
	}
	if node.Kind() == ast.KindFencedCodeBlock {
		c.fences++
	}
	if failed := failedSnippet.FindString(typed); failed != "" {
		c.mark(mark{kind: Include, text: failed, start: start}, "p")
		return failed == typed
	}
	// The tools put the file in even there, so a block that holds nothing else is no example of the syntax.
	if isWhole = !c.dialect.Snippets && includeInCode.FindString(typed) == typed; isWhole {
		c.mark(mark{kind: Include, text: typed, start: start}, "p")
	}
	return isWhole
}

// codeLines is what a block of code shows beside its colours.
type codeLines struct {
	// first is the number of the first line, or 0 for no numbers. anchor starts the id of each.
	first  int
	anchor string
	// highlighted counts from 1.
	highlighted map[int]bool
	// notes are the ids of the items of the list that explains the block.
	notes []string
}

// linesOf returns nil for a plain block.
func (c *conversion) linesOf(node ast.Node, info string, options map[string]string) *codeLines {
	lines := codeLines{highlighted: map[int]bool{}}
	if c.dialect.LineNumbers {
		lines.first = 1
	}
	if match := lineRange.FindStringSubmatch(options["linenums"]); match != nil {
		lines.first, _ = strconv.Atoi(match[1])
	}
	if c.dialect.LineAnchors != "" {
		lines.anchor = fmt.Sprintf("%s-%d-", c.dialect.LineAnchors, c.fences-1)
	}
	const maxRanges = 200
	for _, match := range lineRange.FindAllStringSubmatch(options["hl_lines"], maxRanges) {
		from, _ := strconv.Atoi(match[1])
		to, _ := strconv.Atoi(cmp.Or(match[2], match[1]))
		for line := from; line <= min(to, node.Lines().Len()); line++ {
			lines.highlighted[line] = true
		}
	}
	list, isList := node.NextSibling().(*ast.List)
	if isList && list.IsOrdered() && (c.dialect.Annotations || strings.Contains(info, ".annotate")) {
		for item := list.FirstChild(); item != nil; item = item.NextSibling() {
			id := cmp.Or(idOf(item), fmt.Sprintf("_note-%d-%d", len(c.pieces), len(lines.notes)+1))
			item.SetAttributeString("id", []byte(id))
			lines.notes = append(lines.notes, id)
		}
	}
	if lines.first == 0 && len(lines.highlighted) == 0 && lines.notes == nil {
		return nil
	}
	return &lines
}

var (
	// commentToken matches a comment as chroma marks it.
	commentToken = regexp.MustCompile(`<span class="c[a-z0-9]*">[^<]*</span>`)
	// annotationMark has the number as its first group. A ! after it asks to drop the rest of the comment.
	annotationMark = regexp.MustCompile(`\((\d{1,3})\)(!?)`)
	token          = regexp.MustCompile(`<span class="[^"]*">[^<]*</span>`)
)

// apply adds to highlighted code.
func (l *codeLines) apply(highlighted string) string {
	if l == nil {
		return highlighted
	}
	if l.notes != nil {
		highlighted = commentToken.ReplaceAllStringFunc(highlighted, l.annotate)
	}
	// A token may span lines, and each line needs its own element.
	highlighted = token.ReplaceAllStringFunc(highlighted, func(span string) string {
		return strings.ReplaceAll(span, "\n", "</span>\n"+span[:strings.IndexByte(span, '>')+1])
	})
	var out strings.Builder
	lines := strings.SplitAfter(highlighted, "\n")
	for i, line := range lines[:len(lines)-1] {
		if number := l.first + i; l.first > 0 && l.anchor != "" {
			line = fmt.Sprintf(`<a class="ln" id="%s%d" href="#%[1]s%[2]d">%[2]d</a>%s`, html.EscapeString(l.anchor), number, line)
		} else if l.first > 0 {
			line = fmt.Sprintf(`<span class="ln">%d</span>%s`, number, line)
		}
		if l.highlighted[i+1] {
			line = `<span class="hl">` + line + "</span>"
		}
		out.WriteString(line)
	}
	return out.String() + lines[len(lines)-1]
}

// annotate links the marks in a comment to their items. The links have the class of line numbers, so they are not copied.
func (l *codeLines) annotate(span string) string {
	links, dropsComment := "", false
	linked := annotationMark.ReplaceAllStringFunc(span, func(typed string) string {
		match := annotationMark.FindStringSubmatch(typed)
		number, _ := strconv.Atoi(match[1])
		if number < 1 || number > len(l.notes) {
			return typed
		}
		link := fmt.Sprintf(`<a class="ln annotation" href="#%s">%d</a>`, html.EscapeString(l.notes[number-1]), number)
		links, dropsComment = links+link, dropsComment || match[2] != ""
		return link
	})
	if !dropsComment {
		return linked
	}
	return links + strings.Repeat("\n", strings.Count(span, "\n"))
}

func (c *conversion) codeSpan(node ast.Node) {
	var typed strings.Builder
	for part := node.FirstChild(); part != nil; part = part.NextSibling() {
		if text, isText := part.(*ast.Text); isText {
			typed.Write(text.Segment.Value(c.source))
		}
	}
	span := code{text: strings.ReplaceAll(typed.String(), "\n", " ")}
	if match := inlineLanguage.FindStringSubmatch(span.text); match != nil && c.dialect.InlineCode {
		span.text, span.language = span.text[len(match[0]):], chromaName(match[1])
		setAttributes(node, ".chroma")
	}
	c.write("<code")
	c.attributes(node)
	if c.write(">"); span.language == "" {
		c.write("%s", span.text)
	} else {
		c.cut(piece{code: span})
	}
	c.write("</code>")
}
