package generator_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit"
)

// taggedProject makes the working folder the repository that testdata/versions.txtar describes, with a configuration.
func taggedProject(t *testing.T, configuration string) *generator.Project {
	t.Helper()
	history := must(txtar.ParseFile(filepath.Join(testkit.Root(), "generator", "testdata", "versions.txtar")))(t)
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	runGit(t, "init")
	for _, file := range history.Files {
		switch verb, name, _ := strings.Cut(file.Name, " "); verb {
		case "tag":
			runGit(t, "add", "-A")
			runGit(t, "commit", "--allow-empty", "-m", name)
			runGit(t, "tag", name)
		case "remove":
			must(0, os.Remove(name))(t)
		default:
			must(0, os.MkdirAll(filepath.Dir(file.Name), 0o755))(t)
			saveFile(t, file.Name, string(file.Data))
		}
	}
	return configured(t, configuration)
}

const threeSeries = "[docs]\ndir = \"docs\"\nversions = 3\n"

func TestEachSeriesHasTheDocsOfItsTag(t *testing.T) {
	built := must(taggedProject(t, "base_url = \"https://example.com/k/\"\n"+threeSeries).Build(t.Context(), generator.BuildOptions{}))(t)
	followLinks(t, "public", "/k/")
	expect(t, "public", [][2]string{
		{"docs/boil/index.html", "by voice"},
		{"docs/boil/index.html", "Changed since 2.0"},
		{"v2.0/docs/boil/index.html", "by app"}, // not the yanked 2.0.1, nor the release candidate
		{"v1.1/docs/boil/index.html", "with the lever, gently"},
		{"v1.1/docs/boil/index.html", `<a href="/k/series/1.0/">Last changed in 1.0 or earlier</a>`},
		{"v1.0/docs/boil/index.html", "with the lever, gently"}, // 1.0.1, not 1.0.0
		{"v1.0/docs/boil/index.html", `<link rel="canonical" href="https://example.com/k/docs/boil/">`},
		{"v1.0/docs/boil/index.html", `<a href="/k/v1.0/docs/whistle/#pitch">`},
		{"v1.0/docs/whistle/index.html", `<link rel="canonical" href="https://example.com/k/v1.0/docs/whistle/">`},
		{"v1.0/docs/whistle/index.html", `does not have this page. <a href="/k/docs/">`},
		{"v1.0/docs/clean/index.html", `<a href="/k/docs/care/descale/">Go to this page in the current version`},
		{"v1.1/docs/timer/index.html", "Added in 1.1"},
		{"v1.1/docs/broken/index.html", "<pre class=\"as-text\" tabindex=\"0\">---\ntitle: [Broken\n---\n&lt;b&gt;Still here."},
		{"v1.0/about/index.html", "{{&lt; gone &gt;}}"},
		{"v1.1/about/index.html", `<a href="/k/v1.1/docs/boil/">`},
		{"v1.0/docs/index.html", `<img src="/k/v1.1/docs/kettle.svg" alt="A kettle"> <img src="/k/docs/base.svg"`},
		{"v1.0/docs/index.html", `<a href="/k/v1.0/about/">About</a>`},
		{"v1.1/docs/kettle.svg", "steel"},
		{"v1.1/_files/static/mark.svg", "old"},
		{"releases/1.0.0/index.html", `<a href="/k/v1.0/docs/">Manual</a>`},
		{"v1.0/index.html", "url=/k/v1.0/docs/"},
		{"sitemap.xml", "/v1.0/docs/whistle/"},
		{"sitemap.xml", "NOT /v1.0/docs/boil/"},
	}...)
	images := must(filepath.Glob("public/*/docs/*.svg"))(t)
	if want := filepath.FromSlash("public/v1.1/docs/kettle.svg"); len(images) != 1 || images[0] != want {
		t.Errorf("the versions store %q, want only %s", images, want)
	}
	want := []string{
		"v1.0.1:content/about.md:1: note: this page is shown as text: " +
			`failed to extract shortcode: template for shortcode "gone" not found [docs-old-fault]`,
		"v1.1.0:docs/broken.md:2: note: this page is shown as text: the front matter is malformed: did not find expected ',' or ']' [docs-old-fault]",
	}
	checked := must(generator.Check(t.Context(), generator.Options{}))(t)
	for _, found := range []generator.Diagnostics{built.Diagnostics, checked} {
		if diff := cmp.Diff(want, lines(found)); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	}
}

