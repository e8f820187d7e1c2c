//go:build slow

package changelog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// hostile returns texts of about n repetitions on which a careless reader takes quadratic time.
func hostile(n int) map[string]string {
	repeat := func(text string) string { return strings.Repeat(text, n) }
	const trailer = "([#1](https://github.com/example/widget/pull/1), [@a](https://github.com/a))"
	return map[string]string{
		"notes":               repeat("- Fix it " + trailer + " [SIG Node]\n"),
		"nested notes":        "- Parent\n" + repeat("  - Child (#1)\n"),
		"releases":            repeat("## v1.0.0\n"),
		"headings":            repeat("### Fixed\n- a\n"),
		"brackets":            "- " + repeat("[") + repeat("]"),
		"open links":          "- " + repeat("[a](b://"),
		"emphasis":            "### " + repeat("*a_ ") + "\n- " + repeat("*a_ "),
		"backticks":           "- #" + repeat("`a``"),
		"definitions":         repeat("[a]: b\n"),
		"inner definitions":   "- [a]: b\n" + repeat("       [a]: b\n"),
		"references":          "[a]: https://example.com\n\n- " + repeat("[a] "),
		"long references":     "[a]: https://example.com/" + repeat("a") + "\n\n- " + repeat("[a] "),
		"numbers":             "- a " + repeat("#1 "),
		"numbers in text":     "- a " + repeat("in #1. "),
		"openings":            "- " + repeat("#1 ") + "a",
		"trailers":            "- a\n" + repeat("and (#1, @a)\n"),
		"unbalanced trailers": "- a\n" + repeat("#1) (#1, @a)\n"),
		"parentheses":         "- " + repeat("(") + "#1" + repeat(")"),
		"orphans":             "- a " + trailer + "\n" + repeat("\n  b\n"),
		"quotes":              repeat(">"),
		"bullets":             repeat("- ") + "a",
		"blank lines":         strings.Repeat("- ", syntax.MaxDepth-1) + "a" + repeat("\n\n\n\n") + "b",
		"table":               "a | md5\n--|--\n" + repeat("[a](b) | c\n"),
		"comments":            repeat("<!-- annals prose -->\n") + repeat("<!-- annals end -->\n"),
	}
}

func TestHostileTextEnds(t *testing.T) {
	t.Parallel()
	const n = 10000
	for name, text := range hostile(n) {
		result := read("## 1.0.0\n\n" + text)
		if refused := result.Diagnostics.Err() != nil; refused != scan.Set("long_references quotes bullets blank_lines")[strings.ReplaceAll(name, " ", "_")] {
			t.Errorf("%s: got the error %v", name, result.Diagnostics.Err())
		}
	}
}

func TestHugeRelease(t *testing.T) {
	t.Parallel()
	if got := len(read(hostile(50000)["notes"]).Releases[0].Notes); got != 50000 {
		t.Errorf("got %d notes", got)
	}
}

// BenchmarkHostileText shows that the time is linear.
func BenchmarkHostileText(b *testing.B) {
	for _, n := range []int{10000, 50000} {
		for name, text := range hostile(n) {
			b.Run(fmt.Sprint(name, " ", n), func(b *testing.B) {
				for b.Loop() {
					read("## 1.0.0\n\n" + text)
				}
			})
		}
	}
}
