package search

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"

// appendNumber writes five bits to a digit, lowest first; the sixth bit says that more follow.
func appendNumber(to []byte, n int) []byte {
	for ; n >= 32; n >>= 5 {
		to = append(to, digits[32|n&31])
	}
	return append(to, digits[n])
}

// appendString writes a JSON string. Unlike encoding/json, it takes a buffer and leaves < and & short.
func appendString(to []byte, text string) []byte {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	to = append(to, '"')
	start := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"', c == '\\':
			to, start = append(append(to, text[start:i]...), '\\', c), i+1
		case c < ' ':
			to, start = fmt.Appendf(append(to, text[start:i]...), `\u%04x`, c), i+1
		}
	}
	return append(append(to, text[start:]...), '"')
}

func appendStrings(to []byte, texts ...string) []byte {
	for i, text := range texts {
		if i > 0 {
			to = append(to, ',')
		}
		to = appendString(to, text)
	}
	return to
}
