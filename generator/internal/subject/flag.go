package subject

import "strings"

// findFlags takes --long-flags, and a known one without its dashes before the word "flag".
func (r *reader) findFlags() {
	t := r.tokens
	for i, word := range t {
		switch {
		case word.partial:
		case strings.HasPrefix(word.text, "--"):
			if t.word(i-1) == "(" && t.word(i-2) == "var" {
				continue // a custom property of CSS
			}
			for name := range strings.SplitSeq(word.text, "/") {
				if isFlag(name) {
					r.add(Flag, name, i, sure)
				}
			}
		case (t.word(i+1) == "flag" || t.word(i+1) == "flags") && strings.Contains(word.text, "-"):
			r.add(Flag, "--"+strings.TrimPrefix(word.text, "-"), i, likely)
		}
	}
}

func isFlag(name string) bool {
	return len(name) > 2 && name[:2] == "--" && isLower(name[2]) && !strings.Contains(name[2:], "--") && !strings.Contains(name, "@")
}
