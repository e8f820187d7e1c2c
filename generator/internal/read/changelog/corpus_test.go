//go:build slow

package changelog_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	stdhtml "html"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

// document is a Markdown file of the corpus, or the body of one of its GitHub releases.
type document struct {
	in     changelog.Input
	result Result
}

var (
	loaded      sync.Map
	pathVersion = regexp.MustCompile(`\d+\.\d+(\.\d+)?(-[a-z]+\.\d+)?`)
)

func corpusInputs(tb testing.TB, folder string) []changelog.Input {
	tb.Helper()
	root := testkit.Corpus(tb, folder)
	var inputs []changelog.Input
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == "README.md" {
			return err
		}
		data, err := os.ReadFile(path)
		name := folder + filepath.ToSlash(strings.TrimPrefix(path, root))
		switch extension := filepath.Ext(path); {
		case extension == ".md" || extension == ".txt":
			inputs = append(inputs, changelog.Input{Path: name, Name: name, Text: data, Version: pathVersion.FindString(name)})
		case entry.Name() == "releases.json":
			var releases []map[string]any
			err = json.Unmarshal(data, &releases)
			for _, release := range releases {
				tag, _ := release["tag_name"].(string)
				body, _ := release["body"].(string)
				text := []byte(strings.ReplaceAll(body, "\r\n", "\n"))
				inputs = append(inputs, changelog.Input{Path: name + "/" + tag, Text: text, Version: strings.TrimPrefix(tag, "v"), Body: true})
			}
		}
		return err
	})
	if err != nil || len(inputs) == 0 {
		tb.Fatalf("no documents in %s (%v)", folder, err)
	}
	return inputs
}

// corpus reads a folder once for all tests.
func corpus(t *testing.T, folder string) []document {
	t.Helper()
	inputs := corpusInputs(t, folder)
	documents := make([]document, len(inputs))
	for i, in := range inputs {
		once, _ := loaded.LoadOrStore(in.Path, sync.OnceValue(func() Result { return readInput(in) }))
		result, _ := once.(func() Result)
		documents[i] = document{in, result()}
	}
	return documents
}

func releasesOf(documents []document) []*notes.Release {
	var releases []*notes.Release
	for _, d := range documents {
		releases = append(releases, d.result.Releases...)
	}
	return releases
}

var (
	releaseLine    = regexp.MustCompile(`^# v(\d\S*)\s*$`)
	sigJoint       = regexp.MustCompile(`,? and |, `)
	regularTrailer = regexp.MustCompile(`^\(\[#(\d+)\]\(https://github\.com/kubernetes/kubernetes/pull/(\d+)\), \[@([\w-]+)\]\([^)]*\)\)(?: \[SIG ([^]]*)\])?\s*$`)
)

func TestKubernetesHistoryHasEveryTrailer(t *testing.T) {
	t.Parallel()
	documents := corpus(t, "kubernetes/changelog")
	type pair struct {
		version string
		pr      int
	}
	found := map[pair][]*notes.Note{}
	releases := releasesOf(documents)
	for _, release := range releases {
		for _, note := range release.Notes {
			for _, pr := range note.PRs {
				found[pair{release.Version, pr}] = append(found[pair{release.Version, pr}], note)
			}
		}
	}
	pairs := map[pair]bool{}
	for _, d := range documents {
		current := ""
		for line := range strings.Lines(string(d.in.Text)) {
			if match := releaseLine.FindStringSubmatch(line); match != nil {
				current = match[1]
			}
			match := regularTrailer.FindStringSubmatch(line[max(0, strings.LastIndex(line, "([#")):])
			if match == nil || match[1] != match[2] {
				continue
			}
			p := pair{current, scan.Number(match[1])}
			pairs[p] = true
			var sigs []string
			for _, sig := range sigJoint.Split(strings.ToLower(match[4]), -1) {
				if sig = strings.TrimSpace(strings.TrimPrefix(sig, "sig ")); sig != "" {
					sigs = append(sigs, strings.ReplaceAll(sig, " ", "-"))
				}
			}
			if !slices.ContainsFunc(found[p], func(n *notes.Note) bool { return slices.Contains(n.Authors, match[3]) && isSubset(sigs, n.SIGs) }) {
				t.Errorf("%s has no note with PR %d, author %s and SIGs %v", current, p.pr, match[3], sigs)
			}
		}
	}
	if len(releases) != 542 || len(pairs) != 18258 {
		t.Errorf("got %d releases and %d pairs, want 542 and 18258", len(releases), len(pairs))
	}
}