func TestLatestReleaseAtThePlainPaths(t *testing.T) {
	must(taggedProject(t, "[docs]\ndir = \"docs\"\nversions = [\"2.0\", \"1.0\"]\nroot = \"latest\"\n").Build(t.Context(), generator.BuildOptions{}))(t)
	followLinks(t, "public", "/")
	expect(t, "public", [][2]string{
		{"docs/boil/index.html", "by app"},
		{"docs/boil/index.html", "Last changed between 1.0 and 2.0"},
		{"docs/boil/index.html", "NOT banner"},
		{"v2.0/docs/boil/index.html", "NOT banner"},
		{"next/docs/boil/index.html", "by voice"},
		{"next/docs/boil/index.html", "not released yet"},
		{"docs/kettle.svg", "glass"},
	}...)
}

func TestAMissingTagIsAnError(t *testing.T) {
	taggedProject(t, "")
	runGit(t, "tag", "-d", "v1.1.0")
	for versions, want := range map[string]string{
		`2`:       "found no stable tag of the series 1.1",
		`"all"`:   "found no stable tag of the series 1.1",
		`["0.9"]`: "docs.versions names 0.9, which has no stable release with a tag",
	} {
		_, err := configured(t, "[docs]\ndir = \"docs\"\nversions = "+versions).Build(t.Context(), generator.BuildOptions{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v, want %s", versions, err, want)
		}
	}
}

// unpackedSnapshot returns the folder of a new snapshot, and its diagnostics.
func unpackedSnapshot(t *testing.T, project *generator.Project, version string) (dir string, found []string) {
	t.Helper()
	made := must(project.Snapshot(t.Context(), version, generator.SnapshotOptions{Dir: t.TempDir()}))(t)
	return unpacked(t, made.Written[0]), lines(made.Warnings)
}

func TestSnapshotTakesTheDocsOfItsTag(t *testing.T) {
	dir, found := unpackedSnapshot(t, taggedProject(t, "base_url = \"https://example.com/k/\"\n"+threeSeries), "2.0.0")
	followLinks(t, dir, "/anywhere/")
	expect(t, dir, [][2]string{
		{"docs/boil/index.html", "by app"},
		{"docs/index.html", `<a href="https://example.com/k/releases/latest/">latest</a>, <a href="https://example.com/k/upgrade/?from=1.0.0">`},
		{"releases/2.0.0/index.html", `href="https://example.com/k/releases/1.1.0/#110"`},
		{"releases/2.0.0/index.html", `href="https://example.com/k/upgrade/"`},
	}...)
	if len(found) > 0 {
		t.Errorf("got %q", found)
	}

	dir, found = unpackedSnapshot(t, configured(t, "[docs]\ndir = \"docs\"\n"), "2.0.0")
	expect(t, dir, [2]string{"docs/boil/index.html", "by app"})
	want := []string{
		"annals.toml: warning: links that lead out of the snapshot do not work: #110, /releases/latest/, /upgrade/, /upgrade/?from=1.0.0 [snapshot-link]",
	}
	if diff := cmp.Diff(want, found); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if _, found = unpackedSnapshot(t, configured(t, "base_url = \"https://example.com/\"\n[docs]\ndir = \"docs\"\n"), "2.1.0-rc.1"); len(found) > 0 {
		t.Errorf("with the docs of its tag: got %q", found)
	}
}

func TestSnapshotsOfAllGoOnPastAMissingTag(t *testing.T) {
	taggedProject(t, "")
	runGit(t, "tag", "-d", "v1.0.1", "v1.1.0")
	project := configured(t, "base_url = \"https://example.com/\"\n"+threeSeries+"root = \"latest\"\n")
	options := generator.SnapshotOptions{Dir: t.TempDir()}
	if _, err := project.Snapshot(t.Context(), "1.1.0", options); err == nil || !strings.Contains(err.Error(), "1.1.0 has no tag") {
		t.Errorf("for the one release: got %v", err)
	}

	made := must(project.SnapshotAll(t.Context(), options))(t)
	if got, want := len(made.Written), len(project.History().Releases); got != want {
		t.Errorf("wrote %d snapshots, want %d", got, want)
	}
	want := []string{"annals.toml: warning: these releases have no tag, so their snapshots have today's docs: 1.1.0, 1.0.1 [snapshot-docs]"}
	if diff := cmp.Diff(want, lines(made.Warnings.Without([]string{"docs-old-fault"}))); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	for version, text := range map[string]string{"1.0.0": "with the lever", "1.1.0": "by voice", "2.0.0": "by app"} {
		dir := unpacked(t, filepath.Join(options.Dir, "notes-"+version+".zip"))
		followLinks(t, dir, "/anywhere/")
		expect(t, dir, [2]string{"docs/boil/index.html", text})
	}
}

func TestAPartialCloneIsAnError(t *testing.T) {
	taggedProject(t, "")
	runGit(t, "config", "uploadpack.allowFilter", "true")
	origin := "file://" + filepath.ToSlash(must(os.Getwd())(t))
	for _, filter := range []string{"blob:none", "tree:0"} {
		t.Chdir(t.TempDir())
		runGit(t, "clone", "--filter="+filter, origin, ".")
		project := configured(t, "[docs]\ndir = \"docs\"\nversions = \"all\"\n")
		_, ofBuild := project.Build(t.Context(), generator.BuildOptions{})
		_, ofSnapshot := project.Snapshot(t.Context(), "1.0.0", generator.SnapshotOptions{Dir: t.TempDir()})
		for _, err := range []error{ofBuild, ofSnapshot} {
			if err == nil || !strings.Contains(err.Error(), "git fetch --refetch") {
				t.Errorf("with %s: got %v", filter, err)
			}
		}
	}
}

func TestAnImageInLFSAtATagIsNeverItsPointer(t *testing.T) {
	taggedProject(t, "")
	image := must(os.ReadFile("docs/kettle.svg"))(t)
	saveFile(t, "docs/kettle.svg", "version https://git-lfs.github.com/spec/v1\noid sha256:"+strings.Repeat("ab", 32)+"\nsize 9\n")
	runGit(t, "commit", "-am", "Move to LFS")
	runGit(t, "tag", "-f", "v2.0.0")
	saveFile(t, "docs/kettle.svg", string(image))
	if _, err := configured(t, threeSeries).Build(t.Context(), generator.BuildOptions{}); err == nil || !strings.Contains(err.Error(), "git lfs") {
		t.Errorf("got %v", err)
	}
}

func TestExclusionsHoldInEveryVersion(t *testing.T) {
	taggedProject(t, "")
	saveFile(t, "mkdocs.yml", "exclude_docs: !ENV HIDDEN\n")
	runGit(t, "add", "mkdocs.yml")
	runGit(t, "commit", "-m", "Hide some pages")
	runGit(t, "tag", "-f", "v2.0.0")
	saveFile(t, "mkdocs.yml", "")
	built := must(configured(t, threeSeries+"exclude = [\"whistle.md\"]\n").Build(t.Context(), generator.BuildOptions{}))(t)
	const want = "v2.0.0:mkdocs.yml:1: warning: the docs of this version are left out: cannot tell which docs to publish"
	if got := strings.Join(lines(built.Diagnostics), "\n"); !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
	for name, wanted := range map[string]bool{"v2.0": false, "v1.0/docs/whistle": false, "v1.0/docs/boil": true} {
		if _, err := os.Stat(filepath.Join("public", name)); (err == nil) != wanted {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheNewestSeriesMayStillLackItsTag(t *testing.T) {
	taggedProject(t, "")
	runGit(t, "tag", "-d", "v2.0.0", "v2.0.1")
	must(configured(t, threeSeries+"root = \"latest\"\n").Build(t.Context(), generator.BuildOptions{}))(t)
	expect(t, "public", [2]string{"docs/boil/index.html", "by voice"}, [2]string{"v1.1/docs/boil/index.html", "with the lever"})
}
