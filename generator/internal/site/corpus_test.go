package site

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/config"
	"github.com/annals/annals/generator/internal/testkit"
)

const subPath = "/kubernetes/notes/"

var histories struct {
	sync.Mutex
	byRoot map[string]*built
}

// history is the Kubernetes history, built once for each root.
func history(t *testing.T, root string) *built {
	t.Helper()
	histories.Lock()
	defer histories.Unlock()
	if histories.byRoot == nil {
		histories.byRoot = map[string]*built{}
	}
	if histories.byRoot[root] == nil {
		histories.byRoot[root] = mustBuild(t, afero.NewOsFs(), historyFlags(t, root))
	}
	return histories.byRoot[root]
}

func historyFlags(t *testing.T, root string) config.Flags {
	return config.Flags{Sources: []string{testkit.Corpus(t, "kubernetes/changelog")}, BaseURL: "https://example.com" + root}
}

func TestHistoryHasNoBrokenLink(t *testing.T) {
	for _, root := range []string{"/", subPath} {
		checkLinks(t, history(t, root).files, root)
	}
}

func TestHistoryBuildsToTheSameBytes(t *testing.T) {
	first, second := history(t, "/").files, mustBuild(t, afero.NewOsFs(), historyFlags(t, "/")).files
	if len(first) != len(second) {
		t.Errorf("%d files, then %d", len(first), len(second))
	}
	for name := range first {
		if first[name] != second[name] {
			t.Fatalf("%s differs", name)
		}
	}
}

func TestHistoryFitsTheHosts(t *testing.T) {
	files, total := history(t, subPath).files, 0
	for name, data := range files {
		total += len(data)
		if strings.HasSuffix(name, ".html") && len(data) >= 1_000_000 {
			t.Errorf("%s has %d bytes", name, len(data))
		}
	}
	if len(files) >= 20_000 || total >= 500_000_000 {
		t.Errorf("%d files of %d bytes", len(files), total)
	}
}

var regularTrailer = regexp.MustCompile(`\(\[#(\d+)\]\(https://github.com/kubernetes/kubernetes/pull/\d+\), \[@([^\]]+)\]\([^)]*\)\)(?: \[SIG ([^\]]*)\])?\s*$`)

// The pairs are found by a regular expression, apart from the reader.
func TestEveryPairIsOnItsPages(t *testing.T) {
	site := history(t, "/")
	links := map[string]map[string]bool{}
	expect := func(page string, wanted ...string) {
		t.Helper()
		if links[page] == nil {
			links[page] = map[string]bool{}
			for address := range attributes(site.files[page+"index.html"], "href") {
				path, _, _ := strings.Cut(address, "#")
				links[page][path] = true
			}
		}
		for _, link := range wanted {
			if !links[page]["/"+link] {
				t.Fatalf("/%s does not link /%s", page, link)
			}
		}
	}
	pairs := map[[2]string]bool{}
	files, _ := filepath.Glob(filepath.Join(testkit.Corpus(t, "kubernetes/changelog"), "*.md"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		version, series := "", strings.TrimSuffix(strings.TrimPrefix(filepath.Base(file), "CHANGELOG-"), ".md")
		for line := range strings.Lines(string(text)) {
			if heading, found := strings.CutPrefix(line, "# v1."); found {
				version = "1." + strings.TrimSpace(heading)
			}
			match := regularTrailer.FindStringSubmatch(line[max(0, strings.LastIndex(line, "([#")):])
			if match == nil || !strings.Contains(match[0], "/pull/"+match[1]+")") {
				continue
			}
			pairs[[2]string{version, match[1]}] = true
			release, pr := "releases/"+version+"/", "pr/"+match[1]+"/"
			expect(release, pr)
			expect(pr, release)
			for _, name := range strings.FieldsFunc(strings.ReplaceAll(match[3], " and ", ","), func(r rune) bool { return r == ',' }) {
				sig := "sig/" + strings.ToLower(strings.Join(strings.Fields(strings.TrimPrefix(strings.TrimSpace(name), "SIG ")), "-")) + "/"
				expect(release, sig)
				expect(sig+series+"/", release, pr)
			}
		}
	}
	if len(pairs) != 18_258 {
		t.Errorf("found %d pairs", len(pairs))
	}
}

func TestHistorysFeedsAreValid(t *testing.T) {
	feeds := 0
	for name, text := range history(t, subPath).files {
		if !strings.HasSuffix(name, ".xml") || strings.HasPrefix(name, "sitemap") {
			continue
		}
		var feed struct {
			XMLName xml.Name `xml:"rss"`
			Items   []struct {
				Title   string `xml:"title"`
				Link    string `xml:"link"`
				GUID    string `xml:"guid"`
				PubDate string `xml:"pubDate"`
			} `xml:"channel>item"`
		}
		if err := xml.Unmarshal([]byte(text), &feed); err != nil || len(feed.Items) == 0 {
			t.Errorf("%s: %d items, error %v", name, len(feed.Items), err)
		}
		ids := map[string]bool{}
		for _, item := range feed.Items {
			// The history states no dates.
			if item.Title == "" || !strings.HasPrefix(item.Link, "https://example.com"+subPath) || ids[item.GUID] || item.PubDate != "" {
				t.Errorf("%s: %+v", name, item)
			}
			ids[item.GUID] = true
		}
		feeds++
	}
	site := history(t, subPath).tree
	if want := 4 + len(site.Catalog.Products[0].Series) + strings.Count(history(t, subPath).files["sig/index.html"], "<li>"); feeds != want {
		t.Errorf("%d feeds, want %d", feeds, want)
	}
}

func TestOtherProjectsHaveNoBrokenLink(t *testing.T) {
	folders, _ := filepath.Glob(filepath.Join(testkit.Corpus(t, "dialects"), "*"))
	for _, folder := range append(folders, testkit.Corpus(t, "kubernetes/excerpts")) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			checkLinks(t, mustBuild(t, afero.NewOsFs(), config.Flags{Sources: []string{folder}}).files, "/")
		})
	}
}
