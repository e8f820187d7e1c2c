package site

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

var feedTitle = regexp.MustCompile(`<title>.*</title>`)

// A case wants feed.json, then the titles of the RSS feed of all releases.
func TestJSONFeed(t *testing.T) {
	testkit.Cases(t, "testdata/jsonfeed/*.txtar", func(t *testing.T, files afero.Fs) string {
		site := mustBuild(t, files, config.Flags{BaseURL: "https://example.com/notes/"})
		var out bytes.Buffer
		if err := json.Indent(&out, []byte(site.files["feed.json"]), "", "  "); err != nil {
			t.Fatal(err)
		}
		return out.String() + strings.Join(feedTitle.FindAllString(site.files["index.xml"], -1), "\n")
	})
}

func TestTheUsersOwnFeedAndWidgetStay(t *testing.T) {
	site := mustBuild(t, testkit.Files(t, `-- annals.toml --
-- CHANGELOG.md --
## 1.0.0
- Brews
-- static/feed.json --
mine
-- content/widget.js --
mine
`), config.Flags{})
	if got := site.files["feed.json"] + site.files["widget.js"]; got != "mine\nmine\n" {
		t.Errorf("got %.100q", got)
	}
}

func TestAnAnnouncementIsInTheSearchIndex(t *testing.T) {
	site := mustBuild(t, testkit.Files(t, `-- annals.toml --
-- CHANGELOG.md --
## 1.0.0
- Brews
-- content/releases/1.0.0.md --
---
title: Tea time
---
It is here.

## Spouts
They are longer.
`), config.Flags{})
	const want = `["Tea time › Spouts","They are longer.",["releases/1.0.0/#spouts","1.0.0","prose",0,0]]`
	index := ""
	for name, data := range site.files {
		if strings.HasPrefix(name, "search/data/") {
			index += data
		}
	}
	if !strings.Contains(index, want) || !strings.Contains(site.files["releases/1.0.0/index.html"], `id="spouts"`) {
		t.Errorf("the index, or the page, lacks %s:\n%s", want, index)
	}
}
