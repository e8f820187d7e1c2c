package frontmatter

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"Text.":           `"" 0 false "Text."`,
		"---\n---\nText.": `"" 0 false "\n\nText."`,
		"---\nTitle: 1.10\nWEIGHT: '3'\n---\nText.":                                  `"1.10" 3 false "\n\n\n\nText."`,
		"---\nDraft: true\n---":                                                      `"" 0 true "\n\n"`,
		"---\ndraft: \"true\"\n...\n":                                                `"" 0 true "\n\n\n"`,
		"\n---\ndraft: Yes # for now\n---\n":                                         `"" 0 true "\n\n\n\n"`,
		"---\ndraft: no\ntitle:\n---\n":                                              `"" 0 false "\n\n\n\n"`,
		"+++\nDRAFT = 1\ntitle = 1.10 # a\n+++\n":                                    `"1.10" 0 true "\n\n\n\n"`,
		"{\n\"draft\": true, \"title\": \"A\"}\nB.":                                  `"A" 0 true "\n\nB."`,
		"{{< figure >}}":                                                             `"" 0 false "{{< figure >}}"`,
		"---\nA rule, then text.":                                                    `"" 0 false "---\nA rule, then text."`,
		"---\na: &a {draft: on}\n<<: *a\n---\n":                                      `"" 0 true "\n\n\n\n"`,
		"---\ndraft: true\nText.":                                                    `a.md:1: error: the front matter is never closed`,
		"---\na: b\ntitle: a: b\n---\n":                                              `a.md:3: error: the front matter is malformed`,
		"+++\na = 1\nb = ?\n+++\n":                                                   `a.md:3: error: the front matter is malformed`,
		"---\na: b\ndraft: maybe\n---\n":                                             `a.md:3: warning: draft in the front matter is "maybe", which is neither true nor false`,
		"+++\na = 1\nWeight = 'high'\n+++\n":                                         `a.md:3: warning: weight in the front matter is "high", which is not a number`,
		"---\ntitle: [a]\n---\n":                                                     `a.md:2: warning: title in the front matter is a list or a table`,
		"---\nDraft: true\ndraft: false\n---\n":                                      `a.md:3: warning: draft in the front matter stands twice`,
		"---\na: " + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "\n---\n": `a.md:2: error: YAML may nest`,
	} {
		matter, body, err := Read("a.md", []byte(text))
		title, ofTitle := matter.Text("title")
		weight, ofWeight := matter.Int("weight")
		draft, ofDraft := matter.Bool("draft")
		got := fmt.Sprintf("%q %d %v %q", title, weight, draft, body)
		if warnings := slices.Concat(ofTitle, ofWeight, ofDraft); err != nil {
			got = err.Error()
		} else if len(warnings) > 0 {
			got = warnings.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestReadLeniently(t *testing.T) {
	for text, want := range map[string]string{
		"---\nVersion: 1.10\n---\n- A.":             `"1.10" "\n\n\n- A."`,
		"---\ntitle: a: b\nversion: '2.0'\n---\n":   `"2.0" "\n\n\n\n"`,
		"---\n# A comment\nversion: 2.0\n---\n":     `"2.0" "\n\n\n\n"`,
		"---\nlayout: post\n---\n":                  `"" "\n\n\n"`,
		"---\n## 1.0.0\nFixed: a leak\n---\n## 0.9": `"" "---\n## 1.0.0\nFixed: a leak\n---\n## 0.9"`,
		"---\nFixed: a leak":                        `"" "---\nFixed: a leak"`,
	} {
		matter, body, err := ReadLeniently("a.md", []byte(text), "version")
		version, _ := matter.Text("version")
		if got := fmt.Sprintf("%q %q", version, body); got != want || err != nil {
			t.Errorf("%q gives %s and %v, want %s", text, got, err, want)
		}
	}
}
