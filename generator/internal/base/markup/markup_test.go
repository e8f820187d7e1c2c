package markup

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"golang.org/x/net/html"

	"github.com/annals/annals/generator/internal/testkit"
)

var exampleLinker = Linker{
	Resolve: func(destination string, image bool) string {
		switch {
		case strings.HasPrefix(destination, "/found/"):
			return destination
		case destination == "#gone":
			return ""
		}
		return fmt.Sprintf("/resolved/%t/%s", image, destination)
	},
	Find: func(text string, code bool) []Span {
		if i := strings.Index(text, "queue_depth_total"); i >= 0 {
			return []Span{{i, i + len("queue_depth_total"), "/found/metric"}}
		}
		var spans []Span
		for _, r := range References(text) {
			if !code {
				spans = append(spans, Span{r.Start, r.End, fmt.Sprintf("/found/%d/%s/%s", r.Type, r.Scope, r.ID)})
			}
		}
		return spans
	},
}

// Each case holds notes parted by lines of "====".
func TestRender(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		source, err := afero.ReadFile(files, "notes.md")
		if err != nil {
			t.Fatal(err)
		}
		var out []string
		for note := range strings.SplitSeq(string(source), "====\n") {
			text := Render(note, exampleLinker)
			out = append(out, text.HTML+"\nplain: "+text.Plain+"\n")
		}
		return strings.Join(out, "====\n")
	})
}

func TestInlineIsNeverABlock(t *testing.T) {
	for source, want := range map[string]Text{
		"1. First `step`":  {"1. First <code>step</code>", "1. First step"},
		"> :bug: **Bugs**": {"&gt; 🐛 <strong>Bugs</strong>", "> 🐛 Bugs"},
		"":                 {"", ""},
	} {
		if got := Inline(source, Linker{}); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{"short": "short", "one two three four": "one two…", "修复了一个问题": "修复了…"} {
		if got := Shorten(text, 10); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzNothingRuns(f *testing.F) {
	for _, seed := range []string{
		"<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "[a](javascript:alert(1))", "<a href=' java\tscript:x'>a</a>",
		"[a](java&#115;cript:x)", "<svg><style><img src=x onerror=x>", "![a](data:text/html,x)", "<javascript:x>", "`#1` <b>#2",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		rendered := Render(source, exampleLinker).HTML
		tokens := html.NewTokenizer(strings.NewReader(rendered))
		for tokens.Next() != html.ErrorToken {
			token := tokens.Token()
			if token.Type != html.StartTagToken && token.Type != html.SelfClosingTagToken {
				continue
			}
			if !isMarkup(html.Token{Data: token.Data, Attr: make([]html.Attribute, 1), Type: html.SelfClosingTagToken}, nil, true) {
				t.Errorf("<%s> in %s", token.Data, rendered)
			}
			for _, a := range token.Attr {
				isAddress := a.Key == "href" || a.Key == "src"
				if strings.HasPrefix(a.Key, "on") || a.Key == "style" || isAddress && !strings.HasPrefix(a.Val, "/") && SafeURL(a.Val) == "" {
					t.Errorf("%s=%q in %s", a.Key, a.Val, rendered)
				}
			}
		}
	})
}

func TestWithoutComments(t *testing.T) {
	for text, want := range map[string]string{
		"A <!-- x --> b <!-- y -->.":          "A b.",
		"<!-- x -->\nA\n<!-- y -->\nb":        "A\nb",
		"<!-- x --> <!-- y --> A":             "A",
		"A\n\n<!-- never closed\n\nb":         "A",
		"A <!-- is text if it is not closed":  "A <!-- is text if it is not closed",
		"`<!-- a -->`\n\n    <!-- b -->":      "`<!-- a -->`\n\n    <!-- b -->",
		strings.Repeat("> ", 99) + "<!--x-->": strings.TrimSpace(strings.Repeat("> ", 99)),
	} {
		if got := WithoutComments(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestABareURLMayEscapeItsHash(t *testing.T) {
	got := Render("See https://example.org/guide&#35;tabs now", Linker{})
	want := Text{
		HTML:  `<p>See <a href="https://example.org/guide#tabs">https://example.org/guide#tabs</a> now</p>`,
		Plain: "See https://example.org/guide#tabs now",
	}
	if got != want {
		t.Errorf("got %+v", got)
	}
}
