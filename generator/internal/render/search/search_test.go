package search

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/internal/testkit"
)

// load reads sources into an Input with the targets that a site has.
func load(tb testing.TB, files afero.Fs, sources ...string) Input {
	tb.Helper()
	cfg, err := discover.Configure(tb.Context(), files, config.Flags{Sources: sources})
	if err != nil {
		tb.Fatal(err)
	}
	read := source.NewLoader(files).Load(tb.Context(), cfg)
	if err := read.Diagnostics.Err(); err != nil {
		tb.Fatal(err)
	}
	c := catalog.New(read.History, cfg)
	plain := make([]string, len(c.Entries))
	for i, entry := range c.Entries {
		plain[i] = markup.Plain(entry.Text)
	}
	in := Input{Catalog: c, Subjects: subject.Collect(c), Plain: func(e *catalog.Entry) string { return plain[e.Index] }}
	in.Targets = targets(c, in.Subjects)
	return in
}

func targets(c *catalog.Catalog, subjects *subject.Index) []Target {
	var list []Target
	seen := map[Target]bool{}
	add := func(kind, name string, path urls.Path) {
		if target := (Target{kind, name, path}); !seen[target] {
			seen[target], list = true, append(list, target)
		}
	}
	for _, release := range c.Releases {
		add("release", release.Name(), release.Path())
	}
	for _, entry := range c.Entries {
		for _, pr := range entry.PRs {
			add("pr", strconv.Itoa(pr), urls.PR("", pr))
		}
		for _, issue := range entry.Issues() {
			add("issue", strconv.Itoa(issue), urls.Issue("", issue))
		}
		for _, author := range entry.Authors {
			add("author", author, urls.Term("author", urls.Slug(author)))
		}
		for _, sig := range entry.SIGs {
			add("sig", sig, urls.Term("sig", sig))
		}
	}
	for _, sort := range subjects.Sorts {
		for _, s := range sort.Subjects {
			add(sort.Slug, s.Name, s.Path())
		}
	}
	return list
}

func TestBuild(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		built := Build(load(t, files))
		var out strings.Builder
		for _, path := range slices.Sorted(maps.Keys(built)) {
			fmt.Fprintf(&out, "%s\n%s\n", path, strings.ReplaceAll(string(built[path]), `],["`, "],\n[\""))
		}
		return out.String()
	})
}

var tokenCases = map[string]string{
	"Fix the (old) bug.":           "fix the old bug",
	"--tunnel-sync-period=5s":      "tunnel-sync-period tunnel sync period 5s",
	"sync_rules__total":            "sync_rules__total sync rules total",
	"CVE-2031-1111":                "cve-2031-1111 cve 2031 1111",
	"PodSecurity CSIDriver":        "podsecurity pod security csidriver csi driver",
	"CRDs IPv6DualStack sha256":    "crds ipv6dualstack ipv6 dual stack sha256",
	"v1.27.2 go1.20 1.2.0-rc.1":    "v1.27.2 1.27.2 go1.20 go 1.20 1.2.0-rc.1 1.2.0 rc 1",
	"example.com/x.podName":        "example.com/x.podname example com x podname pod name",
	"wait... then a---b":           "wait then a b",
	"Café ＡＢＣ ΟΔΟΣ İ ⚠️":           "cafe abc οδοσ i",
	"修复log轮转":                      "修 修复 复 log 轮 轮转 转",
	"ローグ、𠮷野":                       "ロ ロー ー ーグ グ 𠮷 𠮷野 野",
	"x " + strings.Repeat("a", 81): "x",
}

func terms(text string) []string {
	var found []string
	(&tokenizer{emit: func(term []byte) { found = append(found, string(term)) }}).cut(text)
	return found
}

func TestTokenizer(t *testing.T) {
	for text, want := range tokenCases {
		if got := strings.Join(terms(text), " "); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestPassagesLoseNothing(t *testing.T) {
	for _, unit := range []string{"A sentence ends. ", "word ", "日志。", "日"} {
		text := strings.Repeat(unit, 2000)
		parts := passages(text)
		if got, want := strings.ReplaceAll(strings.Join(parts, ""), " ", ""), strings.ReplaceAll(text, " ", ""); got != want {
			t.Errorf("%q: the passages are not the text", unit)
		}
		for _, part := range parts {
			if len(part) > longestPassage || !strings.HasSuffix(part, strings.TrimSpace(unit)) {
				t.Errorf("%q: a passage has %d bytes and ends in %q", unit, len(part), part[len(part)-5:])
			}
		}
	}
}

func FuzzBuild(f *testing.F) {
	for text := range tokenCases {
		f.Add(text)
	}
	f.Add("\"\\\x00\xff\u2028</script>")
	in := load(f, testkit.Files(f, "-- CHANGELOG.md --\n## 1.0.0\n- A note.\n"))
	f.Fuzz(func(t *testing.T, text string) {
		in.Docs, in.Targets = []Doc{{text, urls.Path(text), text, text, ""}}, []Target{{text, text, urls.Path(text)}}
		for path, data := range Build(in) {
			if !json.Valid(bytes.TrimSuffix(bytes.TrimPrefix(data, []byte("annalsData(")), []byte(")\n"))) {
				t.Errorf("%s is not JSON: %s", path, data)
			}
		}
	})
}
