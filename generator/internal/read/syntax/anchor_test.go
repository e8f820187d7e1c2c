package syntax

import (
	"strings"
	"testing"
)

// The first anchor of each is what github-slugger makes of the text that GitHub shows.
func TestAnchors(t *testing.T) {
	for title, want := range map[string]string{
		"`Vec<T>` grows": "vect-grows", `Vec\<T\>`: "vect", "Vec&lt;T&gt;": "vect", "Vec<T> grows": "vec-grows vect-grows",
		"Result<T, E>": "resultt-e", "No <script> runs": "no-script-runs", "<https://example.com>": "httpsexamplecom",
		"![new](a.png) Tabs": "-tabs tabs", "_Größe_ ändern": "größe-ändern", "größe_ändern": "größe_ändern", "_private": "_private private",
		"İstanbul": "i\u0307stanbul", "ΟΔΟΣ ΟΔΟΣ": "οδος-οδος", "x² ½": "x-", "⚠️ Breaking": "\ufe0f-breaking", "Ⓐ Ⅳ a‿b": "ⓐ-ⅳ-a‿b",
		"नई सुविधाएँ": "नई-सुविधाएँ", "バグ修正（重要）": "バグ修正重要", "[1.2.0](https://example.com/a_b) - 2024-03-01": "120---2024-03-01",
	} {
		heading := &Block{Kind: Heading, Text: title}
		NameHeadings([]*Block{heading})
		if got := strings.Join(heading.Anchors, " "); got != want {
			t.Errorf("%s: got %q, want %q", title, got, want)
		}
	}
}

func TestPlainKeepsAnUnderscoreInAWord(t *testing.T) {
	for text, want := range map[string]string{"größe_ändern": "größe_ändern", "_é_ a__b __c__": "é a__b c", "é_1": "é_1"} {
		if got := Plain(text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
