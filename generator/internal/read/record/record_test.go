package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/read/record"
	"github.com/annals/annals/generator/notes"
)

func file(text string) record.File {
	return record.File{Path: "dir/list.yaml", Name: "list.yaml", Text: []byte(text)}
}

func TestBadEntriesAreErrors(t *testing.T) {
	set, problems, err := record.ReadGateList(file(`- name: WarmCache
  versionedSpecs:
  - {preRelease: PreAlpha, version: "1.0"}
  - {preRelease: Alpha, version: 1.10}
  - {preRelease: Gamma, version: "1.11"}
  - {preRelease: Beta, version: soon}
  - {preRelease: "", version: "1.13", default: true}
`))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range set[""] {
		got = append(got, fmt.Sprint(r.Stage, " ", r.Version, " ", r.Default, " ", r.Source))
	}
	if want := "alpha 1.10 off {list.yaml 4}, ga 1.13 on {list.yaml 7}"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
	const want = `dir/list.yaml:5: error: this entry has the unknown stage “gamma” [record-entry]
  Correct it, or remove it.
dir/list.yaml:6: error: this entry has “soon”, which is not a version [record-entry]
  Correct it, or remove it.`
	if problems.Error() != want {
		t.Errorf("got %v", problems)
	}
}

func TestAFileOfAnotherShapeIsAnError(t *testing.T) {
	_, _, err := record.ReadPluto(file("deprecated-versions:\n  version: jobs/v1\n"))
	if err == nil || !strings.HasPrefix(err.Error(), "dir/list.yaml:2: error: cannot read this list of stages") {
		t.Errorf("got %v", err)
	}
}

func TestOneComponentIsTaken(t *testing.T) {
	set, _, err := record.ReadPluto(file(`deprecated-versions:
  - {version: jobs/v1beta1, removed-in: v1.2.0, component: k8s}
  - {version: certs/v1beta1, removed-in: v1.6.0, component: certs}
`))
	if err != nil {
		t.Fatal(err)
	}
	for want, release := range map[string]*notes.Release{
		"jobs/v1beta1 by its repository": {Version: "1.6.0", Repository: "https://example.com/kubernetes/kubernetes"},
		"certs/v1beta1 by a note":        {Version: "1.2.0", Notes: []*notes.Note{{Text: "Add certs/v1beta1"}}},
		"certs/v1beta1 by a version":     {Version: "1.6.0"},
		"record-component for none":      {Version: "3.0.0"},
	} {
		var got []string
		records, problems := set.For("", []*notes.Release{release}, "list.yaml")
		for _, r := range records {
			got = append(got, r.Name)
		}
		for _, problem := range problems {
			got = append(got, problem.Code)
		}
		if len(got) != 1 || got[0] != strings.Fields(want)[0] {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
