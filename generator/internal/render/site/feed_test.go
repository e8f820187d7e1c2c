//go:build slow

package site

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

// parsedFeed is a feed as Python's feedparser reads it. Titles and summaries are the text that a reader sees.
type parsedFeed struct {
	Problem, Version, Title string
	Links                   []string
	Items                   []struct{ ID, Title, Link, Day, Summary string }
}

// Debian's package is for its own Python, which need not be the first on the PATH.
func pythonWithFeedparser(t *testing.T) string {
	t.Helper()
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.CommandContext(t.Context(), python, "-c", "import feedparser").Run() == nil {
			return python
		}
	}
	testkit.Missing(t, "no feedparser: install python3-feedparser")
	return ""
}

// parseFeeds reads every feed of a site, and fails the test for one that is not valid or has a relative link.
func parseFeeds(t *testing.T, site *built) map[string]parsedFeed {
	t.Helper()
	texts := maps.Clone(site.files)
	maps.DeleteFunc(texts, func(name, _ string) bool {
		return !strings.HasSuffix(name, ".xml") || strings.HasPrefix(name, "sitemap")
	})
	input, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), pythonWithFeedparser(t), "testdata/feeds/parse.py")
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	var feeds map[string]parsedFeed
	if err != nil || json.Unmarshal(output, &feeds) != nil {
		t.Fatal(err, string(output))
	}
	for name, feed := range feeds {
		if feed.Problem != "" || feed.Version != "rss20" {
			t.Errorf("%s: version %q, problem %q", name, feed.Version, feed.Problem)
		}
		for _, link := range feed.Links {
			if !strings.Contains(link, "://") && !strings.HasPrefix(link, "mailto:") {
				t.Errorf("%s: %q is relative", name, link)
			}
		}
	}
	return feeds
}

func TestFeeds(t *testing.T) {
	testkit.Cases(t, "testdata/feeds/*.txtar", func(t *testing.T, files afero.Fs) string {
		feeds := parseFeeds(t, mustBuild(t, files, config.Flags{}))
		var out strings.Builder
		for _, name := range slices.Sorted(maps.Keys(feeds)) {
			fmt.Fprintf(&out, "==== %s: %s\n", name, feeds[name].Title)
			for _, item := range feeds[name].Items {
				fmt.Fprintf(&out, "%s\n  %s %s %s\n  %s\n", item.Title, item.ID, item.Day, item.Link, item.Summary)
			}
		}
		return out.String()
	})
}

func TestHistorysFeedsAreValid(t *testing.T) {
	site := history(t, subPath)
	feeds := parseFeeds(t, site)
	if want := 4 + len(site.tree.Catalog.Products[0].Series) + strings.Count(site.files["sig/index.html"], "<li>"); len(feeds) != want {
		t.Errorf("%d feeds, want %d", len(feeds), want)
	}
	for name, feed := range feeds {
		ids := map[string]bool{}
		for _, item := range feed.Items {
			// The history states no dates.
			if item.Title == "" || !strings.HasPrefix(item.Link, "https://example.com"+subPath) || ids[item.ID] || item.Day != "" {
				t.Errorf("%s: %+v", name, item)
			}
			ids[item.ID] = true
		}
		if len(ids) == 0 {
			t.Errorf("%s is empty", name)
		}
	}
}
