package plain

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

type parser struct {
	clues syntax.Clues
	habits
}

func (p parser) body(lines []line) (out blocks) {
	// labelLevel is below that of an underlined heading, once there is one.
	labelLevel := sectionLevel
	for at := compose.SkipBlank(lines, 0); at < len(lines); at = compose.SkipBlank(lines, at) {
		l, taken := lines[at], 1
		switch {
		case l.IsRule(shortestRule):
		case len(out) == 0 && markerOf(l) == "" && len(l.Text) <= maxTitleLength && p.clues.StatesDate(l.Text):
			out = l.DateLine(l.Text)
		case isUnderlined(lines[at:]) && markerOf(l) == "" && isBrief(l.Text):
			out, labelLevel = append(out, l.Heading(sectionLevel, inline(strings.TrimSuffix(l.Text, ":")))), sectionLevel+1
		case l.Text[0] == '=' && framed.MatchString(l.Text):
			out = append(out, l.Heading(sectionLevel, inline(strings.Trim(l.Text, "= "))))
		case isOutlineHeading(lines[at:]):
			out = append(out, l.Heading(sectionLevel, inline(strings.TrimSuffix(l.After(len("**")).Text, ":"))))
		case p.isLabel(lines[at:]):
			out = append(out, l.Heading(labelLevel, inline(strings.TrimSuffix(l.Text, ":"))))
		case markerOf(l) != "" || p.unmarked || opensWithTicket(l):
			out, taken = p.item(out, lines[at:], 1)
		default:
			taken = paragraphEnd(lines[at:])
			out = append(out, paragraph(lines[at:at+taken])...)
		}
		at += taken
	}
	return out
}

// framed matches "=== Fixes ===".
var framed = regexp.MustCompile(`^={2,} ?[^= ].* ?={2,}$`)

// isLabel reports whether the first line heads the notes below it: "Bug fixes:", or a few words above a list.
func (p parser) isLabel(lines []line) bool {
	l := lines[0]
	if markerOf(l) != "" || !isBrief(l.Text) || !compose.StartsWithWord(strings.TrimLeft(l.Text, "[*")) {
		return false
	}
	start := compose.SkipBlank(lines, 1)
	next, hasColon := compose.At(lines, start), strings.HasSuffix(l.Text, ":")
	isShort := strings.Count(l.Text, " ") < maxLabelWords/2
	switch {
	case next.IsBlank():
		return false
	case markerOf(next) != "":
		return hasColon || isShort && !scan.HasDigit(l.Text)
	case next.Indent > l.Indent && (hasColon || start > 1):
		return !strings.Contains(l.Text, ": ")
	}
	return isShort && (hasColon || next.Indent > l.Indent) && p.clues.NamesKind(strings.TrimSuffix(l.Text, ":"))
}

// item adds the note that the lines start with to the blocks, and returns how many lines it takes.
func (p parser) item(out blocks, lines []line, depth int) (blocks, int) {
	first, marker := lines[0], markerOf(lines[0])
	text := slices.Clone(lines[:p.textEnd(lines)])
	written := "-"
	switch number := strings.Trim(marker, "(.)"); {
	case scan.IsDigits(number):
		written, text[0] = number+".", first.After(len(marker))
	case number == "o" || !compose.StartsWithWord(number):
		text[0] = first.After(len(marker))
	}
	body := first.Paragraph(inline(compose.Join(text)))
	taken := len(text)
	for at := compose.SkipBlank(lines, taken); at < len(lines) && p.isBelow(lines[at:], first); at = compose.SkipBlank(lines, taken) {
		length := paragraphEnd(lines[at:])
		switch part := lines[at : at+length]; {
		case markerOf(lines[at]) != "" && depth < syntax.MaxDepth:
			body, length = p.item(body, lines[at:], depth+1)
		case compose.Margin(part) >= text[0].Indent+codeIndent && compose.Margin(part) > text[len(text)-1].Indent:
			body = append(body, compose.Fenced("", part)...)
		default:
			body = append(body, paragraph(part)...)
		}
		taken = at + length
	}
	if len(body) == 0 {
		return out, taken
	}
	return compose.AddItem(out, first.Block(syntax.Item, written, body...)), taken
}

