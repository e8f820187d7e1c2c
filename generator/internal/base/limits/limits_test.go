package limits

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
)

// numbered repeats a format, with the number of each repetition in it.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// expect checks that an error starts as wanted, or that there is none.
func expect(t *testing.T, name string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

func TestMarkdown(t *testing.T) {
	const loose = "a.md:12: error: a paragraph may have 1000 marks"
	repeat := strings.Repeat
	for name, test := range map[string]struct{ text, want string }{
		"open links":       {repeat("[a]( ", 2000), loose},
		"one long word":    {repeat("[a](", 900), "a.md:12: error: a word may not be this long"},
		"open emphasis":    {repeat("*a_ ", 2000), loose},
		"open comments":    {repeat("a <!--", 2000), loose},
		"in a footnote":    {"[^a]:\n\n    " + repeat("[a]( ", 2000), "a.md:14: error: a paragraph may have 1000 marks"},
		"in a cell":        {"| " + repeat("[a]( ", 2000) + " |\n| - |", loose},
		"brackets":         {repeat("[", 11_000), "a.md:12: error: a paragraph may have 10000 brackets"},
		"quotations":       {repeat(">", 20_000), "a.md:12: error: lists and quotations may nest 32 deep"},
		"lists":            {repeat("1. ", 33) + "a", "a.md:12: error: lists and quotations may nest 32 deep"},
		"short rows":       {repeat("|a", 2000) + "\n" + repeat("|-", 2000) + repeat("\nb", 2000), "a.md:12: error: a table may not"},
		"small short rows": {"a\n" + repeat("-|", 50) + repeat("\nb", 50), "a.md:12: error: a table may not"},
		"escaped pipes":    {"a|b\n-|-" + repeat("\n`\\|`|c", 3001), "a.md:12: error: a table may have \\|"},
		"definitions":      {numbered("[%d]: b\n", 3001), "a.md:12: error: a paragraph may define 3000 links"},
		"one long address": {repeat("[a] ", 500) + "\n\n[a]: " + repeat("b", 2000), "a.md:12: error: reference links may make"},

		"32 lists":        {repeat("- ", 32) + "a", ""},
		"3000 links":      {numbered("[#%d](https://example.com/a_b), ", 3000), ""},
		"a long list":     {repeat("- **a** and `b_c`\n", 1500), ""},
		"a long table":    {"a|b\n-|-" + repeat("\n*c*|[d]", 1500), ""},
		"no spaces":       {repeat("**潮**汐表を更新しました。", 400), ""},
		"a code block":    {"```\n" + repeat("[a](*b_ >", 2000) + "\n```", ""},
		"many paragraphs": {repeat("[a](*b_\n\n", 1500), ""},
	} {
		expect(t, name, Markdown("a.md", 10, "Before.\n\n"+test.text), test.want)
	}
}

func TestYAML(t *testing.T) {
	nested := "a0: &a0 [" + strings.Repeat("word, ", 200) + "]\n"
	for i := range 6 {
		nested += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for name, test := range map[string]struct{ text, want string }{
		"nested aliases":     {nested, "a.md:6: error: aliases may make YAML 20 times as large"},
		"many keys":          {numbered("k%d: v\n", 1001), "a.md:1002: error: a YAML mapping may have 1000 keys"},
		"keys with values":   {numbered("k%d:\n- a: b\n", 1001), "a.md:2002: error: a YAML mapping may have 1000 keys"},
		"keys in braces":     {"{" + numbered("k%d: v, ", 1001) + "}", "a.md:2: error: a YAML mapping may have 1000 keys"},
		"an alias of itself": {"a: &a [*a]", "a.md:2: error: YAML may nest 100 deep"},
		"deep lists":         {strings.Repeat("- ", 200) + "a", "a.md:2: error: YAML may nest 100 deep"},

		"an alias":       {"a: &a {b: c}\nd: *a\n", ""},
		"many entries":   {"list:\n" + numbered("- a: %d\n  b: {c: d}\n", 1100), ""},
		"many documents": {numbered("---\npr: %d\n", 1100), ""},
	} {
		_, err := ParseYAML("a.md", 2, []byte(test.text))
		expect(t, name, err, test.want)
	}
}

func TestLongTOMLReadsAsTheLibraryReadsIt(t *testing.T) {
	text := "top = 1\n[dates]\n" + numbered("1.%d.0 = 2024-03-01 # a day\n", 9) + "'a.b' = '''\n[a]\n'''\n" +
		"[[link]]\nk = 1\n[link.more]\nb = {c = 1}\n[[link]]\na = [\n1,\n]\n[last.one]\nk.l = true\n[last]\nm = 2"
	var want map[string]any
	if err := toml.Unmarshal([]byte(text), &want); err != nil {
		t.Fatal(err)
	}
	got, err := decodeKeyByKey([]byte(text), 1)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestTOML(t *testing.T) {
	long := "[a]\n" + numbered("k%d = 1\n", 12_000)
	for name, test := range map[string]struct{ text, want string }{
		"a long table":     {long, ""},
		"many tables":      {numbered("[[a]]\nb = %d\n", 12_000), ""},
		"a key twice":      {long + "k7 = 2\n", "the key k7 is defined twice"},
		"a key as a table": {long + "[a.k7.b]\n", "the key b is defined twice"},
		"an inline table":  {"a = {" + numbered("k%d = 1, ", 12_000) + "z = 1}", "a.toml: error: TOML may nest"},
		"a deep key":       {strings.Repeat("a.", 200) + "a = 1", "a.toml: error: TOML may nest"},
	} {
		_, err := TOML("a.toml", 1, []byte(test.text))
		expect(t, name, err, test.want)
	}
	for _, fault := range []string{"c = ?\n", "c = 2024-13-45\n", "c = '"} {
		_, err := TOML("a.toml", 1, []byte(long+"b = 1\n"+fault))
		if placed, _ := errors.AsType[TOMLError](err); placed.Line != 12_003 {
			t.Errorf("%q in a long table gives %#v", fault, err)
		}
	}
}

type endless struct{}

func (endless) Read(into []byte) (int, error) { return len(into), nil }

func TestReadAll(t *testing.T) {
	_, err := ReadAll(endless{}, "-")
	expect(t, "endless", err, "-: error: a file may have at most 128 MB")
	text := numbered("%d ", 10_000)
	if got, err := ReadAll(io.MultiReader(strings.NewReader(text)), "-"); err != nil || string(got) != text {
		t.Errorf("got %d bytes of %d, and %v", len(got), len(text), err)
	}
}
