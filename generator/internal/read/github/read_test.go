package github

import (
	"fmt"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/read/changelog"
)

func TestACutBodyIsReported(t *testing.T) {
	for _, c := range []struct {
		letter       string
		count, codes int
	}{{"a", 125_000, 1}, {"é", 124_999, 1}, {"é", 62_500, 1}, {"a", 124_000, 0}, {"é", 100_000, 0}, {"a", 130_000, 0}} {
		text := fmt.Sprintf(`{"tag_name": "v1.0.0", "body": %q}`, strings.Repeat(c.letter, c.count))
		_, warnings, err := Read(changelog.Input{Path: "releases.json", Text: []byte(text)})
		if err != nil || strings.Count(warnings.Error(), "[github-body-cut]") != c.codes {
			t.Errorf("%d of %s: got %v, %v", c.count, c.letter, warnings, err)
		}
	}
}

func TestTitle(t *testing.T) {
	for name, want := range map[string]string{
		"": "", "v1.2.0": "", "1.2.0": "", "Release 1.2.0": "", "Widget v1.2.0: Blue Heron": "Blue Heron", "v1.2.0 (Blue Heron)": "Blue Heron",
		"Blue Heron": "Blue Heron", "v1.2.0 - Faster (finally)": "Faster (finally)", "Blue Heron (v1.2.0)": "Blue Heron", "1.2.0 / 2024-03-01": "",
	} {
		if got := title(name, "v1.2.0", "1.2.0"); got != want {
			t.Errorf("title(%q) = %q, want %q", name, got, want)
		}
	}
}
