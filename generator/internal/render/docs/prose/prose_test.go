package prose

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/testkit"
)

var filling = Filling{
	URL:         func(link Link) string { return "→" + link.Destination },
	Word:        func(key string) string { return map[string]string{"omitted": "Not shown"}[key] },
	Highlighter: &Highlighter{},
}

func TestConvert(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		source, err := afero.ReadFile(files, "page.md")
		if err != nil {
			t.Fatal(err)
		}
		var dialect Dialect
		if settings, err := afero.ReadFile(files, "dialect.json"); err == nil && json.Unmarshal(settings, &dialect) != nil {
			t.Fatal("dialect.json is malformed")
		}
		document := Convert(Source{Markdown: source, Dialect: dialect})
		out := document.HTML(filling)
		for _, omission := range document.Omissions {
			out += fmt.Sprintf("omitted: %v\n", omission)
		}
		for _, section := range document.Sections {
			out += fmt.Sprintf("section #%s %q: %s\n", section.ID, section.Title, section.Text)
		}
		return out
	})
}

func TestShortcodesAreNoPartOfTheOutline(t *testing.T) {
	outline := ReadOutline([]byte("See [this]({{< relref \"a.md\" >}}).\n\n{{% hint\n  kind=\"x\" %}}Hot{{% /hint %}} `{{</* shown */>}}`\n"))
	if got, want := fmt.Sprint(outline.Sections[0].Text, outline.Links), "See this. Hot {{</* shown */>}}[{a.md 1 11 32 false true false}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A page of an old tag must convert whatever it holds.
func TestAnyTextConvertsToBalancedBoxes(t *testing.T) {
	parts := []string{
		"\n", "\n", "\n\n", "    ", "\t", "> ", "- ", "# ", "text", "é", "```", "!!! note", "??? tip \"T\"", "=== \"A\"", ":::tip", ":::", "::: a.b",
		"/// note", "///", "    open: true", "<TabItem value=\"a\">", "</TabItem>", "<Tabs>", "<Chart\n", "/>", "{{", "}}", "{#id}", "[!NOTE]",
		"[a](b)", "| a |\n|-|\n", "import A from 'a'", "--8<--", ": ", "[^1]", "[^1]: ",
	}
	random := rand.New(rand.NewPCG(15, 15))
	for range 3000 {
		var source strings.Builder
		for range random.IntN(25) {
			source.WriteString(parts[random.IntN(len(parts))])
		}
		out := Convert(Source{Markdown: []byte(source.String())}).HTML(filling)
		if strings.Count(out, "<div") != strings.Count(out, "</div>") || strings.Count(out, "<details") != strings.Count(out, "</details>") {
			t.Fatalf("%q gives\n%s", source.String(), out)
		}
	}
}

var everyExtension = Dialect{
	MkDocs: true, Abbreviations: true, Attributes: true, MarkdownInHTML: true, Keys: true, Emoji: true, BareDefinitions: true,
	Mark: true, Insert: true, Superscript: true, Subscript: true, Symbols: true, Typography: true, Critic: true,
	Snippets: true, Macros: true, Math: true, InlineCode: true, Annotations: true, LineNumbers: true, LineAnchors: "line",
	Diagrams: "mermaid", HeadingSlug: Slugger{Separator: "-"}, TabSlug: Slugger{Separator: "-", PyMdown: true},
}

func TestAnyTextConvertsWithEveryExtension(t *testing.T) {
	parts := []string{
		"\n", "\n", "\n\n", "    ", "\t", " ", "> ", "- ", "1. ", "#", "# ", "text", "é", "```", "```py", "```mermaid", "~~~", "`a|b`", "!!! note",
		`=== "A"`, `===! "B"`, "<div markdown>", "</div>", "<p markdown>", "</p>", "<div>", "<hr>", "{ .a }", "{#id}", "{", "}", "++a++", "++",
		"==", "^", "^^", "~", "{++", "++}", "{~~", "~>", "*[a]: b", "a", "(c)", ":material-x:", ": ", ":   ", "[a] [b]", "[b]: c", "[a]", "[b]",
		"| a |\n|-|\n", "[^1]", "[^1]: ", "$a$", "$$", `\(`, "# (1)!", "`#!py a`", "*", "<!--secret-->", "<!--", "/// caption", "///",
	}
	random := rand.New(rand.NewPCG(25, 25))
	for range 5000 {
		var source strings.Builder
		for range random.IntN(20) {
			source.WriteString(parts[random.IntN(len(parts))])
		}
		typed := []byte(source.String())
		out := Convert(Source{Markdown: typed, Dialect: everyExtension}).HTML(filling)
		if string(typed) != source.String() || strings.ContainsRune(out, hiddenPipe) || strings.Contains(out, "<!--secret") {
			t.Fatalf("%q gives\n%s", source.String(), out)
		}
		everyExtension.ReadTitle(typed)
	}
}

func TestCommentsOfTemplatesAreDroppedFromRawHTMLAndTypedText(t *testing.T) {
	source := []byte("<div>{/* secret */}{% comment %}secret{% endcomment %}<code>{/* shown */}</code></div>\n")
	for _, document := range []*Document{Convert(Source{Markdown: source}), AsText(source)} {
		if all := fmt.Sprint(document.HTML(filling), document.Sections); strings.Contains(all, "secret") || !strings.Contains(all, "shown") {
			t.Error(all)
		}
	}
}