// codeIndent is how much further in than a note's text an example stands.
const codeIndent = 2

// isBelow reports whether the lines go on with the note that starts at first. Numbers may be aligned at their right.
func (p parser) isBelow(lines []line, first line) bool {
	own, other := markerOf(first), markerOf(lines[0])
	switch {
	case lines[0].IsRule(shortestRule):
		return false
	case own == "" && other == "" && p.isLabel(lines) && p.clues.NamesKind(lines[0].Text):
		return false
	case own == "**" && other == "***":
		return true
	case own != "" && own == other, scan.HasDigit(own) && scan.HasDigit(other):
		return lines[0].Indent > first.Indent+1
	}
	return lines[0].Indent > first.Indent
}

// textEnd counts the lines of a note's first paragraph.
func (p parser) textEnd(lines []line) int {
	first, isMarked := lines[0], markerOf(lines[0]) != ""
	for end := 1; end < len(lines); end++ {
		l, above := lines[end], lines[end-1]
		switch {
		case breaksOff(lines, end), ticketColumn.MatchString(first.Text) && ticketColumn.MatchString(l.Text):
			return end
		case l.Indent > first.Indent:
		case strings.HasSuffix(l.Text, ":") && !isWrapped(above, l) && p.isLabel(lines[end:]):
			return end
		case !isMarked && (l.Indent < first.Indent || !p.wraps && !goesOn(first, above, l)):
			return end
		}
	}
	return len(lines)
}

var (
	// ticketColumn matches a note whose numbers stand in a column before it, where others have a bullet.
	ticketColumn = regexp.MustCompile(`^(#\d+ )+ `)
	// ticketLabel matches "#12: " and "#12, #13: ", which start a note as a bullet does.
	ticketLabel = regexp.MustCompile(`^#\d+([,/] ?#\d+)*: `)
)

func opensWithTicket(l line) bool {
	return strings.HasPrefix(l.Text, "#") && ticketLabel.MatchString(l.Text)
}

// goesOn reports whether a line continues a note in a release where most notes take one line.
func goesOn(first, above, l line) bool {
	isLowerAfterUpper := unicode.IsUpper(compose.RuneAt(first.Text, 0)) && unicode.IsLower(compose.RuneAt(l.Text, 0))
	return isLowerAfterUpper && isWrapped(above, l) || strings.HasSuffix(above.Text, ",") || isRemark(l)
}

func paragraphEnd(lines []line) int {
	end := 1
	for end < len(lines) && !breaksOff(lines, end) {
		end++
	}
	return end
}

// breaksOff reports whether a line cannot go on from the one above. A number that ends a wrapped sentence is no marker.
func breaksOff(lines []line, at int) bool {
	l, above := lines[at], lines[at-1]
	if marker := markerOf(l); marker != "" {
		isNumber := compose.StartsWithWord(strings.TrimPrefix(marker, "(")) && marker != "o"
		isDash := marker == "--" && markerOf(lines[0]) != marker
		endsSentence := strings.ContainsAny(above.Text[len(above.Text)-1:], ".:;)")
		isSibling := markerOf(lines[0]) != "" && l.Indent <= lines[0].Indent+1
		return !isNumber && !isDash || endsSentence || isSibling || !isWrapped(above, l)
	}
	if opensWithTicket(l) && l.Indent <= lines[0].Indent {
		return opensWithTicket(lines[0]) || markerOf(lines[0]) != "" || !isWrapped(above, l)
	}
	return isWordless(l) || isUnderlined(lines[at:]) && isBrief(l.Text) && !isWrapped(above, l)
}

// paragraph keeps the line breaks that were not made for want of room, and the columns of a table.
func paragraph(lines []line) blocks {
	inColumns := 0
	for _, l := range lines {
		if strings.Contains(l.Text, "    ") {
			inColumns++
		}
	}
	if inColumns > 1 && 2*inColumns > len(lines) {
		return compose.Fenced("", lines)
	}
	var text strings.Builder
	for i, l := range lines {
		text.WriteString(l.Text)
		if i+1 < len(lines) && !isWrapped(l, lines[i+1]) {
			text.WriteString(compose.LineBreak)
		} else {
			text.WriteString("\n")
		}
	}
	return lines[0].Paragraph(inline(text.String()))
}
