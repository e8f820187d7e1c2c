package site

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

var sectionStart = regexp.MustCompile(`<section id="([^"]*)" class="section[^"]*">(?:<span id="[^"]*"></span>)*(<details>)?`)

// sectionsOf lists the ids of a page's sections, and marks the folded ones.
func sectionsOf(page string) (sections []string) {
	for _, match := range sectionStart.FindAllStringSubmatch(page, -1) {
		sections = append(sections, match[1]+match[2])
	}
	return sections
}

func TestOnlyALargeReleaseWithFeaturesFoldsItsFixes(t *testing.T) {
	const features = "### Added\n- The `Whistle` feature gate graduates to GA.\n"
	fixes := func(count int) string {
		return "### Fixed\n- Update the parser to fix CVE-2031-1111.\n" + numbered("- Stop leak %d.\n", "", count)
	}
	for name, c := range map[string]struct {
		notes string
		want  []string
	}{
		"small":      {features + fixes(3), []string{"added", "fixed"}},
		"large":      {features + fixes(100), []string{"security-fixes", "at-a-glance", "added", "fixed<details>"}},
		"only fixes": {fixes(100), []string{"fixed"}},
	} {
		site := buildChangelog(t, "## 1.0.0\n"+c.notes)
		if got := sectionsOf(site.files["releases/1.0.0/index.html"]); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAListStaysWithTheProseThatAnnouncesIt(t *testing.T) {
	for end, listIsFirst := range map[string]bool{":": true, ".": false} {
		intro := "Today we are glad to announce the next major release of the kettle, after a year" + end
		site := buildChangelog(t, "## 1.0.0\n"+intro+"\n\n- The guide\n### Breaking changes\n- Drop the cord.\n")
		page := site.files["releases/1.0.0/index.html"]
		if got := strings.Index(page, "The guide") < strings.Index(page, "Drop the cord"); got != listIsFirst {
			t.Errorf("after %q, the list is before the breaking change: %t", end, got)
		}
	}
}

func TestAPatchLeavesOlderPagesAsTheyAre(t *testing.T) {
	const history = `## 1.1.1
- Stop the drip. (#5)
## 1.1.0
- Add a lid. (#3)
### Dependencies
#### Changed
- example.com/spout: v1.0.0 → v1.1.0
## 1.0.1
- Stop the drip. (#5)
## 1.0.0
- Boil. (#1)
`
	before, after := buildChangelog(t, history), buildChangelog(t, "## 1.1.2\n- Stop the hiss. (#9)\n"+history)
	for _, page := range []string{"releases/1.1.0/", "releases/1.0.1/", "releases/1.0.0/", "pr/5/", "pr/3/", "dependency/example.com-spout/"} {
		if name := page + "index.html"; before.files[name] == "" || before.files[name] != after.files[name] {
			t.Errorf("/%s is missing, or has changed", page)
		}
	}
}
