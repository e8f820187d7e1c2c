package generator_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/deliver/snapshot"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

// conventions are releases as various tools and people write them. VERSION, and NUMBER for a PR, are filled in.
var conventions = []string{
	"# vVERSION\n\n## Changes by Kind\n\n### Feature\n\n- Pour evenly ([#NUMBER](REPO/pull/NUMBER), [@example-ada](https://github.com/example-ada)) [SIG Node]\n",
	"## VERSION\n\n - Drain first\n  - and wait ([#NUMBER](REPO/pull/NUMBER), [@example-ada](https://github.com/example-ada))\n",
	"## VERSION\n\n### Fixed\n\nThe kettle no longer boils dry.\n\nThe lid closes every time.\n",
	"## VERSION\n\nParser:\n\n - Read tabs\n  - Read spaces\n\n* storage:\n  * Keep more (#NUMBER, @example-bo)\n\n  and compact it\n",
	"### VERSION\n\n#### Known issues\n\n- It hisses, see [the fix](REPO/pull/NUMBER)\n\n#### Notes\n\n- It is blue\n",
	"## [VERSION] - 2024-03-01\n\n### Added\n\n- Dark mode ([1])\n\n[1]: REPO/pull/NUMBER\n",
	"## [VERSION](REPO/compare/v0.1.0...vVERSION) (2024-05-02)\n\n### ⚠ BREAKING CHANGES\n\n* drop it ([#NUMBER](REPO/issues/NUMBER))\n\n" +
		"### Features\n\n* drop it ([#NUMBER](REPO/issues/NUMBER)) ([abc1234](REPO/commit/abc1234))\n",
	"## VERSION\n\n### Major Changes\n\n- [#NUMBER](REPO/pull/NUMBER) Thanks [@example-ada](https://github.com/example-ada)! - Ship as a module\n",
	"# VERSION (2024-02-01)\n\n### core\n\n|Commit|Type|Description|\n|---|---|---|\n|[abc1234](REPO/commit/abc1234)|fix|stop dripping|\n",
	"## VERSION (September 3, 2023)\n\nBUG FIXES:\n* agent: Stop twice safely [GH-NUMBER]\n",
	"## widget VERSION (2024-08-01)\n\n### Bugfixes\n\n- Close the socket. ([#NUMBER](REPO/issues/NUMBER))\n",
	"VERSION / 2024-01-02\n==================\n\n  * [BUGFIX] tsdb: Compact sooner. #NUMBER\n",
	"## vVERSION\n\n## What's Changed\n* Add tabs by @example-ada in REPO/pull/NUMBER\n\n**Full Changelog**: REPO/compare/v0.1.0...vVERSION\n",
}

// oldStyles have no heading, so only releases of the same style can stand below them.
var oldStyles = []string{"**VERSION**\n\n- Heat faster\n", "VERSION\n- Heat faster\n", "- VERSION\n  - Heat faster\n"}

// datedStyles name a release by its date alone.
var datedStyles = []string{
	"### 2020-01-02\n\n- Heat faster\n\n### 2020-01-01\n\n- Boil\n",
	"# January 2, 2020\n\n## Fixed\n\n- Heat faster\n",
	"#### 2020-01-02\n\n- Heat faster\n\n#### VERSION\n\n- Boil\n",
}

func TestReleasesAboveChangeNothing(t *testing.T) {
	t.Parallel()
	t.Run("where the links tell the repository", func(t *testing.T) {
		t.Parallel()
		checkReleasesAbove(t, "", slices.Concat(conventions, oldStyles))
	})
	t.Run("in a known repository", func(t *testing.T) {
		t.Parallel()
		checkReleasesAbove(t, knownRepository, slices.Concat(conventions, oldStyles, datedStyles))
	})
}

// otherMarkups has, for the name of a file, releases as people write them in its markup.
var otherMarkups = map[string][]string{
	"CHANGES.rst": {
		"VERSION\n=====\n\n- Pour evenly. :pr:`NUMBER`\n- Drain first.\n",
		"VERSION (2024-03-01)\n==================\n\nBug fixes\n---------\n\nThe kettle no longer boils dry.\n\nThe lid closes every time.\n",
		"VERSION\n=====\n:release-date: 2024-03-01\n\n* Parser:\n\n  * Read tabs\n\n.. warning:: Breaking change: descale first.\n",
	},
	"CHANGELOG.adoc": {
		"== VERSION\n\n* Pour evenly (#NUMBER)\n** and wait\n",
		"== VERSION (2024-03-01)\n\nBug Fixes::\n\n  * Close the socket\n",
		"== vVERSION\n\n=== Fixed\n\nThe kettle no longer boils dry.\n\nThe lid closes every time.\n",
	},
	"NEWS": {
		"Changes in VERSION:\n\nThe kettle no longer boils dry when its lid is left open, since it now has\na second sensor. That sensor is under the plate, where no scale can reach\nit.\n",
		"Changes in VERSION:\n\nMake the kettle boil faster when it is filled to the brim with cold water\nPour evenly\nDrain first\n",
		"Changes in VERSION (1 Mar 2024):\n\nA few words lead in.\n\n- Pour __evenly__ (#NUMBER)\n- Drain first\n",
		"Changes in VERSION:\n\nBug fixes:\n  * Close the socket when a client\n    goes away.\n",
	},
}

