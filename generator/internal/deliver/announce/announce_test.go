package announce

import (
	"testing"

	"github.com/annals/annals/generator/notes"
)

func TestOnlyLinksAreRewritten(t *testing.T) {
	a := Announcement{Release: &notes.Release{Repository: "https://github.com/o/r"}, File: "CHANGELOG.md"}
	const text = "* [a](a.md) `[b](b.md)`\n\n      [c](c.md)\n\n| x |\n|---|\n| [d](#d) |\n\n<p><a href=\"e.md\">e</a></p>"
	const blob = "https://github.com/o/r/blob/HEAD/"
	const want = "* [a](" + blob + "a.md) `[b](b.md)`\n\n      [c](c.md)\n\n| x |\n|---|\n| [d](" + blob + "CHANGELOG.md#d) |\n\n" +
		"<p><a href=\"" + blob + "e.md\">e</a></p>"
	if got := a.relink(text); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestPlainTextKeepsTheStructure(t *testing.T) {
	const text = "3. *One*\n   - [two](https://example.com/2)\n4. Four\n\n> Mind &amp; see\n\n| a | b |\n|---|---|\n| `1` | 2 |\n\n<p>End</p>"
	const want = "3. One\n   - two <https://example.com/2>\n4. Four\n\n> Mind & see\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n\nEnd"
	if got := plainText(text); got != want {
		t.Errorf("got\n%s", got)
	}
}
