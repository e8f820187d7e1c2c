package plain

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// habits are how a release writes its notes. They are decided for each release, so that a new one changes no other.
type habits struct {
	// unmarked says that notes have no bullets.
	unmarked bool
	// wraps says that text without a bullet is wrapped, so that a note is a paragraph. Otherwise it is a line.
	wraps bool
}

// A wrapped line would have passed narrowestPage with the next word, and has not passed widestPage.
const (
	narrowestPage = 66
	widestPage    = 100
)

func habitsOf(body []line) habits {
	var marked, others, paragraphs, wrapped, unwrapped int
	bulletIndent := -1
	for i, l := range body {
		above := compose.At(body, i-1)
		switch {
		case isWordless(l):
		case markerOf(l) != "" && !isOutlineHeading(body[i:]):
			if bulletIndent = l.Indent; !letterItem.MatchString(l.Text) {
				marked++
			}
		case markerOf(l) != "":
			bulletIndent = -1
		case bulletIndent >= 0 && (l.Indent > bulletIndent || !above.IsBlank()): // more of the bullet
		case isRemark(l):
		case !above.IsBlank() && l.Indent > above.Indent && isWrapped(above, l):
			unwrapped++ // where a long note hangs, a line that does not is the next note
		case isWordless(above) || above.Indent != l.Indent:
			if others, bulletIndent = others+1, -1; above.IsBlank() {
				paragraphs++
			}
		case isWrapped(above, l):
			wrapped++
		default:
			others, unwrapped = others+1, unwrapped+1
		}
	}
	isSpacedOut := paragraphs > 1 && wrapped+paragraphs > unwrapped
	return habits{unmarked: marked == 0 || others > 4*marked, wraps: wrapped > 2*unwrapped || wrapped > 0 && isSpacedOut}
}

// letterItem matches "a)", which lists the cases within a note and is no sign that notes have bullets.
var letterItem = regexp.MustCompile(`^[a-z]\) `)

// isWordless reports whether a line is blank or a rule.
func isWordless(l line) bool { return l.IsBlank() || l.IsRule(shortestRule) }

// isRemark reports whether a line is all in brackets, as a credit or "[bug introduced in 1.0]" is.
func isRemark(l line) bool {
	ends := l.Text[:1] + l.Text[len(l.Text)-1:]
	return ends == "()" || ends == "[]"
}

// isWrapped reports whether a line can have been broken for want of room.
func isWrapped(l, next line) bool {
	word, _, _ := strings.Cut(next.Text, " ")
	width := l.Indent + utf8.RuneCountInString(l.Text)
	ownWord, _, _ := strings.Cut(l.Text, " ")
	startsAnew := word == ownWord && len(word) > len("the") || strings.HasSuffix(word, ":") && strings.HasSuffix(ownWord, ":") ||
		scan.IsDigits(word) && scan.IsDigits(ownWord)
	return width+1+len(word) > narrowestPage && width <= widestPage && !startsAnew
}

// marker matches a bullet, "1.", "(1)", "a)", and "a." before two spaces.
var marker = regexp.MustCompile(`^(\*{1,3}|\*\)|--?|[+o.•·–]|\d{1,3}[.)]|\(\d{1,3}\)|[a-z]{1,2}\. |[a-z]\))( |$)`)

// markerOf returns the bullet or the number that a line starts with.
func markerOf(l line) string {
	if len(l.Text) > 3 && compose.IsWordRune(rune(l.Text[1])) && compose.IsWordRune(rune(l.Text[2])) && l.Text[0] > '9' {
		return "" // spares most lines the pattern
	}
	found := strings.TrimSpace(marker.FindString(l.Text))
	if found == l.Text && len(found) > 1 {
		return "" // the end of a sentence: "2."
	}
	return found
}

// isOutlineHeading reports whether the lines start with a heading of Emacs' outlines, "** Bug fixes", and not with a note so marked.
func isOutlineHeading(lines []line) bool {
	first := lines[0]
	if first.Indent > 0 || !strings.HasPrefix(first.Text, "** ") || !isBrief(first.Text) || !compose.At(lines, 1).IsBlank() {
		return false
	}
	next := compose.At(lines, compose.SkipBlank(lines, 1))
	return !next.IsBlank() && !strings.HasPrefix(next.Text, "** ")
}

const maxLabelWords = 8

// isBrief reports whether a text is too short for a sentence, and does not end like one.
func isBrief(text string) bool {
	return len(text) < widestPage && len(strings.Fields(text)) <= maxLabelWords && !strings.ContainsAny(text[len(text)-1:], ".,;")
}