func TestUnlinkedTrailers(t *testing.T) {
	t.Parallel()
	releases := releasesOf(corpus(t, "kubernetes/changelog"))
	release := releases[slices.IndexFunc(releases, func(r *notes.Release) bool { return r.Version == "1.22.4" })]
	if len(release.Notes) != 13 {
		t.Errorf("got %d notes, want 13", len(release.Notes))
	}
	for _, note := range release.Notes {
		if len(note.PRs) != 1 || len(note.Authors) != 1 || strings.Contains(note.Text, "[SIG") {
			t.Errorf("the trailer is not read: %+v", note)
		}
	}
}

// figures counts what a folder gives. Releases are distinct, and the others count notes that have the field.
type figures struct{ releases, dated, notes, kinds, prs, authors, flagged, dependencies, downloads, advisories, warnings int }

func figuresOf(documents []document) figures {
	var f figures
	one := func(yes bool) int { return map[bool]int{true: 1}[yes] }
	dates := map[heading.Name]bool{}
	for _, d := range documents {
		f.warnings += len(d.result.Diagnostics)
	}
	for _, release := range releasesOf(documents) {
		if release.Version != notes.Unreleased && release.Version != "" {
			dates[heading.Name{Product: release.Product, Version: release.Version}] = release.Date != ""
		}
		f.dependencies, f.downloads, f.advisories = f.dependencies+len(release.Dependencies), f.downloads+len(release.Downloads), f.advisories+len(release.Advisories)
		for _, note := range release.Notes {
			f.notes, f.kinds, f.prs = f.notes+1, f.kinds+one(len(note.Kinds) > 0), f.prs+one(len(note.PRs) > 0)
			f.authors, f.flagged = f.authors+one(len(note.Authors) > 0), f.flagged+one(note.ActionRequired)
		}
	}
	for _, dated := range dates {
		f.releases, f.dated = f.releases+1, f.dated+one(dated)
	}
	return f
}

// corpusFigures has the numbers of releases from the corpus's own account. The others pin what annals reads.
var corpusFigures = map[string]figures{
	"kubernetes/changelog":                            {releases: 542, notes: 19652, kinds: 17959, prs: 19170, authors: 18973, flagged: 691, dependencies: 3580, downloads: 2094, advisories: 28, warnings: 7},
	"kubernetes/drafts":                               {releases: 5, notes: 1375, kinds: 1364, prs: 1374, authors: 1374, flagged: 18},
	"kubernetes/excerpts":                             {notes: 55, kinds: 37, prs: 38, authors: 34, warnings: 25},
	"dialects/JetBrains-kotlin":                       {releases: 1, notes: 307, kinds: 213},
	"dialects/RustCrypto-utils":                       {releases: 26, dated: 25, notes: 36, kinds: 34, prs: 32},
	"dialects/Songmu-tagpr":                           {releases: 80, dated: 80, notes: 209, kinds: 117, prs: 209, authors: 209},
	"dialects/Tencent-vConsole":                       {releases: 59, dated: 59, notes: 273, kinds: 269, prs: 28, authors: 43, flagged: 5},
	"dialects/apollographql-apollo-tooling":           {releases: 182, notes: 444, kinds: 223, prs: 359, authors: 47, flagged: 9, warnings: 3},
	"dialects/changesets-changesets":                  {releases: 120, notes: 444, kinds: 214, prs: 314, authors: 320, flagged: 57},
	"dialects/etcd-io-etcd":                           {releases: 57, dated: 55, notes: 570, kinds: 377, prs: 501, flagged: 36},
	"dialects/expressjs-express":                      {releases: 298, dated: 298, notes: 1466, kinds: 1151, prs: 14, authors: 17, flagged: 3},
	"dialects/github-changelog-generator":             {releases: 79, dated: 79, notes: 491, kinds: 258, prs: 311, authors: 311},
	"dialects/github-releases-docker-py":              {releases: 30, notes: 176, kinds: 163, flagged: 15},
	"dialects/github-releases-traefik":                {releases: 30, notes: 979, kinds: 979, prs: 979, authors: 979},
	"dialects/googleapis-release-please":              {releases: 362, dated: 362, notes: 708, kinds: 681, prs: 645, flagged: 39},
	"dialects/hashicorp-consul-template":              {releases: 88, dated: 83, notes: 560, kinds: 538, prs: 384, flagged: 24, warnings: 1},
	"dialects/ktorio-ktor":                            {releases: 101, dated: 101, notes: 2448, kinds: 1343, prs: 169, authors: 1, flagged: 6},
	"dialects/kubernetes-csi-external-provisioner":    {releases: 5, notes: 46, kinds: 38, prs: 40, authors: 40, flagged: 8, dependencies: 997},
	"dialects/kubernetes-sigs-cluster-api":            {releases: 26, notes: 2097, kinds: 2066, prs: 2060, flagged: 73, dependencies: 1201},
	"dialects/olivierlacan-keep-a-changelog":          {releases: 16, dated: 16, notes: 122, kinds: 122, authors: 19, flagged: 3},
	"dialects/open-telemetry-opentelemetry-collector": {releases: 182, dated: 2, notes: 2128, kinds: 1767, prs: 2075, flagged: 581},
	"dialects/prometheus-alertmanager":                {releases: 63, dated: 63, notes: 726, kinds: 716, prs: 609},
}

