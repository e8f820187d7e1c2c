package compose

import (
	"strings"
	"unicode"
)

const tabWidth = 8

// Line is a line of a file, without the space around it. The Text of a blank one is empty.
type Line struct {
	Text   string
	Indent int
	// File is the path of an included file, or empty.
	File   string
	Number int
}

// IsBlank reports whether the line has no text.
func (l Line) IsBlank() bool { return l.Text == "" }

// After returns what follows the first bytes of the text, at the column where it stands.
func (l Line) After(count int) Line {
	rest := strings.TrimLeftFunc(l.Text[count:], unicode.IsSpace)
	l.Indent += len([]rune(l.Text[:len(l.Text)-len(rest)]))
	l.Text = rest
	return l
}

// IsRule reports whether the line is one mark of punctuation, repeated so many times or more.
func (l Line) IsRule(shortest int) bool {
	return len(l.Text) >= shortest && IsPunctuation(l.Text[0]) && strings.Trim(l.Text, l.Text[:1]) == ""
}

// IsPunctuation reports whether c is a printable character of ASCII, but no letter, digit or space.
func IsPunctuation(c byte) bool { return c > ' ' && c <= '~' && !IsWordRune(rune(c)) }

// Lines cuts a text into lines. Tabs and no-break spaces become spaces.
func Lines(text, file string) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(strings.ReplaceAll(text, "\u00a0", " ")) {
		whole := Line{Text: strings.TrimRightFunc(expandTabs(line), unicode.IsSpace), File: file, Number: len(lines) + 1}
		lines = append(lines, whole.After(0))
	}
	return lines
}

func expandTabs(line string) string {
	if !strings.ContainsAny(line, "\t\f\v\r") {
		return line
	}
	var out strings.Builder
	column := 0
	for _, r := range line {
		switch r {
		case '\t':
			width := tabWidth - column%tabWidth
			out.WriteString(strings.Repeat(" ", width))
			column += width
		case '\f', '\v', '\r':
			if column > 0 {
				out.WriteByte(' ')
			}
		default:
			out.WriteRune(r)
			column++
		}
	}
	return out.String()
}

// At returns a line, or a blank one if there is none at that index.
func At(lines []Line, index int) Line {
	if index < 0 || index >= len(lines) {
		return Line{}
	}
	return lines[index]
}

// SkipBlank returns the index of the first line from start on that has text, or the number of lines.
func SkipBlank(lines []Line, start int) int {
	for start < len(lines) && lines[start].IsBlank() {
		start++
	}
	return start
}

// UntilBlank returns the lines before the first blank one.
func UntilBlank(lines []Line) []Line {
	for i, line := range lines {
		if line.IsBlank() {
			return lines[:i]
		}
	}
	return lines
}

// Trim drops the blank lines at both ends.
func Trim(lines []Line) []Line {
	for len(lines) > 0 && lines[len(lines)-1].IsBlank() {
		lines = lines[:len(lines)-1]
	}
	return lines[SkipBlank(lines, 0):]
}

// Margin returns the least indentation of the lines that have text.
func Margin(lines []Line) int {
	margin := -1
	for _, line := range lines {
		if !line.IsBlank() && (margin < 0 || line.Indent < margin) {
			margin = line.Indent
		}
	}
	return max(margin, 0)
}

// Join returns the lines without their indentation.
func Join(lines []Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return strings.Join(texts, "\n")
}

// Verbatim returns the lines as they stand to each other.
func Verbatim(lines []Line) string {
	margin := Margin(lines)
	texts := make([]string, len(lines))
	for i, line := range lines {
		if !line.IsBlank() {
			texts[i] = strings.Repeat(" ", line.Indent-margin) + line.Text
		}
	}
	return strings.Join(texts, "\n")
}
