package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/annals/annals/generator/internal/base/scan"
)

// This file and the theme's search/token.ts must cut text alike; a test in the browser compares them.

// longestTerm, in characters, keeps hashes and URLs out of the index.
const longestTerm = 80

// tokenizer cuts text into terms. An identifier gives itself, its pieces between - _ . and /, and their humps.
// Chinese, Japanese and Korean text gives each character and each pair of neighbours.
type tokenizer struct {
	// emit must not keep term.
	emit   func(term []byte)
	buffer []byte
}

// cut emits the terms of a text and returns its length in words.
func (t *tokenizer) cut(text string) int {
	length := 0
	for i := 0; i < len(text); {
		if end := t.plainWord(text, i); end > i {
			length, i = length+1, end+1
			continue
		}
		switch class, size := classAt(text, i); class {
		case letter:
			end := wordEnd(text, i)
			length += t.word(text[i:end])
			i = end
		case ideograph:
			t.term(text[i : i+size])
			if next, nextSize := classAt(text, i+size); next == ideograph {
				t.term(text[i : i+size+nextSize])
			}
			length++
			i += size
		case other:
			i += size
		}
	}
	return length
}

// plainWord is the quick way for most words: small letters, then a space. It returns their end, or else start.
func (t *tokenizer) plainWord(text string, start int) int {
	end := start
	for end < len(text) && scan.IsLower(text[end]) {
		end++
	}
	if end == start || end == len(text) || text[end] != ' ' || end-start > longestTerm {
		return start
	}
	t.buffer = append(t.buffer[:0], text[start:end]...)
	t.emit(t.buffer)
	return end
}

func (t *tokenizer) word(word string) (pieces int) {
	t.term(word)
	start := 0
	for i := 0; i <= len(word); i++ {
		if i < len(word) && (!isJoiner(word[i]) || word[i] == '.' && scan.IsDigit(word[i-1]) && scan.IsDigit(word[i+1])) {
			continue
		}
		if piece := word[start:i]; piece != "" {
			if len(piece) < len(word) {
				t.term(piece)
			}
			t.humps(piece)
			pieces++
		}
		start = i + 1
	}
	return pieces
}

func (t *tokenizer) humps(piece string) {
	start := 0
	for i := 1; i < len(piece); i++ {
		if !scan.IsLower(piece[i]) && startsHump(piece, i) {
			if i-start > 1 {
				t.term(piece[start:i])
			}
			start = i
		}
	}
	if start > 0 && len(piece)-start > 1 {
		t.term(piece[start:])
	}
}

// startsHump parts pod|Security, CSI|Driver and go|1.20, but not CRDs, IPv6 or sha256.
func startsHump(piece string, i int) bool {
	before, rest := piece[i-1], piece[i:]
	if scan.IsUpper(rest[0]) {
		return scan.IsLower(before) || len(rest) > 2 && (scan.IsUpper(before) || scan.IsDigit(before)) && scan.IsLower(rest[1]) && scan.IsLower(rest[2])
	}
	if !scan.IsDigit(rest[0]) || !scan.IsLower(before) && !scan.IsUpper(before) {
		return false
	}
	return strings.HasPrefix(strings.TrimLeft(rest, "0123456789"), ".")
}

func (t *tokenizer) term(word string) {
	t.buffer = t.buffer[:0]
	for i := range len(word) {
		c := word[i]
		if c >= utf8.RuneSelf {
			t.buffer = append(t.buffer[:0], fold(word)...)
			break
		}
		if scan.IsUpper(c) {
			c += 'a' - 'A'
		}
		t.buffer = append(t.buffer, c)
	}
	if len(t.buffer) > 0 && (len(t.buffer) <= longestTerm || utf8.RuneCount(t.buffer) <= longestTerm) {
		t.emit(t.buffer)
	}
}

// fold drops case, accents and width.
func fold(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36f {
			return -1
		}
		if r == 'ς' {
			return 'σ'
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

type class int8

const (
	other class = iota
	letter
	ideograph
)

func classAt(text string, i int) (class, int) {
	if i >= len(text) {
		return other, 0
	}
	if c := text[i]; c < utf8.RuneSelf {
		if scan.IsLower(c) || scan.IsUpper(c) || scan.IsDigit(c) {
			return letter, 1
		}
		return other, 1
	}
	switch r, size := utf8.DecodeRuneInString(text[i:]); {
	case r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
		return ideograph, size
	case unicode.In(r, unicode.L, unicode.N, unicode.M) && r != '\ufe0f':
		return letter, size
	default:
		return other, size
	}
}

// wordEnd follows letters and digits, and up to two joiners between them.
func wordEnd(text string, i int) int {
	for end := i; ; {
		if i < len(text) && scan.IsLower(text[i]) {
			i++
			end = i
		} else if class, size := classAt(text, i); class == letter {
			i += size
			end = i
		} else if i < len(text) && i-end < 2 && isJoiner(text[i]) {
			i++
		} else {
			return end
		}
	}
}

func isJoiner(c byte) bool { return c == '-' || c == '_' || c == '.' || c == '/' }
