package markdown

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/base/markup"
)

func TestLineBreaksAreKept(t *testing.T) {
	for body, breaks := range map[string]int{
		"One\ntwo \n`three`\n**four**\n[five](a.md)\nhttps://example.com\nsix": 6, "Hard  \nalready\\\nhere": 2, "> One\n> two": 1,
		"- One\n  two\n- Three": 1, "One\n\nTwo": 0, "```\na\nb\n```": 0, "| a |\n| - |\n| b |\n| c |": 0, "`a\nb`": 0,
	} {
		kept := KeepLineBreaks(body)
		if got := markup.Render(kept, markup.Linker{}); strings.Count(got.HTML, "<br>") != breaks || got.Plain != markup.Plain(body) {
			t.Errorf("%q: want %d breaks and the same words, got %s", body, breaks, got.HTML)
		}
		if breaks == 0 && kept != body {
			t.Errorf("%q became %q", body, kept)
		}
	}
}