func TestCorpusFigures(t *testing.T) {
	t.Parallel()
	for folder, want := range corpusFigures {
		if got := figuresOf(corpus(t, folder)); got != want {
			t.Errorf("%s:\ngot  %+v\nwant %+v", folder, got, want)
		}
	}
}

// fieldWords are the words of headings, dates, tags and trailers whose meaning is in a field, not their spelling.
var fieldWords = scan.Set(`changelog changes since release notes for unreleased vnext main yanked tbc published released tada
	january february march april may june july august september october november december jan feb mar apr jun jul aug sep sept oct nov dec
	bugfix enhancement change feature features cleanup refactor security bug fix doc docs documentation
	sig sigs and by in to both thanks courtesy of closes fixes gh pr issue issues commit`)

func TestNoWordIsLost(t *testing.T) {
	t.Parallel()
	for _, folder := range slices.Sorted(maps.Keys(corpusFigures)) {
		for _, d := range corpus(t, folder) {
			kept, named := keptWords(t, d.result), namesIn(d.result)
			for word, times := range renderedWords(withoutBrokenLinks(d.in.Text)) {
				if kept[word] < times && !fieldWords[word] && !named[word] && !isKeptAsField(word, kept) {
					t.Errorf("%s: %q is shown %d times and kept %d times", d.in.Path, word, times, kept[word])
				}
			}
		}
	}
}

var brokenLink = regexp.MustCompile(`(?m)\(\[#\d*(\]\([^()\s]*)?\.\.\.$`)

// withoutBrokenLinks removes half a number or half a URL of a cut-off trailer, which tells nothing.
func withoutBrokenLinks(text []byte) []byte { return brokenLink.ReplaceAll(text, nil) }

// namesIn returns the words of the fields that hold a value once, however often a note names it.
func namesIn(result Result) map[string]bool {
	var names []any
	for _, release := range result.Releases {
		names = append(names, release.Version)
		for _, note := range release.Notes {
			names = append(names, note.PRs, note.Authors, note.SIGs)
		}
	}
	return scan.Set(strings.Join(words(fmt.Sprintln(names...)), " "))
}

// isKeptAsField allows for v1 that became 1, a day that got its zero, and a hash that was shown cut short.
func isKeptAsField(word string, kept map[string]int) bool {
	if number := strings.TrimPrefix(word, "v"); scan.IsDigits(number) && (number != word && kept[number] > 0 || kept["0"+number] > 0) {
		return true
	}
	for whole := range kept {
		if !scan.IsHex(word) || len(whole) > len(word) && strings.HasPrefix(whole, word) {
			return scan.IsHex(word)
		}
	}
	return false
}

func TestCorpusReadsBack(t *testing.T) {
	t.Parallel()
	for folder := range corpusFigures {
		t.Run(folder, func(t *testing.T) { checkRoundTrip(t, releasesOf(corpus(t, folder))) })
	}
}

func BenchmarkKubernetesHistory(b *testing.B) {
	inputs := corpusInputs(b, "kubernetes/changelog")
	b.ReportAllocs()
	for b.Loop() {
		for _, in := range inputs {
			readInput(in)
		}
	}
}

// keptWords counts the words in the values of a result's JSON, but for those that repeat others or tell of the file.
func keptWords(tb testing.TB, result Result) map[string]int {
	tb.Helper()
	result.Diagnostics = nil
	decoder := json.NewDecoder(bytes.NewReader(encode(result)))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		tb.Fatal(err)
	}
	var all []string
	var walk func(value any)
	walk = func(value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				if key != "source" && key != "anchors" && key != "section" {
					walk(inner)
				}
			}
		case []any:
			for _, inner := range value {
				walk(inner)
			}
		case string:
			all = append(all, words(value+" "+entities(value))...)
		case json.Number:
			all = append(all, value.String())
		}
	}
	walk(tree)
	return count(all)
}

var entity = regexp.MustCompile(`\w*&#?\w+;\w*`)

func entities(text string) string {
	if !strings.Contains(text, "&") {
		return ""
	}
	return stdhtml.UnescapeString(strings.Join(entity.FindAllString(text, -1), " "))
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(name string) bool { return !slices.Contains(all, name) })
}
