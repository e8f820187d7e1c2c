package textmatch

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/base/scan"
)

// nextToken appends the next word of text to token, with its ASCII capitals. The targets of links, and #123, are no words.
func nextToken(text string, token []byte) (_ []byte, rest string) {
	for i := 0; i < len(text); {
		b := text[i]
		switch {
		case 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || scan.IsDigit(b):
			token = append(token, b)
		case b == '-' && startsPrerelease(text[i:]) && slices.Contains(token, '.'):
			token = append(token, b)
		case b == '.' && len(token) > 0 && scan.IsDigit(token[len(token)-1]) && i+1 < len(text) && scan.IsDigit(text[i+1]):
			token = append(token, b)
		case b == ':' && strings.HasPrefix(text[i:], "://"):
			return nil, lastSegment(text[i:])
		case b >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(text[i:])
			switch {
			case r >= firstIdeograph && len(token) > 0:
				return token, text[i:]
			case !unicode.IsLetter(r):
				return token, text[i+size:]
			case r >= firstIdeograph:
				return utf8.AppendRune(token, r), text[i+size:]
			}
			token = utf8.AppendRune(token, unicode.ToLower(r))
			i += size - 1
		case len(token) > 0:
			return token, text[i:]
		case b == '#':
			return nil, strings.TrimLeft(text[i+1:], "0123456789")
		case b == ']' && strings.HasPrefix(text[i:], "]("):
			return nil, skipURL(text[i+len("]("):])
		}
		i++
	}
	return token, ""
}

// firstIdeograph begins the scripts that write no spaces, where each character counts as a word.
const firstIdeograph = 0x2E80

// lastSegment skips a URL up to its last part, which may be all that names a version.
func lastSegment(text string) string {
	url := strings.TrimRight(text[:len(text)-len(skipURL(text))], "/.,")
	start := strings.LastIndexByte(url, '/') + 1
	if escape := strings.LastIndex(url, "%2F"); escape >= start {
		start = escape + len("%2F")
	}
	return text[max(start, 1):]
}

func skipURL(text string) string {
	if end := strings.IndexAny(text, ")] \t\n"); end >= 0 {
		return text[end:]
	}
	return ""
}

// isNumber accepts 30, 1.20.4, v2, v1beta1 and go1.20, but not names such as ipv6 and k8s.
func isNumber(token []byte) bool {
	return scan.IsDigit(token[0]) || len(token) > 1 && token[0] == 'v' && scan.IsDigit(token[1]) || slices.Contains(token, '.')
}

// stem cuts the endings by which "Fix", "Fixes" and "Fixed" differ.
func stem(token []byte) []byte {
	for _, ending := range [...]string{"s", "ed", "ing", "e"} {
		if cut := len(token) - len(ending); cut >= 3 && string(token[cut:]) == ending {
			token = token[:cut]
		}
	}
	return token
}

func startsPrerelease(text string) bool {
	return strings.HasPrefix(text, "-alpha") || strings.HasPrefix(text, "-beta") || strings.HasPrefix(text, "-rc")
}

// lower puts a token in lower case, and reports whether it had a capital inside, as AWS and podIP have.
func lower(token []byte) (isName bool) {
	for i, b := range token {
		if 'A' <= b && b <= 'Z' {
			token[i], isName = b+'a'-'A', i > 0
		}
	}
	return isName
}
