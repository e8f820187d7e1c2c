//go:build slow

package search

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

const (
	downloadBudget = 100_000
	commonestWords = 100
)

type trial struct {
	words []string
	// want is the link to the note that the words are from.
	want string
}

type measurement struct {
	Links []string
	Files []urls.Path
}

// wordsOf cuts at spaces, as a reader would, and owes nothing to the index's tokenizer.
func wordsOf(text string) []string {
	var words []string
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		word = strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if word != "" && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

// trials draws three words from each of 500 random notes, leaving out the commonest words.
func trials(in Input) []trial {
	entries, counts := in.Catalog.Entries, map[string]int{}
	for _, entry := range entries {
		for _, word := range wordsOf(in.Plain(entry)) {
			counts[word]++
		}
	}
	common := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })[:commonestWords]

	var list []trial
	for random := rand.New(rand.NewPCG(1, 2)); len(list) < 500; {
		entry := entries[random.IntN(len(entries))]
		words := slices.DeleteFunc(wordsOf(in.Plain(entry)), func(word string) bool { return slices.Contains(common, word) })
		if len(words) >= 3 {
			random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
			list = append(list, trial{words[:3], linkTo(entry)})
		}
	}
	return list
}

func linkTo(e *catalog.Entry) string { return string(e.Release.Path()) + "#" + e.ID }

// withTypo swaps two letters of the longest word, if that is an ordinary one.
func withTypo(words []string, at int) string {
	longest := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
	wrong := []byte(longest)
	if len(wrong) >= 5 && !strings.ContainsFunc(longest, func(r rune) bool { return r < 'a' || r > 'z' }) {
		at %= len(wrong) - 1
		wrong[at], wrong[at+1] = wrong[at+1], wrong[at]
	}
	return strings.Replace(strings.Join(words, " "), longest, string(wrong), 1)
}

func measureAll(t *testing.T, b *browsertest.Tab, queries []string) []measurement {
	t.Helper()
	var all []measurement
	for chunk := range slices.Chunk(queries, 250) {
		script := `(async () => { const all = []; for (const q of ` + toJSON(t, chunk) + `) all.push(await measure(q)); return all })()`
		all = append(all, browsertest.Eval[[]measurement](b, script)...)
	}
	return all
}

func TestKubernetesQueries(t *testing.T) {
	in := loadKubernetes(t)
	files := siteFiles(t, in)
	h := serve(t, files)
	b := open(t, h.url+"index.html")
	sizes := map[urls.Path]int{}
	for name, data := range files {
		sizes[name] = browsertest.GzippedSize(data)
	}
	download := func(got measurement) (size int) {
		for _, file := range got.Files {
			size += sizes[file]
		}
		return size
	}

	b.Click("input")
	b.Press("iptables proxy rules")
	b.Wait(`document.querySelectorAll("[role=option]").length > 10`)
	if t.Logf("a typed search downloads %d bytes", h.sent()); h.sent() > downloadBudget {
		t.Errorf("a typed search downloads %d bytes", h.sent())
	}

	list := trials(in)
	run := func(name string, query func(i int, words []string) string) {
		var queries []string
		for i, trial := range list {
			queries = append(queries, query(i, trial.words))
		}
		found, downloads := 0, make([]int, len(list))
		for i, got := range measureAll(t, b, queries) {
			if slices.Contains(got.Links, list[i].want) {
				found++
			}
			if downloads[i] = download(got); downloads[i] > downloadBudget {
				t.Errorf("%q downloads %d bytes", queries[i], downloads[i])
			}
		}
		slices.Sort(downloads)
		t.Logf("%s: %d of %d in the first ten; median %d bytes, most %d", name, found, len(list), downloads[len(list)/2], downloads[len(list)-1])
		if found*100 < 95*len(list) {
			t.Errorf("%s: only %d of %d are in the first ten", name, found, len(list))
		}
	}
	run("three words", func(_ int, words []string) string { return strings.Join(words, " ") })
	run("with a typo", func(i int, words []string) string { return withTypo(words, i) })

	var slowly []int
	for _, trial := range list[:25] {
		slowly = append(slowly, download(browsertest.Eval[measurement](b, "measure("+toJSON(t, strings.Join(trial.words, " "))+", true)")))
	}
	slices.Sort(slowly)
	t.Logf("with a search after every key: median %d bytes, most %d", slowly[len(slowly)/2], slowly[len(slowly)-1])

	for query, page := range map[string]string{
		"--iptables-sync-period": "Flag", "sync_proxy_rules_duration_seconds": "Metric", "CVE-2023-2728": "CVE",
		"PodSecurity": "Feature gate", "#106923": "Pull request", "1.27.2": "Release", "@liggitt": "Author",
	} {
		got := browsertest.Eval[[]string](b, "shown("+toJSON(t, query)+")")
		if len(got) < 3 || got[0] != "(direct)" || got[1] != query+" "+page {
			t.Errorf("%s gives %q", query, got)
		}
	}
}
