package compose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text returns Markdown that shows text as it is. References, handles and URLs stay as they were written.
func Text(text string) string { return escape(text, false) }

// Label is Text for the label of a link.
func Label(text string) string { return escape(text, true) }

var (
	bareURL  = regexp.MustCompile(`^https?://[a-zA-Z0-9.-]+\.[a-z]+(:\d+)?/[\w@:%+.~#$!?&/=,-]*[a-zA-Z0-9/]`)
	autolink = regexp.MustCompile(`^<(https?://[^\s<>]+|[a-zA-Z0-9.+-]+@[a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)+)>`)
	entity   = regexp.MustCompile(`^&#?[a-zA-Z0-9]{1,32};`)
)

func escape(text string, inLabel bool) string {
	if !strings.ContainsAny(text, "\\`*_~<&[]") {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		if address := urlAt(text, i); address != "" && !inLabel {
			out.WriteString(address)
			i += len(address)
			continue
		}
		end := i + 1
		if strings.IndexByte("*_~", text[i]) >= 0 {
			end = len(text) - len(strings.TrimLeft(text[i:], text[i:end]))
		}
		special := isMarkup(text, i, end) || inLabel && (text[i] == '[' || text[i] == ']')
		for ; i < end; i++ {
			if special {
				out.WriteByte('\\')
			}
			out.WriteByte(text[i])
		}
	}
	return out.String()
}

// urlAt returns the URL that Markdown will make a link of by itself, if one starts here.
func urlAt(text string, at int) string {
	switch rest := text[at:]; {
	case rest[0] == '<':
		return autolink.FindString(rest)
	case strings.HasPrefix(rest, "http") && (at == 0 || strings.IndexByte(" \n(", text[at-1]) >= 0):
		return bareURL.FindString(rest)
	}
	return ""
}

// isMarkup reports whether Markdown could read a meaning into text[start:end], a character or a run of one.
// Anything may stand before and after the text.
func isMarkup(text string, start, end int) bool {
	before, after := RuneBefore(text, start), RuneAt(text, end)
	switch text[start] {
	case '`':
		return true
	case '\\':
		return !IsWordRune(after) && after != ' '
	case '*', '~':
		return before != ' ' || after != ' '
	case '_':
		return !IsWordRune(before) || !IsWordRune(after)
	case '<':
		return after == 0 || unicode.IsLetter(after) || strings.ContainsRune("/!?", after)
	case '&':
		return entity.MatchString(text[start:])
	case '(':
		return before == ']'
	}
	return false
}

// RuneBefore returns the character that text[:at] ends with, or 0.
func RuneBefore(text string, at int) rune {
	if at == 0 {
		return 0
	}
	r, _ := utf8.DecodeLastRuneInString(text[:at])
	return r
}

// RuneAt returns the character that text[at:] starts with, or 0.
func RuneAt(text string, at int) rune {
	if at >= len(text) {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(text[at:])
	return r
}

// IsWordRune reports whether r is a letter or a digit.
func IsWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// StartsWithWord reports whether text starts with a letter or a digit.
func StartsWithWord(text string) bool { return IsWordRune(RuneAt(text, 0)) }

var (
	// blockStart matches a heading, a quotation, a bullet, an underline or the rule of a table.
	blockStart = regexp.MustCompile(`^(#{1,6}(\s|$)|>|[-+*](\s|$)|[=\s]+$|[|:\s]*-[-|:\s]*$)`)
	// firstStart matches what only the first line can be: a link's definition, a task or an alert.
	firstStart = regexp.MustCompile(`^(\[[^\]]*\]:|\[[ xX]\]([^(]|$)|\[![A-Z]+\])`)
	itemNumber = regexp.MustCompile(`^(\d{1,9})[.)](\s|$)`)
)

// guardLines keeps each line of inline Markdown from starting a block.
func guardLines(markdown string) string {
	var lines []string
	for line := range strings.SplitSeq(strings.TrimSpace(markdown), "\n") {
		if line = strings.TrimLeft(line, " \t"); line != "" {
			lines = append(lines, guardLine(line, len(lines) == 0))
		}
	}
	return strings.Join(lines, "\n")
}

func guardLine(line string, first bool) string {
	if unicode.IsLetter(RuneAt(line, 0)) {
		return line
	}
	if number := itemNumber.FindStringSubmatch(line); number != nil && (first || strings.TrimLeft(number[1], "0") == "1") {
		return number[1] + `\` + line[len(number[1]):]
	}
	if blockStart.MatchString(line) || first && firstStart.MatchString(line) {
		return `\` + line
	}
	return line
}
