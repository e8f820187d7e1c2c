package search

import (
	"strings"
	"unicode/utf8"
)

// longestPassage, in bytes, bounds what is downloaded to show one result.
const longestPassage = 3000

func oneLine(text string) string {
	if !strings.Contains(text, "\n") && !strings.Contains(text, "\t") && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.Fields(text), " ")
}

// passages cuts a long text after sentences. It returns at least one, which may be empty.
func passages(text string) []string {
	var parts []string
	for text = oneLine(text); len(text) > longestPassage; {
		end := passageEnd(text)
		parts, text = append(parts, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return append(parts, text)
}

func passageEnd(text string) int {
	if len(text) <= longestPassage {
		return len(text)
	}
	for _, mark := range []string{". ", "。", " "} {
		if i := strings.LastIndex(text[:longestPassage], mark); i > longestPassage/2 {
			return i + len(strings.TrimSpace(mark))
		}
	}
	end := longestPassage
	for end > longestPassage-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}
