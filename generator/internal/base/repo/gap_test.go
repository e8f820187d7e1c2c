package repo

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/gittest"
)

const twoReleases = `-- history --
commit first
  First
  > docs/page.md Old
tag v1.0.0
commit second
  Second
  > docs/page.md New
tag v1.1.0
`

func find(t *testing.T, dir string) *Checkout {
	return NewFinder(afero.NewOsFs(), nil).Find(t.Context(), dir)
}

// clone makes the folder "clone" of the working folder's repository.
func clone(t *testing.T, origin *gittest.Repository, option string) *Checkout {
	dir, _ := os.Getwd()
	origin.Git("config", "uploadpack.allowFilter", "true")
	origin.Git("clone", option, "file://"+filepath.ToSlash(dir), "clone")
	return find(t, "clone")
}

// applyFix runs the first command that a gap's fix names.
func applyFix(origin *gittest.Repository, gap *Gap) {
	origin.Git(append([]string{"-C", "clone"}, strings.Fields(strings.Split(gap.Fix, "`")[1])[1:]...)...)
}

func TestTheFixOfAnIncompleteCloneWorks(t *testing.T) {
	for option, want := range map[string]*Gap{"--depth=1": shallow, "--no-tags": tagless} {
		origin := gittest.Build(t, testkit.Files(t, twoReleases))
		checkout := clone(t, origin, option)
		if got := checkout.Lacks(t.Context(), Commits); got != want || checkout.Lacks(t.Context(), Git) != nil {
			t.Fatalf("%s: got %v", option, got)
		}
		applyFix(origin, want)
		if checkout = find(t, "clone"); checkout.Lacks(t.Context(), Commits) != nil || len(checkout.Tags(t.Context())) != 2 {
			t.Errorf("%s: the fix did not help", option)
		}
	}
}

func TestAPartialCloneNeverPassesForEmpty(t *testing.T) {
	for _, filter := range []string{"blob:none", "tree:0"} {
		origin := gittest.Build(t, testkit.Files(t, twoReleases))
		checkout := clone(t, origin, "--filter="+filter)
		old := checkout.Tags(t.Context())[0].Commit
		readers := map[string]func() ([]byte, error){
			"tree": func() ([]byte, error) {
				files, err := checkout.Store().Tree(old)
				if err != nil {
					return nil, err
				}
				return afero.ReadFile(files, "docs/page.md")
			},
			"listing": func() ([]byte, error) {
				listings, err := checkout.Listings(t.Context(), "docs", []string{old})
				if err != nil {
					return nil, err
				}
				blobs, err := checkout.Blobs(t.Context(), []string{listings[0]["page.md"]})
				return blobs[listings[0]["page.md"]], err
			},
		}
		for name, read := range readers {
			if _, err := read(); !errors.Is(err, partial) || errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s, %s: got %v", filter, name, err)
			}
		}
		applyFix(origin, partial)
		for name, read := range readers {
			if data, err := read(); string(data) != "Old\n" {
				t.Errorf("%s, %s: after the fix, got %q and %v", filter, name, data, err)
			}
		}
	}
}

func TestGitIsMissingOrRefuses(t *testing.T) {
	gittest.Build(t, testkit.Files(t, twoReleases))
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	gap := find(t, ".").Lacks(t.Context(), Git)
	if gap == nil || !strings.Contains(gap.Cause, "dubious ownership") || !strings.Contains(gap.Fix, "git config --global --add safe.directory") {
		t.Errorf("got %#v", gap)
	}
	t.Setenv("PATH", t.TempDir())
	if gap := find(t, ".").Lacks(t.Context(), Git); gap == nil || gap.Cause != "git is not installed" {
		t.Errorf("got %#v", gap)
	}
	if _, err := NewFiles(afero.NewOsFs(), ".").Status(t.Context(), "docs"); err == nil {
		t.Error("without git, a file has a status")
	}
	if gap := find(t, t.TempDir()).Lacks(t.Context(), Git); gap != noCheckout {
		t.Errorf("got %#v", gap)
	}
}

