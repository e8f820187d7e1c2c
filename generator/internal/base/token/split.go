package token

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

var escapes = strings.NewReplacer(`\_`, "_", `\-`, "-", `\*`, "*", "&#39;", "'", "&#34;", `"`, "&gt;", ">", "&lt;", "<")

// Unescape turns Markdown's escapes and the common entities into the characters that they stand for.
func Unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 && strings.IndexByte(text, '&') < 0 {
		return text
	}
	return escapes.Replace(text)
}

// Split appends the tokens of an unescaped Markdown text to a list. URLs give none.
func Split(text string, into List) List {
	const bytesPerToken = 6
	s := splitter{text: text, lower: LowerASCII(text), list: slices.Grow(into, len(text)/bytesPerToken)}
	for at := 0; at < len(text); {
		at += s.next(at)
	}
	return s.list
}

type splitter struct {
	text, lower string
	list        List
	// code is the last code span or block that was opened. It ends before the byte codeEnd.
	code    *Code
	codeEnd int
}

// next reads what starts at a byte, and returns its length.
func (s *splitter) next(at int) int {
	if at >= s.codeEnd {
		s.code = nil
	}
	switch rest := s.text[at:]; {
	case rest[0] == ' ':
	case rest[0] == '\n':
		s.lineBreak(at)
	case rest[0] == '`' && s.code == nil:
		return s.openCode(at)
	case strings.HasPrefix(rest, "-->"), strings.HasPrefix(rest, "→"): // each has three bytes
		s.mark(Arrow)
		return len("-->")
	case strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, "=>"):
		s.mark(Arrow)
		return len("->")
	case rest[0] == 'h' && (strings.HasPrefix(rest, "https://") || strings.HasPrefix(rest, "http://")):
		return s.skipURL(rest)
	case strings.HasPrefix(rest, "]("):
		return min(len(rest), len("](")+lengthBefore(rest[len("]("):], " \n)")+1)
	case InWord(rest[0]):
		return s.word(at)
	case strings.IndexByte(",;:()=&", rest[0]) >= 0:
		s.mark(rest[:1])
	case rest[0] == '!', rest[0] == '?':
		s.mark(Stop)
	case rest[0] == ']' && len(s.list) <= 3 && strings.HasPrefix(strings.TrimLeft(s.text, "*_"), "["):
		s.mark(":") // "[Storage] Remove" reads like "Storage: Remove"
	}
	return 1
}

func (s *splitter) mark(text string) {
	s.list = append(s.list, Token{Text: text, Lower: text, Code: s.code})
}

// skipURL keeps the full stop after a URL.
func (s *splitter) skipURL(rest string) int {
	size := lengthBefore(rest, " \n)>`\"")
	if rest[size-1] == '.' {
		s.mark(Stop)
	}
	return size
}

// openCode starts a span or a block if the backticks at a byte are closed, and returns their number.
func (s *splitter) openCode(at int) int {
	rest := strings.TrimLeft(s.text[at:], "`")
	fence := s.text[at : len(s.text)-len(rest)]
	inside, _, isClosed := strings.Cut(rest, fence)
	isBlock := len(fence) >= len("```") && strings.Contains(inside, "\n")
	if isClosed && (isBlock || strings.Count(inside, "\n") <= 1) {
		s.code, s.codeEnd = &Code{Text: strings.TrimSpace(inside), Block: isBlock}, at+len(inside)+2*len(fence)
	}
	return len(fence)
}

// lineBreak adds a Newline for the line break at a byte, unless a sentence goes on over it.
func (s *splitter) lineBreak(at int) {
	next := strings.TrimSpace(s.text[at+1 : at+1+lengthBefore(s.text[at+1:], "\n")])
	first, rest, _ := strings.Cut(next, " ")
	before := ByteAt(s.text, at-1)
	newline := Token{Text: Newline, Lower: Newline, Code: s.code}
	switch {
	case first == "-", first == "*", first == "+", strings.HasSuffix(first, ".") && scan.IsDigits(first[:len(first)-1]):
		newline.Before = Item
	case first == "", before == '\n', before == ':', opensSentence(first):
		newline.Before = Paragraph
	case rest == "":
		newline.Before = LoneWord
	default:
		return
	}
	s.list = append(s.list, newline)
}

// opensSentence matches the verbs that begin a line of their own after one without a full stop.
func opensSentence(word string) bool {
	for _, verb := range []string{"Remove", "Drop", "Delete", "Deprecate"} {
		if strings.HasPrefix(word, verb) {
			return true
		}
	}
	return false
}

// wordEnd returns where the word that starts at a byte ends. It goes on over the joints of won't, Jar::Lid and Jar#open.
func (s *splitter) wordEnd(from int) int {
	at := from + 1
	for at < len(s.text) && !strings.HasPrefix(s.text[at:], "->") {
		switch rest := s.lower[at:]; {
		case InWord(rest[0]):
			at++
		case strings.HasPrefix(rest, "::") && isLetter(ByteAt(rest, 2)):
			at += len("::")
		case rest[0] == '#' && isLetter(ByteAt(rest, 1)), strings.HasPrefix(rest, "'t "), strings.HasPrefix(rest, "'ve "):
			at++
		default:
			return at
		}
	}
	return at
}

func (s *splitter) word(from int) int {
	next := s.wordEnd(from)
	start, end := from, next
	for start < end && s.text[start] == '_' {
		start++
	}
	for end > start && !scan.IsAlphanumeric(s.text[end-1]) {
		end--
	}
	before, after := ByteAt(s.text, from-1), ByteAt(s.text, end)
	isCall := strings.HasPrefix(s.text[next:], "()")
	if start < end {
		endsQuote := isQuote(after) || after == '=' || after == ' ' && isQuote(ByteAt(s.text, end+1))
		endsInDash := after == '-' && end < next
		// Underscores on both sides are emphasis, and so are stars.
		hasOneUnderscore := (start > from) != (after == '_')
		hasWildcard := after == '*' && before != '*' && ByteAt(s.text, end+1) != '*'
		s.list = append(s.list, Token{
			Text: s.text[start:end], Lower: s.lower[start:end], Code: s.code, Call: isCall,
			Quoted: isQuote(before) && endsQuote, Partial: endsInDash || hasOneUnderscore || hasWildcard,
		})
	}
	if isCall {
		return next - from + len("()")
	}
	isAbbreviation := strings.HasSuffix(s.lower[:next], "e.g.") || strings.HasSuffix(s.lower[:next], "i.e.")
	isRange := scan.IsDigit(ByteAt(s.text, next-2)) && strings.HasPrefix(s.text[next:], "* ") // 3.1.*
	if s.text[next-1] == '.' && !isAbbreviation && !isRange {
		s.mark(Stop)
	}
	return next - from
}

// LowerASCII lowers only the letters of ASCII, so that every byte keeps its place.
func LowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if scan.IsUpper(c) {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

func lengthBefore(text, stops string) int {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return i
	}
	return len(text)
}

// ByteAt returns 0 outside the text.
func ByteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// InWord reports whether a byte may be part of a word.
func InWord(c byte) bool {
	return scan.IsAlphanumeric(c) || c == '-' || c == '_' || c == '.' || c == '/' || c == '@'
}

func isQuote(c byte) bool  { return c == '`' || c == '"' || c == '\'' }
func isLetter(c byte) bool { return scan.IsLower(c) || scan.IsUpper(c) }
