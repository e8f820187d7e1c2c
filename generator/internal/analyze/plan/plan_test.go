package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/gone"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/internal/testkit"
)

// narrowed returns the plan from 1.0.0 to the highest release of CHANGELOG.md, narrowed to the folder "mine".
func narrowed(t *testing.T, files afero.Fs) *plan.Plan {
	t.Helper()
	cfg := config.Default()
	cfg.Sources, cfg.GitTags = []string{"CHANGELOG.md"}, false
	read := source.NewLoader(files).Load(t.Context(), cfg)
	if err := read.Diagnostics.Err(); err != nil {
		t.Fatal(err)
	}
	c := catalog.New(read.History, cfg)
	from, err := c.Find("1.0.0")
	if err != nil {
		t.Fatal(err)
	}
	mine, err := uses.Reader{Files: files}.Read(t.Context(), []string{"mine"})
	if err != nil {
		t.Fatal(err)
	}
	p := plan.NewChecker(c, subject.Collect(c), from.Owner).Plan(c.Upgrade(from, c.Releases[0]))
	p.NarrowTo(mine, func(map[string]bool) *gone.Comparison { return nil })
	return p
}

// The upgrade page runs the same cases, in render/upgradedata.
func TestRemovals(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		var out strings.Builder
		verdict := narrowed(t, files).Check([]string{plan.OnRemoval}, nil)
		for _, f := range slices.Concat(verdict.Failed, verdict.Unchecked) {
			fmt.Fprintln(&out, strings.TrimSpace(f.ID+" "+string(f.Reason)))
			for _, use := range f.Uses() {
				fmt.Fprintf(&out, "  %s %s %s:%d\n", [...]string{"stays", "doubt", "breaks"}[use.Harm], use.Text, use.File, use.Line)
			}
		}
		return out.String()
	})
}

func TestAccepting(t *testing.T) {
	p := narrowed(t, testkit.Files(t, `
-- CHANGELOG.md --
## 2.0.0
- Remove the --hum flag. (#1)
- The relay mode is no longer supported. (#2)
- BREAKING: The lid now locks. (#3)
## 1.0.0
- First release
-- mine/run.sh --
kettle --hum
`))
	for _, c := range []struct{ conditions, accepted, want string }{
		{"removal", "", "failed [v2.0.0-pr1], unchecked [v2.0.0-pr2], accepted 0, unused []"},
		{"removal", "unchecked", "failed [v2.0.0-pr1], unchecked [], accepted 1, unused []"},
		{"removal", "#1 V2.0.0-PR2 9", "failed [], unchecked [], accepted 2, unused [9]"},
		{"action lost", "1", "failed [v2.0.0-pr3], unchecked [], accepted 0, unused []"},
		{"security eol", "", "failed [], unchecked [advisories eol], accepted 0, unused []"},
		{"security eol", "eol", "failed [], unchecked [advisories], accepted 1, unused []"},
	} {
		ids := func(findings []plan.Finding) (all []string) {
			for _, f := range findings {
				all = append(all, f.ID)
			}
			return all
		}
		v := p.Check(strings.Fields(c.conditions), strings.Fields(c.accepted))
		got := fmt.Sprintf("failed %v, unchecked %v, accepted %d, unused %v", ids(v.Failed), ids(v.Unchecked), v.Accepted, v.Unused)
		if got != c.want {
			t.Errorf("%s, accepting %q:\n got %s\nwant %s", c.conditions, c.accepted, got, c.want)
		}
	}
}
