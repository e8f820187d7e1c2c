package asciidoc_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/read/syntax/asciidoc"
	"github.com/annals/annals/generator/internal/testkit/syntaxtest"
)

func TestCases(t *testing.T) { syntaxtest.Cases(t, "changes.adoc", asciidoc.Parse) }

func TestHostile(t *testing.T) { syntaxtest.Survives(t, asciidoc.Parse, hostile) }

func BenchmarkHostile(b *testing.B) { syntaxtest.Growth(b, asciidoc.Parse, hostile) }

var hostile = []syntaxtest.Hostile{
	{Piece: "*a _b `c +d <<e \"`f [.g]#h link:i[ "}, {Piece: "{a}"}, {Piece: "(https://"}, {Piece: `\`}, {Piece: "*_"}, {Piece: "pass:["},
	{Piece: "a\n"}, {Piece: "* a\n+\n"}, {Piece: "a::\n\n"}, {Piece: "====\n****\n"}, {Piece: "[a]\n"}, {Piece: "ifdef::a[]\n"},
	{Piece: "* a\n+\n.b\n"}, {Piece: "* a\n+\n* a\n"}, {Start: "|===\n", Piece: "|a "}, {Start: "* a\n", Piece: "\n"},
	{Start: ":a: b\n", Piece: ":a: {a}{a}\n"},
	{Start: ":a: *" + strings.Repeat("{a} ", 500) + "\n\n", Piece: "{a} "},
}

func FuzzParse(f *testing.F) {
	pieces := []string{
		"\n* ", "\n** ", "\n. ", "\n- ", "\n== ", "::\n", ":: ", "\n+\n", " +\n", "\n----\n", "\n====\n", "\n____\n", "\n--\n", "\n|===\n", "|", "\n```\n",
		"*", "**", "_", "`", "+", "++", `\`, "{sp}", "{",
		"https://example.com/", "link:a[", "]", "pass:[", "\n.", "\nNOTE: ", "\n[source,go]\n", "\"`", "`\"",
	}
	// Comments, attributes, conditions and the options of macros show nothing.
	hides := regexp.MustCompile("(?m)^(//|:|\\[[^s]|\\[s.*zq|```.*zq|if|endif|include|toc)|" +
		"\\[\\[|<<|\\][#*_]|(image|icon|xref|btn|kbd|footnote|pass):[^\\[]|=.*\\]")
	syntaxtest.Fuzz(f, asciidoc.Parse, pieces, hides)
}