func TestATagOfATag(t *testing.T) {
	origin := gittest.Build(t, testkit.Files(t, twoReleases))
	origin.Git("tag", "-a", "-m", "Candidate", "v2.0.0-rc.1")
	origin.Git("tag", "-a", "-m", "Final", "v2.0.0", "v2.0.0-rc.1")
	if final := find(t, ".").Tags(t.Context())[2]; final.Name != "v2.0.0" || origin.WithNames(final.Commit) != "{second}" {
		t.Errorf("got %+v", final)
	}
}

func TestTheNextFinderSeesANewTagInAFolder(t *testing.T) {
	origin := gittest.Build(t, testkit.Files(t, twoReleases))
	origin.Git("tag", "sdk/v1.0.0")
	past := time.Now().Add(-time.Hour)
	if err := os.Chtimes(".git/refs/tags/sdk", past, past); err != nil {
		t.Fatal(err)
	}
	first := NewFinder(afero.NewOsFs(), nil)
	before := first.Find(t.Context(), ".").Tags(t.Context())
	origin.Git("tag", "sdk/v1.1.0")
	if after := NewFinder(afero.NewOsFs(), first).Find(t.Context(), ".").Tags(t.Context()); len(after) != len(before)+1 {
		t.Errorf("got %v after %v", after, before)
	}
}

func TestAFileInLFS(t *testing.T) {
	hash := strings.Repeat("ab", 32)
	gittest.Build(t, testkit.Files(t, "-- history --\ncommit first\n  First\n"+
		`  > logo.png version https://git-lfs.github.com/spec/v1\noid sha256:`+hash+`\nsize 5`+"\n"))
	files, err := find(t, ".").Store().Tree("HEAD")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := afero.ReadFile(files, "logo.png"); !errors.Is(err, lfsMissing) {
		t.Errorf("got %v", err)
	}
	if err := afero.WriteReader(afero.NewOsFs(), ".git/lfs/objects/ab/ab/"+hash, strings.NewReader("image")); err != nil {
		t.Fatal(err)
	}
	if data, err := afero.ReadFile(files, "logo.png"); string(data) != "image" {
		t.Errorf("got %q and %v", data, err)
	}
}

func TestStatus(t *testing.T) {
	origin := gittest.Build(t, testkit.Files(t, `-- history --
commit first
  First
  > .gitignore *.pem\nprivate/\n.env\ntmp/
  > docs/page.md Text
  > docs/sample.pem Committed
-- .env --
-- docs/server.pem --
-- docs/private/cve.md --
-- docs/new/page.md --
-- docs/new/key.pem --
-- docs/inner/.gitignore --
*.log
-- docs/inner/a.log --
-- docs/inner/a.pem --
-- tmp/project/CHANGELOG.md --
`))
	origin.Git("init", "docs/inner")
	if err := os.Symlink("../.env", "docs/link"); err != nil {
		t.Fatal(err)
	}
	for _, project := range []string{".", "docs"} {
		files := NewFiles(afero.NewOsFs(), project)
		for path, want := range map[string]Status{
			".": Tracked, "docs": Tracked, "docs/page.md": Tracked, "docs/sample.pem": Tracked, ".gitignore": Tracked,
			"docs/new": Untracked, "docs/new/page.md": Untracked, "docs/inner/a.pem": Untracked,
			".env": Ignored, "docs/server.pem": Ignored, "docs/private": Ignored, "docs/private/cve.md": Ignored,
			"docs/new/key.pem": Ignored, "docs/inner/a.log": Ignored, "docs/link": Ignored, t.TempDir(): Outside,
		} {
			if got, err := files.Status(t.Context(), path); got != want || err != nil {
				t.Errorf("in %s, %s has %v and %v, want %v", project, path, got, err, want)
			}
		}
	}
	if got, _ := NewFiles(afero.NewOsFs(), "tmp/project").Status(t.Context(), "tmp/project/CHANGELOG.md"); got != Outside {
		t.Errorf("a project in an ignored folder has %v", got)
	}
}
