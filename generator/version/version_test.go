package version

import (
	"cmp"
	"strings"
	"testing"
)

func parse(t *testing.T, text string) Version {
	t.Helper()
	v, ok := Parse(text)
	if !ok {
		t.Fatalf("%q is refused", text)
	}
	return v
}

func TestOrder(t *testing.T) {
	ascending := strings.Fields(`0.9 1.0.0-1 1.0.0.dev1 1.0.0a1 1.0.0-alpha.2 1.0.0beta 1.0.0-Beta1 1.0.0-beta-2 1.0.0-M1
		1.0.0.pre.beta 1.0.0.pre.rc 1.0.0rc 1.0.0-rc.2 1.0.0rc9 1.0.0rc10 1.0.0-rcv0011 1.0.0 1.0.0+k3s2 1.0.0+k3s10
		1.0.0.post1 1.0.0.1 1.1.1 1.1.1a 1.1.1w 1.9 1.10 5 2024.01.15 2024-02-01 2024.10`)
	for i, a := range ascending {
		for j, b := range ascending {
			x, y := parse(t, a), parse(t, b)
			if got := Compare(x, y); got != cmp.Compare(i, j) || (x.Key() == y.Key()) != (i == j) {
				t.Errorf("Compare(%s, %s) = %d, with keys %s and %s", a, b, got, x.Key(), y.Key())
			}
		}
	}
}

func TestSpellingsOfOneVersion(t *testing.T) {
	for a, b := range map[string]string{"1.2": "v1.2.0", "1.0.0-RC.1": "1.0.0rc1", "5.1.0.Final": "5.1", "2024.01": "2024.1"} {
		if x, y := parse(t, a), parse(t, b); Compare(x, y) != 0 || x.Key() != y.Key() {
			t.Errorf("%s and %s differ", a, b)
		}
	}
}

func TestParts(t *testing.T) {
	type parts struct {
		text, series      string
		prerelease, patch bool
	}
	for text, want := range map[string]parts{
		"v1.27.2":     {"1.27.2", "1.27", false, true},
		"1.27.0-rc.1": {"1.27.0-rc.1", "1.27", true, false},
		"1.2.0.1":     {"1.2.0.1", "1.2", false, true},
		"V7":          {"7", "7", false, false},
		"2024-02-01":  {"2024-02-01", "2024-02", false, true},
	} {
		v := parse(t, text)
		if got := (parts{v.String(), v.Series(), v.IsPrerelease(), v.IsPatch()}); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestRefused(t *testing.T) {
	for _, text := range []string{"", "v", "next", "2.x", "v2.x.x", "1..2", "1.2.", "1.2 beta", "1.2.3/4", "1.2.3.4.5.6"} {
		if v, ok := Parse(text); ok {
			t.Errorf("%q is read as %s", text, v)
		}
	}
}
