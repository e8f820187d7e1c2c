package krel

import (
	"strings"
	"testing"
)

func TestFaultsThatWouldLoseOrLeakAreErrors(t *testing.T) {
	for text, want := range map[string]string{
		"pr: 1\nrelease-note:\n  do_not_publish: true\n": `a.yaml:3: error: "do_not_publish" has no effect here`,
		"pr: 1\nreleasenote:\n  do-not-publish: true\n":  `a.yaml:3: error: "do-not-publish" has no effect here`,
		"pr: 1\ndatafields:\n  cve: {id: CVE-1}\n":       `a.yaml:1: error: in the CVE data, the id "CVE-1"`,
	} {
		if _, _, err := ReadMaps("a.yaml", "a.yaml", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
	_, problems, _ := ReadSchedule("a.yaml", []byte("branches:\n- release: 1.2\n  endOfLifeDate: soon\n"))
	if err := problems.Err(); err == nil || !strings.HasPrefix(err.Error(), `a.yaml:3: error: "soon" is not a date`) {
		t.Errorf("an end of life that is no date gives %v", err)
	}
}
