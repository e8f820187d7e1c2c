//go:build slow

package source

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

func corpusConfig(tb testing.TB, folders ...string) *config.Config {
	cfg := config.Default()
	for _, folder := range folders {
		cfg.Sources = append(cfg.Sources, testkit.Corpus(tb, folder))
	}
	return cfg
}

// corpusFiles hides that the corpus is on a disk, so that no git repository around it has a say.
func corpusFiles() afero.Fs { return afero.NewReadOnlyFs(afero.NewOsFs()) }

func loadCorpus(t *testing.T, loader *Loader, folders ...string) Result {
	t.Helper()
	result := loader.Load(t.Context(), corpusConfig(t, folders...))
	if err := result.Diagnostics.Err(); err != nil {
		t.Fatal(err)
	}
	checkInvariants(t, result.History)
	return result
}

// regularPairs finds "version PR" for each regular trailer, with regular expressions and nothing of the readers.
func regularPairs(t *testing.T) map[string]bool {
	heading := regexp.MustCompile(`^# v(\d+\.\d+\.\d+\S*)\s*$`)
	trailer := regexp.MustCompile(`^\(\[#(\d+)\]\(https://github\.com/kubernetes/kubernetes/pull/(\d+)\), \[@[^\]]+\]\([^)]+\)\)( \[SIG [^\]]+\])?\s*$`)
	paths, _ := filepath.Glob(filepath.Join(testkit.Corpus(t, "kubernetes/changelog"), "*.md"))
	pairs := map[string]bool{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		release := ""
		for line := range strings.Lines(string(text)) {
			if match := heading.FindStringSubmatch(line); match != nil {
				release = match[1]
			} else if match := trailer.FindStringSubmatch(line[max(0, strings.LastIndex(line, "([#")):]); match != nil && match[1] == match[2] {
				pairs[release+" "+match[1]] = true
			}
		}
	}
	return pairs
}

func TestKubernetesCorpus(t *testing.T) {
	t.Parallel()
	loader := NewLoader(corpusFiles())
	fromJSON := loadCorpus(t, loader, "kubernetes/krel-json").History
	if releases, count := len(fromJSON.Releases), countNotes(fromJSON); releases != 177 || count != 8701 {
		t.Errorf("krel-json has %d releases and %d notes, want 177 and 8701", releases, count)
	}
	both := loadCorpus(t, loader, "kubernetes/changelog", "kubernetes/krel-json")
	alone := loadCorpus(t, loader, "kubernetes/changelog").History
	if len(alone.Releases) != 542 {
		t.Errorf("the changelog has %d releases, want 542", len(alone.Releases))
	}

	merged, missing := map[string]*notes.Release{}, regularPairs(t)
	if len(missing) != 18258 {
		t.Errorf("the files have %d regular pairs, want 18258", len(missing))
	}
	for _, release := range both.History.Releases {
		merged[release.Product+release.Version] = release
		for _, note := range release.Notes {
			for _, pr := range note.PRs {
				delete(missing, release.Version+" "+strconv.Itoa(pr))
			}
		}
	}
	if len(missing) > 0 {
		t.Errorf("the merge lacks %v", missing)
	}
	for _, release := range alone.Releases {
		if !slices.EqualFunc(release.Notes, merged[release.Version].Notes, func(a, b *notes.Note) bool { return a.ID == b.ID && a.Text == b.Text }) {
			t.Errorf("the JSON changed which notes %s has, or how they read", release.Version)
		}
	}
	wrong := slices.DeleteFunc(withCode(both.Diagnostics, "json-only"), func(d diag.Diagnostic) bool { return !strings.HasSuffix(d.File, "-1.14.3.json") })
	if len(wrong) != 1 {
		t.Errorf("1.14.3, whose JSON lists later work, has these warnings, want one: %v", wrong)
	}
}

