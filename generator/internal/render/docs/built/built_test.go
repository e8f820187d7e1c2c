package built

import (
	"fmt"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/testkit"
)

func TestReadAndAdd(t *testing.T) {
	additions := Additions{Script: "/a.js", Data: []byte(`{"a":"<é>"}`), Canonical: "https://example.com/?a&b"}
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		data, err := afero.ReadFile(files, "page.html")
		if err != nil {
			t.Fatal(err)
		}
		page := Read(data)
		if frozen := page.With(Additions{Script: "../a.js"}); string(Read([]byte(frozen)).HTML) != string(data) {
			t.Errorf("reading does not take the script out of\n%s", frozen)
		}
		out := fmt.Sprintf("%stitle %q, unlisted %t, links %q\n", page.With(additions), page.Title, page.IsUnlisted, page.Links)
		for _, section := range page.Sections {
			out += fmt.Sprintf("section #%s %q: %s\n", section.ID, section.Title, section.Text)
		}
		return out
	})
}

func TestOnlyTheMainTextCountsAsAChange(t *testing.T) {
	sum := func(version, text string) [32]byte {
		return Read(fmt.Appendf(nil, "<title>Kettle %s</title><header>%[1]s</header><main><h1>Boil</h1>%s</main>", version, text)).Sum
	}
	if sum("1.0", "Wait.") != sum("2.0", "Wait.") || sum("1.0", "Wait.") == sum("1.0", "Listen.") {
		t.Error("the sum follows the frame, or not the text")
	}
}