func TestReleasesAboveChangeNothingInOtherMarkups(t *testing.T) {
	t.Parallel()
	for name, styles := range otherMarkups {
		release := func(style string, major int) string {
			return strings.NewReplacer("VERSION", fmt.Sprint(major, ".0.0"), "NUMBER", fmt.Sprint(major)).Replace(style) + "\n"
		}
		for _, oldStyle := range styles {
			old := release(oldStyle, 1)
			want := asRead(loadFile(t, knownRepository, name, old).History().Releases)
			for _, style := range styles {
				grown := release(style, 4) + release(style, 3) + release(style, 2) + old
				got := asRead(loadFile(t, knownRepository, name, grown).History().Releases)
				if diff := cmp.Diff(want, got[min(3, len(got)):]); diff != "" || len(want[0].Notes) == 0 {
					t.Errorf("with releases above, in %s\n%s\n-want +got:\n%s", name, grown, diff)
				}
			}
		}
	}
}

const knownRepository = `repository = "https://github.com/example/widget"`

// Whose notes they are is known for the whole history, so there new releases have a say. In a snapshot they have none.
func TestReleasesAboveMayOutweighALinkButNotInItsSnapshot(t *testing.T) {
	t.Parallel()
	const old = "## 1.0.0\n\n- Boil ([#1](https://github.com/example/widget/pull/1))\n"
	before := loadChangelog(t, "", old)
	after := loadChangelog(t, "", "## 2.0.0\n\n- Pour (#2)\n- Hiss (#3)\n- Cool (#4)\n\n"+old)
	if was, is := before.History().Releases[0].Repository, after.History().Releases[1].Repository; was == "" || is != "" {
		t.Errorf("the repository was %q and is %q, but a link in passing should name none", was, is)
	}
	if !bytes.Equal(before.snapshot(t, "1.0.0"), after.snapshot(t, "1.0.0")) {
		t.Error("the snapshot has changed")
	}
}

func checkReleasesAbove(t *testing.T, settings string, lowest []string) {
	const rounds, roundsWithSnapshot = 300, 8
	random := rand.New(rand.NewPCG(11, 11))
	pick := func(from []string, major int) string {
		fill := strings.NewReplacer("VERSION", fmt.Sprint(major, ".0.0"), "NUMBER", fmt.Sprint(major), "REPO", "https://github.com/example/widget")
		return fill.Replace(from[random.IntN(len(from))]) + "\n"
	}
	for round := range rounds {
		old := pick(lowest, 1)
		if random.IntN(2) == 0 {
			old = pick(conventions, 2) + old
		}
		grown := old
		var added []string
		for i := range 1 + random.IntN(3) {
			grown = pick(conventions, 3+i) + grown
			added = append(added, fmt.Sprint(3+i, ".0.0"))
		}
		before, after := loadChangelog(t, settings, old), loadChangelog(t, settings, grown)
		want := asRead(before.History().Releases)
		got := asRead(after.History().Releases)
		got = slices.DeleteFunc(got, func(release *notes.Release) bool { return slices.Contains(added, release.Version) })
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("with releases above, in\n%s\n-want +got:\n%s", grown, diff)
		}
		if round < roundsWithSnapshot && !bytes.Equal(before.snapshot(t, want[0].Version), after.snapshot(t, want[0].Version)) {
			t.Fatalf("the snapshot of %s has changed in\n%s", want[0].Version, grown)
		}
	}
}

type projectInMemory struct {
	*generator.Project
	files afero.Fs
}

func loadChangelog(t *testing.T, settings, text string) projectInMemory {
	t.Helper()
	return loadFile(t, settings, "CHANGELOG.md", "# Changelog\n\n"+text)
}

func loadFile(t *testing.T, settings, name, text string) projectInMemory {
	t.Helper()
	archive := "-- " + name + " --\n" + text
	if settings != "" {
		archive = "-- annals.toml --\n" + settings + "\n" + archive
	}
	files := testkit.Files(t, archive)
	project, err := generator.Load(t.Context(), generator.Options{Files: files})
	if err != nil {
		t.Fatal(err)
	}
	return projectInMemory{project, files}
}

func (p projectInMemory) snapshot(t *testing.T, version string) []byte {
	t.Helper()
	made, err := p.Snapshot(t.Context(), version, generator.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	data, err := afero.ReadFile(p.files, made.Written[0])
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// asRead leaves out the lines, and the repository, which is one for the whole history.
func asRead(releases []*notes.Release) []*notes.Release {
	detached := snapshot.Detach(releases).Releases
	for _, release := range detached {
		release.Repository = ""
	}
	return detached
}
