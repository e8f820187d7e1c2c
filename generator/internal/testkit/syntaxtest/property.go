package syntaxtest

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// tracer matches the words whose way through a parser is followed.
var tracer = regexp.MustCompile(`\bzq[a-z]+\b`)

// Fuzz checks a parser on seeded mixtures of the pieces and of words, and under -fuzz on any text.
// It must give sound blocks and lose no word, unless hides finds in the text a markup that shows nothing, such as a comment.
func Fuzz(f *testing.F, parse syntax.Parser, pieces []string, hides *regexp.Regexp) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces = append(pieces, " ", " ", "\n", "\n", "\n\n", "\n\n", "\n  ", "\n\n    ")
	for range 300 {
		var text strings.Builder
		for i := range random.IntN(26) {
			if text.WriteString(pieces[random.IntN(len(pieces))]); random.IntN(2) == 0 {
				fmt.Fprintf(&text, "zq%c%s", 'a'+i, strings.Repeat(" ", random.IntN(2)))
			}
		}
		f.Add(text.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
			return
		}
		blocks := parse(Input(text)).Blocks
		checkBlocks(t, blocks, 0)
		if hides != nil && hides.MatchString(text) {
			return
		}
		markdown := syntax.Markdown(blocks...)
		for _, word := range tracer.FindAllString(text, -1) {
			if !strings.Contains(markdown, word) {
				t.Fatalf("%s is lost from %q:\n%s", word, text, markdown)
			}
		}
	})
}

func checkBlocks(tb testing.TB, blocks []*syntax.Block, depth int) {
	tb.Helper()
	for _, b := range blocks {
		below := depth
		if b.Kind == syntax.List || b.Kind == syntax.Quote {
			below++
		}
		switch {
		case b.Line < 1:
			tb.Fatalf("a block has no line: %q", syntax.Markdown(b))
		case below > syntax.MaxDepth:
			tb.Fatalf("line %d is nested %d deep", b.Line, below)
		case !utf8.ValidString(b.Text):
			tb.Fatalf("line %d is no longer UTF-8: %q", b.Line, b.Text)
		case b.Kind == syntax.List && len(b.Children) == 0, b.Kind == syntax.Paragraph && b.Text == "":
			tb.Fatalf("line %d is an empty block", b.Line)
		}
		checkBlocks(tb, b.Children, below)
	}
}

// Hostile is a text of any size: a start, and a piece that is repeated.
type Hostile struct{ Start, Piece string }

func (h Hostile) text(size int) string { return h.Start + strings.Repeat(h.Piece, size/len(h.Piece)) }

// Survives checks that hostile texts give sound blocks, of a size in proportion to their own.
func Survives(t *testing.T, parse syntax.Parser, texts []Hostile) {
	for _, h := range texts {
		text := h.text(8 << 10)
		blocks := parse(Input(text)).Blocks
		checkBlocks(t, blocks, 0)
		if size := len(syntax.Markdown(blocks...)); size > 2*limits.Room(len(text)) {
			t.Errorf("%q: %d bytes became %d", h.Piece, len(text), size)
		}
	}
}

// Growth reports, for each hostile text, how much longer eight times as much takes. Linear time gives about 8.
func Growth(b *testing.B, parse syntax.Parser, texts []Hostile) {
	for _, h := range texts {
		b.Run(fmt.Sprintf("%.24q", h.Piece), func(b *testing.B) {
			small, large := Input(h.text(32<<10)), Input(h.text(256<<10))
			var smallTime float64
			for b.Loop() {
				start := b.Elapsed()
				parse(small)
				smallTime += (b.Elapsed() - start).Seconds()
				parse(large)
			}
			b.ReportMetric(b.Elapsed().Seconds()/smallTime-1, "times")
		})
	}
}

// Staircase returns lines that each stand further in than the one before.
func Staircase(line string, steps int) string {
	var text strings.Builder
	for i := range steps {
		text.WriteString(strings.Repeat(" ", 3*i) + line + "\n\n")
	}
	return text.String()
}
