package rst_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/read/syntax/rst"
	"github.com/annals/annals/generator/internal/testkit/syntaxtest"
)

func TestCases(t *testing.T) { syntaxtest.Cases(t, "changes.rst", rst.Parse) }

func TestHostile(t *testing.T) { syntaxtest.Survives(t, rst.Parse, hostile) }

func BenchmarkHostile(b *testing.B) { syntaxtest.Growth(b, rst.Parse, hostile) }

var hostile = []syntaxtest.Hostile{
	{Piece: "*a **b ``c `d |e [f :g:`h _`i "}, {Piece: "- "}, {Piece: `\`}, {Piece: "a-"}, {Piece: ":a"}, {Piece: "[a-"}, {Piece: "(http://"},
	{Piece: "a\n"}, {Piece: "a\n b\n"}, {Piece: "a::\n\n"}, {Piece: "- a\nb\n"}, {Piece: "1. a\nb\n\n"}, {Piece: ":a: b\n"}, {Piece: "| a\n"},
	{Piece: "== ==\na\n\n"}, {Piece: "+-+\n"}, {Piece: ".. note:: "}, {Piece: ".. _a:\n"}, {Piece: "a\n===\n"}, {Piece: ":pr:`1` "},
	{Start: ".. _a:\n\n", Piece: "  .. _b:\n\n"},
	{Piece: syntaxtest.Staircase("- a", 60)}, {Piece: syntaxtest.Staircase("a", 60)},
	{Start: ".. _a: https://example.com/" + strings.Repeat("a", 4000) + "\n\n", Piece: "a_ "},
	{Start: ".. |a| replace:: |a| |a| |a| |a| |a| |a| |a| |a|\n\n", Piece: "|a| "},
	{Start: ".. _a: b_\n.. _b: a_\n\n", Piece: "a_ "},
	{Piece: "- :release:`1.0.0 <2024-01-01>`\n- :bug:`1` a\n"},
}

func FuzzParse(f *testing.F) {
	pieces := []string{
		"\n- ", "\n* ", "\n1. ", "\n#. ", "\n(a) ", "\n=====\n", "\n-----\n", "::\n\n  ", "``", "`", "`_", "`__", "*", "**", "|", "_", `\`, ":pr:`", ":x:`",
		"\n:date: ", "\n| ", "\n+--+--+\n|", "\n=== ===\n", "[1]_", "\n>>> ", "\n- :release:`1.0 <2024>` ", "\n- :bug:`1` ", " <https://example.com/",
		"\n.. note:: ", "\n.. code:: go\n\n  ", "\n.. odd:: ", "\n.. [1] ", "\n.. change::\n  :tags: ", "\n.. versionadded:: 1 ", "\n.. list-table:: ",
	}
	// Comments, targets and options show nothing, nor do the name of a role and the target of one that has a title.
	hides := regexp.MustCompile(`(?m)\.\.(\s|$)(?:[^noc]|[noc][^odh]|$)|__\s|>\x60|~|:\S*zq\S*:|:(bug|release):\x60[^1]|\.\..*\n\s+:[^t]`)
	syntaxtest.Fuzz(f, rst.Parse, pieces, hides)
}
