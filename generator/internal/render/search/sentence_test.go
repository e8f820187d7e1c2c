//go:build slow

package search

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

var sentenceEnd = regexp.MustCompile(`[.!?]\s`)

func TestANoteIsFoundByItsFirstSentence(t *testing.T) {
	in := loadKubernetes(t)
	notesOf := map[string][]string{}
	for _, entry := range in.Catalog.Entries {
		if entry.Release.Stable() {
			sentence := sentenceEnd.Split(in.Plain(entry), 2)[0]
			notesOf[sentence] = append(notesOf[sentence], linkTo(entry))
		}
	}
	sentences := slices.Sorted(maps.Keys(notesOf))

	b := open(t, serve(t, siteFiles(t, in)).url+"index.html")
	tried, missed := 0, []string{}
	for i, got := range measureAll(t, b, sentences) {
		for _, link := range notesOf[sentences[i]] {
			if tried++; !slices.Contains(got.Links, link) {
				missed = append(missed, link+" "+sentences[i])
			}
		}
	}
	t.Logf("%d of %d are in the first ten; not these:\n%s", tried-len(missed), tried, strings.Join(missed, "\n"))
	if 100*len(missed) > tried {
		t.Fail()
	}
}

func TestAResultOpensTheNoteThatPassedTheFilters(t *testing.T) {
	in := loadKubernetes(t)
	b := open(t, serve(t, siteFiles(t, in)).url+"index.html")
	opened := func(query string) []string {
		return slices.Sorted(slices.Values(browsertest.Eval[[]string](b, "opened("+toJSON(t, query)+")")))
	}
	for _, version := range []string{"1.27.4", "1.24.9", "1.20.0-rc.0"} {
		release, _ := in.Catalog.Find(version)
		var want []string
		for _, entry := range release.Entries {
			if slices.Contains(entry.SIGs, "node") {
				want = append(want, linkTo(entry))
			}
		}
		slices.Sort(want)
		if got := opened("sig:node version:" + version); !slices.Equal(got, want) || len(got) == 0 {
			t.Errorf("%s:\ngot  %q\nwant %q", version, got, want)
		}
	}
	for query, want := range map[string]string{
		"The --containerized flag, deprecated since v1.14": "releases/1.15.0/#v1.15.0-pr78504",
		"#106923":                      "releases/1.24.0/#v1.24.0-pr106891",
		"SIG Node":                     "sig/node/",
		"sig api machinery":            "sig/api-machinery/",
		"PR 106923":                    "pr/106923/",
		"kubernetes/kubernetes#106923": "pr/106923/",
		"--iptables-sync-period=30s":   "flag/iptables-sync-period/",
	} {
		if got := opened(query); !slices.Contains(got, want) {
			t.Errorf("%s does not lead to %s", query, want)
		}
	}
}
