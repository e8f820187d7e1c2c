package diag

import (
	"strings"
	"unicode"
)

// Printable makes users' text safe for one line of a terminal: it cannot move the cursor or turn the text around.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