func TestDraftsCorpus(t *testing.T) {
	t.Parallel()
	loader := NewLoader(corpusFiles())
	history := loadCorpus(t, loader, "kubernetes/drafts").History
	var versions []string
	for _, release := range history.Releases {
		versions = append(versions, release.Version)
		alone := loadCorpus(t, loader, "kubernetes/drafts/release-"+strings.TrimSuffix(release.Version, ".0")+"/release-notes-draft.md").History
		if len(release.Notes) != countNotes(alone) {
			t.Errorf("%s has %d notes, and its Markdown %d", release.Version, len(release.Notes), countNotes(alone))
		}
	}
	if got := strings.Join(versions, " "); got != "1.33.0 1.32.0 1.31.0 1.30.0 1.29.0" {
		t.Fatalf("got the releases %s", got)
	}
	if !slices.ContainsFunc(history.Releases[4].Notes, func(note *notes.Note) bool { return note.ID == "v1.29.0-pr117720" && note.ActionRequired }) {
		t.Error("#117720, which only the JSON flags, is not flagged")
	}
	checkReadsBack(t, history)
}

func TestExcerptsCorpus(t *testing.T) {
	t.Parallel()
	result := loadCorpus(t, NewLoader(corpusFiles()), "kubernetes/excerpts")
	if releases := result.History.Releases; len(releases) != 1 || releases[0].Version != notes.Unreleased || len(withCode(result.Diagnostics, "no-version")) != 5 {
		t.Errorf("want the unreleased notes alone, and a warning for each of five files; got %d releases and\n%v", len(releases), result.Diagnostics)
	}
}

func TestDialectsCorpus(t *testing.T) {
	t.Parallel()
	want := map[string]int{
		"JetBrains-kotlin": 1, "RustCrypto-utils": 26, "Songmu-tagpr": 80, "Tencent-vConsole": 59, "changesets-changesets": 120,
		"etcd-io-etcd": 57, "expressjs-express": 298, "github-changelog-generator": 79, "github-releases-docker-py": 30,
		"github-releases-traefik": 30, "googleapis-release-please": 362, "hashicorp-consul-template": 88, "ktorio-ktor": 101,
		"kubernetes-csi-external-provisioner": 5, "kubernetes-sigs-cluster-api": 26, "olivierlacan-keep-a-changelog": 16, "prometheus-alertmanager": 63,
	}
	count := func(history *notes.History, product string) int {
		return len(slices.DeleteFunc(slices.Clone(history.Releases), func(r *notes.Release) bool { return r.Product != product || r.Version == notes.Unreleased }))
	}
	all := loadCorpus(t, NewLoader(corpusFiles()), "dialects").History
	for folder, releases := range want {
		alone := loadCorpus(t, NewLoader(corpusFiles()), "dialects/"+folder).History
		if count(alone, "") != releases || count(all, folder) != releases {
			t.Errorf("%s has %d releases alone and %d among the others, want %d", folder, count(alone, ""), count(all, folder), releases)
		}
	}
	checkReadsBack(t, all)
}

func BenchmarkLoad(b *testing.B) {
	for _, folder := range []string{"changelog", "krel-json", "drafts"} {
		cfg := corpusConfig(b, "kubernetes/"+folder)
		b.Run(folder+"/first", func(b *testing.B) {
			for b.Loop() {
				NewLoader(corpusFiles()).Load(b.Context(), cfg)
			}
		})
		b.Run(folder+"/again", func(b *testing.B) {
			loader := NewLoader(corpusFiles())
			loader.Load(b.Context(), cfg)
			for b.Loop() {
				loader.Load(b.Context(), cfg)
			}
		})
	}
}

func TestTheFragmentsOfUrllib3(t *testing.T) {
	t.Chdir(testkit.Corpus(t, "more/urllib3-urllib3"))
	next := load(t, afero.NewOsFs(), config.Flags{Next: true}).History.Releases[0]
	counts := map[string]int{}
	for _, note := range next.Notes {
		counts[strings.Join(note.Kinds, ",")]++
		issue, _, _ := strings.Cut(strings.TrimPrefix(note.Source.File, "changelog/"), ".")
		// towncrier shows only the number of a fragment of the type misc.
		if note.Text != "#"+issue && (len(note.Refs) == 0 || note.Refs[len(note.Refs)-1].ID != issue) {
			t.Errorf("%s does not cite its issue: %v", note.Source.File, note.Refs)
		}
	}
	if next.Version != "unreleased" || len(next.Notes) != 15 || counts["bug"] != 11 || counts["feature"] != 3 {
		t.Errorf("%s has the kinds %v", next.Version, counts)
	}
}
