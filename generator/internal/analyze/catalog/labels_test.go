package catalog

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNotesOfOnePRShareTheirLabels(t *testing.T) {
	c := sketch(`
		= 1.1.0
		#1 Reworded for the final release
		#2 +feature Add a lid
		#2 +bug Fix the hinge
		#2 +other Tidy the handle
		#1 #2 A summary
		#3 +other Sorted only in the pre-release
		#4 +security Add a cipher
		#5 +bug Fix CVE-2031-1111
		= 1.1.0-rc.1
		#1 +bug As first written
		#3 +cleanup Sorted only in the pre-release
		= 1.0.0 repo=elsewhere
		#1 Another project's PR`, nil)
	first := c.Releases[1].Notes[0]
	first.SIGs, first.Authors = []string{"node"}, []string{"ada"}
	c = New(c.History, c.Config)
	var got []string
	for _, e := range c.Entries {
		got = append(got, fmt.Sprint(e.PRs, e.Kinds, e.SIGs, e.Authors))
	}
	want := strings.Split(`[1] [bug] [node] [ada]
[2] [feature] [] []
[2] [bug] [] []
[2] [other] [] []
[1 2] [] [] []
[3] [cleanup] [] []
[4] [security] [] []
[5] [bug security] [] []
[1] [bug] [node] [ada]
[3] [cleanup] [] []
[1] [] [] []`, "\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if final := c.Entries[0]; final.Note.SIGs != nil || c.WordingOf(final) != c.WordingOf(c.Releases[1].Entries[0]) {
		t.Error("the model has changed, or the pre-release's note is not filed under the final release")
	}
}
