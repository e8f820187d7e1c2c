package source

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit/gittest"
)

// checkoutIn makes the working folder a new repository with one commit, and returns a way to run git in it.
func checkoutIn(t *testing.T) func(date string, args ...string) {
	built := gittest.Build(t, afero.NewMemMapFs())
	run := func(date string, args ...string) {
		t.Setenv("GIT_COMMITTER_DATE", date)
		t.Setenv("GIT_AUTHOR_DATE", date)
		built.Git(args...)
	}
	run("", "init")
	run("2024-01-31T23:30:00-08:00", "commit", "--allow-empty", "-m", "Start")
	return run
}

func TestGit(t *testing.T) {
	git, files := checkoutIn(t), afero.NewOsFs()
	git("", "remote", "add", "origin", "https://ada:secret@github.com/example/widget.git")
	git("", "tag", "v1.0.0")
	git("2024-03-01T00:30:00+13:00", "tag", "-a", "-m", "Second", "1.1")
	git("2024-04-01T12:00:00Z", "tag", "-a", "-m", "Core", "@example/core@1.1.0")
	for path, text := range map[string]string{
		"CHANGELOG.md":               "## 1.2.0\n## 1.1.0\n- A fix. (#1)\n## 1.0.0\n",
		"packages/core/CHANGELOG.md": "## 1.1.0\n## 1.0.0\n",
		"copied/CHANGELOG.md":        "## 1.0.0\n- Theirs. ([#1](https://github.com/example/gadget/pull/1))\n",
		"vendor/lib/CHANGELOG.md":    "## 1.0.0\n",
	} {
		if err := afero.WriteReader(files, path, strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
	}
	loader := NewLoader(files)
	check := func(cfg *config.Config, want string) {
		t.Helper()
		history := loader.Load(t.Context(), cfg).History
		got := history.Releases[0].Repository
		for _, release := range history.Releases {
			got += " " + release.Product + "@" + release.Version + "=" + release.Date
		}
		if got != want {
			t.Errorf("%v:\ngot  %s\nwant %s", cfg.Sources, got, want)
		}
	}
	const widget = "https://github.com/example/widget"
	for _, zone := range []string{"Pacific/Kiritimati", "America/Adak"} {
		t.Setenv("TZ", zone)
		loader = NewLoader(files)
		check(withSources("CHANGELOG.md", "packages"), widget+" @1.2.0= @1.1.0=2024-03-01 @1.0.0=2024-01-31 core@1.1.0=2024-04-01 core@1.0.0=")
	}
	check(withSources("packages/core"), widget+" @1.1.0=2024-04-01 @1.0.0=")
	check(withSources("copied"), "https://github.com/example/gadget @1.0.0=")
	check(withSources("vendor/lib"), " @1.0.0=")

	cfg := withSources("CHANGELOG.md")
	check(cfg, widget+" @1.2.0= @1.1.0=2024-03-01 @1.0.0=2024-01-31")
	git("2024-05-01T12:00:00Z", "tag", "-a", "-m", "Third", "v1.2.0")
	check(cfg, widget+" @1.2.0=2024-05-01 @1.1.0=2024-03-01 @1.0.0=2024-01-31")
	cfg.GitTags = false
	check(cfg, widget+" @1.2.0= @1.1.0= @1.0.0=")

	t.Setenv("PATH", t.TempDir())
	loader = NewLoader(files)
	check(withSources("CHANGELOG.md"), " @1.2.0= @1.1.0= @1.0.0=")
}

func TestLinksAreFollowedOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	files := afero.NewOsFs()
	if err := afero.WriteReader(files, "notes/1.0.0.md", strings.NewReader("- A note.\n")); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"notes/again": ".", "notes/latest.md": "1.0.0.md", "CHANGELOG": "notes"} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	if got := load(t, files, config.Flags{Sources: []string{"notes", "CHANGELOG"}}); countNotes(got.History) != 1 || len(got.Diagnostics) > 0 {
		t.Errorf("got %s", describe(got))
	}
}

func TestTagsDateAndCheckReleases(t *testing.T) {
	git, files := checkoutIn(t), afero.NewOsFs()
	git("", "remote", "add", "origin", "https://github.com/example/widget.git")
	for minor := range 8 {
		git(fmt.Sprintf("2024-02-0%dT12:00:00Z", minor+1), "tag", "-a", "-m", "Release", fmt.Sprintf("controller-v1.%d.1", minor))
	}
	git("2024-03-01T12:00:00Z", "tag", "-a", "-m", "Moving", "controller-v1")
	read := func(text string) (dates, warnings string) {
		write(t, files, "CHANGELOG.md", []byte(text))
		result := NewLoader(files).Load(t.Context(), withSources("CHANGELOG.md"))
		for _, release := range result.History.Releases {
			dates += release.Version + "=" + release.Date + " "
		}
		return dates, result.Diagnostics.Error()
	}
	whole := "## 1.7.1\n## 1.6.1\n## 1.5.1\n## 1.4.1\n## 1.3.1\n## 1.2.1\n## 1.0.1\n## 1.0.0\n"
	if dates, warnings := read(whole); !strings.HasSuffix(dates, "1.2.1=2024-02-03 1.0.1=2024-02-01 1.0.0= ") || warnings != "" {
		t.Errorf("got %s and %q", dates, warnings)
	}
	const unread = "CHANGELOG.md:2: warning: this line looks like the release 1.1.1, but was read as text [unread-release]"
	if _, warnings := read(strings.Replace(whole, "\n", "\n1.1.1\n", 1)); !strings.HasPrefix(warnings, unread) {
		t.Errorf("got %q", warnings)
	}
	for minor := range 8 {
		git("", "tag", fmt.Sprintf("v2.%d.0", minor))
	}
	const missing = "CHANGELOG.md:1: warning: git has tags of 6 releases that the notes lack, such as 2.6.0, and of 2 that they have"
	if _, warnings := read("## 2.7.0\n## 2.0.0\n"); !strings.HasPrefix(warnings, missing) {
		t.Errorf("got %q", warnings)
	}
}
