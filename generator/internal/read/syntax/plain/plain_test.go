package plain_test

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/read/syntax/plain"
	"github.com/annals/annals/generator/internal/testkit/syntaxtest"
)

func TestCases(t *testing.T) { syntaxtest.Cases(t, "CHANGES", plain.Parse) }

func TestHostile(t *testing.T) { syntaxtest.Survives(t, plain.Parse, hostile) }

func BenchmarkHostile(b *testing.B) { syntaxtest.Growth(b, plain.Parse, hostile) }

var hostile = []syntaxtest.Hostile{
	{Piece: "1.0\n"}, {Piece: "1.0\n\n1.1\n\n"}, {Piece: "a\n"}, {Piece: "a:\n"}, {Piece: "- a\n"}, {Piece: "`a **b [c]("}, {Piece: "1.0 "},
	{Piece: "** a\n\n"}, {Piece: "---\n"}, {Start: "a:\n", Piece: "\n"}, {Start: "- a\n", Piece: "  - b\n"}, {Start: "- a\n", Piece: "  1. b\nc\n"},
	{Piece: syntaxtest.Staircase("- a", 60)},
}

func FuzzParse(f *testing.F) {
	pieces := []string{
		"\n1.0", "\n\n1.1 ", "\n\nVersion 1.2 ", "\nChanges from 1.0 to 1.1 ", "2024-01-02", " Tue Jan 2 10:00:00 UTC 2024 ", "(", ")", "[", "]", ":", ",",
		"\n- ", "\n  * ", "\n** ", "\n o ", "\n1. ", "\na) ", "\n=====\n", "\n-----\n", "\t", "`", "'", "**", "Bug fixes:", "\n=== ",
	}
	syntaxtest.Fuzz(f, plain.Parse, pieces, nil)
}

func TestRecognizes(t *testing.T) {
	commits := strings.Repeat("2024-03-01  Ada  <ada@example.com>\n\n\tFix it.\n\n", 3)
	for text, want := range map[string]bool{
		"v1.1 (Mar 2024)\nfaster\n\nv1.0 (Feb 2024)\nfirst\n":                       true,
		"* Version 1.1\n - b\n\nVersion 1.0 of 1 May 2024\n\n* Version 0.9\n - a\n": true,
		"1.1\n===\n\n o b\n\n1.0\n===\n\n o a\n":                                    true,
		"1.1  2024-03-01\n    - b\n\n1.0  2024-02-01\n    - a\n":                    true,
		"1.1\n===\n\n- b\n\n1.0\n===\n\n- a\n":                                      true,
		"# Changes\n\n## 1.1\n\nb\n\n## 1.0\n\na\n":                                 false,
		"## 1.1\n\n```\nwidget 1.0\n\nwidget 0.9\n```\n":                            false,
		"1.1\n===\n\n• b\n\n1.0\n===\n\n• a\n":                                      true,
		"1.1\n\n- b\n\n1.0\n\n- a\n":                                                true,
		"- 1.1\n  - b\n- 1.0\n  - a\n":                                              true,
		"- Bump lib to 1.1\n- Bump lib to 1.2\n":                                    true,
		"1.1\n===\n\n- [b](https://example.com)\n\n1.0\n===\n\n- a\n":               false,
		"1.1\n\n    - [b](https://example.com)\n\n1.0\n\n    - a\n":                 true,
		commits + "\tVersion 1.1\n\n" + commits + "\tVersion 1.0\n":                 false,
	} {
		if got := plain.Recognizes(syntaxtest.Input(text)); got != want {
			t.Errorf("got %v for\n%s", got, text)
		}
	}
}
