package limits

import (
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Past these limits goldmark needs time or memory that grows with the square. Each holds for one paragraph or cell.
const (
	// maxLooseMarks bounds the marks for whose partner goldmark may search the whole paragraph:
	// those of emphasis, and the brackets, backticks and tags that come to nothing.
	maxLooseMarks = 1000
	// maxMarks bounds those, and the links, code spans and tags besides.
	maxMarks = 10_000
	// maxLookups bounds the definitions of links, and the escaped pipes of a table: each is compared with all the others.
	maxLookups = 3000
	// maxRereading is how many times over, in a whole text, loose marks may make goldmark read the words that hold them.
	maxRereading = 40
)

// Markdown refuses a text that goldmark, with any of the extensions that annals and Hugo use, could not parse
// and render in proportion to its size. For most texts it costs one look at each byte.
func Markdown(file string, line int, source string) error {
	if isPlainlySmall(source) {
		return nil
	}
	parsers := []parser.Parser{meteredParser}
	if strings.Contains(source, "[^") || strings.Contains(source, ": ") {
		parsers = append(parsers, meteredPageParser)
	}
	for _, p := range parsers {
		m, context := &meter{room: Room(len(source)), rereading: maxRereading * len(source)}, parser.NewContext()
		context.Set(meterKey, m)
		if p.Parse(text.NewReader([]byte(source)), parser.WithContext(context)); m.cause != "" {
			return Exceeded.At(file, line+strings.Count(source[:m.offset], "\n"), "%s", m.cause).
				WithFix("Split it with empty lines, or put it in a code block.")
		}
	}
	return nil
}

// isPlainlySmall reports whether a text has too few marks, cells and indents to come near any limit.
func isPlainlySmall(source string) bool {
	const fewMarks = 200
	marks, columns, lines := 0, 1, 0
	for line := range strings.Lines(source) {
		lead := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*:.)0123456789"))]
		if len(lead)+3*strings.Count(lead, "\t") > MaxDepth {
			return false
		}
		for i := range len(line) {
			switch line[i] {
			case '*', '_', '~', '`', '<', '[', ']', '!', '\\':
				marks++
			}
		}
		columns, lines = max(columns, 1+strings.Count(line, "|")), lines+1
	}
	return marks <= fewMarks && columns*lines <= maxCells(len(source))
}

// maxCells bounds a table, whose short rows goldmark fills up. A cell that is typed takes at least a byte.
func maxCells(size int) int { return size + 100 }

// Headings refuses a page that has one heading so often that Hugo, which tries each number in turn, is slow to find ids.
func Headings(file string, alike int) error {
	const maxAlike = 1000
	if alike > maxAlike {
		return Exceeded.At(file, 0, "a page may have one heading %d times, and this has it %d times", maxAlike, alike).
			WithFix("Split the page.")
	}
	return nil
}
