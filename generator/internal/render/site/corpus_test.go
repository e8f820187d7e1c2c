//go:build slow

package site

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

const subPath = "/kubernetes/notes/"

var histories = map[string]*built{}

// history is the Kubernetes history, built once for each root.
func history(t *testing.T, root string) *built {
	t.Helper()
	if histories[root] == nil {
		histories[root] = mustBuild(t, afero.NewOsFs(), historyFlags(t, root))
	}
	return histories[root]
}

func historyFlags(t *testing.T, root string) config.Flags {
	return config.Flags{Sources: []string{testkit.Corpus(t, "kubernetes/changelog")}, BaseURL: "https://example.com" + root}
}

func TestHistoryHasNoBrokenLink(t *testing.T) {
	for _, root := range []string{"/", subPath} {
		checkLinks(t, history(t, root).files, root)
	}
}

var regularTrailer = regexp.MustCompile(`\(\[#(\d+)\]\(https://github.com/kubernetes/kubernetes/pull/\d+\), \[@([^\]]+)\]\([^)]*\)\)(?: \[SIG ([^\]]*)\])?\s*$`)

// The pairs are found by a regular expression, apart from the reader.
func TestEveryPairIsOnItsPages(t *testing.T) {
	site := history(t, "/")
	links := map[string]map[string]bool{}
	linksOf := func(page string) map[string]bool {
		if links[page] == nil {
			links[page] = map[string]bool{}
			for href := range attributes(site.files[page+"index.html"], "href") {
				path, _, _ := strings.Cut(href, "#")
				links[page][path] = true
			}
		}
		return links[page]
	}
	expect := func(page, link string) {
		t.Helper()
		if !linksOf(page)["/"+link] {
			t.Fatalf("/%s does not link /%s", page, link)
		}
	}
	// A SIG's page shows a change once, under one of its PRs. The page of that PR lists the other releases.
	leadsTo := func(page, release, digits string) bool {
		number, _ := strconv.Atoi(digits)
		for _, change := range site.tree.Catalog.ChangesOfPR(catalog.PR{Repository: site.tree.Catalog.Repository, Number: number}) {
			for _, other := range change.PRs() {
				if pr := "pr/" + strconv.Itoa(other) + "/"; linksOf(page)["/"+pr] && linksOf(pr)["/"+release] {
					return true
				}
			}
		}
		return false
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
				if !leadsTo(sig+series+"/", release, match[1]) {
					t.Fatalf("/%s%s/ does not lead to /%s by a PR of the change of #%s", sig, series, release, match[1])
				}
			}
		}
	}
	if len(pairs) != 18_258 {
		t.Errorf("found %d pairs", len(pairs))
	}
}

var seriesCount = regexp.MustCompile(`<li><a href="/((?:sig|kind|author|component)/[^"]*)">(?:[^<]*</a> |<b>[^<]*</b> <svg[^>]*><rect[^>]*></svg>)<span>([\d,]+)</span>`)

func TestACountAgreesWithThePageThatItLinks(t *testing.T) {
	files, counts := history(t, "/").files, 0
	for name, page := range files {
		if strings.HasPrefix(name, "upgrade/") || strings.HasPrefix(name, "releases/") {
			continue
		}
		for _, match := range seriesCount.FindAllStringSubmatch(page, -1) {
			target, count := files[match[1]+"index.html"], match[2]
			listed := strconv.Itoa(strings.Count(target, `<li class="note"`) + strings.Count(target, `<article class="advisory"`))
			isPart := strings.Contains(target, "These are the newest changes") || strings.Contains(target, `<nav class="pages"`)
			if !strings.Contains(target, "<span>"+count+" change") || !isPart && listed != strings.ReplaceAll(count, ",", "") {
				t.Errorf("%s says %s of /%s, which lists %s", name, count, match[1], listed)
			}
			counts++
		}
	}
	if counts < 2000 {
		t.Errorf("only %d counts were found", counts)
	}
}

func TestEachWordingOfAPRIsOnItsAuthorsPage(t *testing.T) {
	page := history(t, "/").files["author/dashpole/index.html"]
	for _, id := range []string{"v1.15.0-pr78504", "v1.16.0-pr78504"} {
		if !strings.Contains(page, `<li class="note" id="`+id+`"`) {
			t.Errorf("%s is missing", id)
		}
	}
}

func TestEveryFixOfACVEIsASecurityFix(t *testing.T) {
	site := history(t, "/")
	feed, fixes := site.files["feeds/security.xml"], 0
	for _, entry := range site.tree.Catalog.Entries {
		want := strings.Contains(entry.Text, "CVE-20") && !strings.Contains(entry.Text, "is not vulnerable to") ||
			strings.HasPrefix(entry.Text, "Vulnerability in")
		if got := strings.Contains(feed, "#"+entry.ID+"</link>"); got != want {
			t.Errorf("%s is in the feed: %t", entry.ID, got)
		}
		if want {
			fixes++
		}
	}
	t.Logf("%d fixes, %d items", fixes, strings.Count(feed, "<item>"))
	for page, part := range map[string]string{
		"":                 `href="/releases/1.28.3/#v1.28.3-pr121196">1.28.3</a>`,
		"releases/1.28.3/": `Latest</span> <span class="badge security">`,
	} {
		if !strings.Contains(site.files[page+"index.html"], part) {
			t.Errorf("/%s lacks %s", page, part)
		}
	}
}

func TestTheHomePageNamesEverySeriesThatFixesACVE(t *testing.T) {
	_, row, _ := strings.Cut(history(t, "/").files["index.html"], ">CVE-2023-2728</a></strong>")
	row, _, _ = strings.Cut(row, "</li>")
	for _, version := range []string{"1.27.3", "1.26.6", "1.25.11", "1.24.15"} {
		if !strings.Contains(row, ">"+version+"</a>") {
			t.Errorf("%s is missing from %s", version, row)
		}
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
