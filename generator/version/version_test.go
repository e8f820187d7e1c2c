package version

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	pep440 "github.com/aquasecurity/go-pep440-version"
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
		1.0.0.pre.beta 1.0.0.pre.rc 1.0.0rc 1.0.0rc1.dev1 1.0.0rc1 1.0.0-rc.2 1.0.0rc9 1.0.0rc10 1.0.0-rcv0011 1.0.0 1.0.0+k3s2 1.0.0+k3s10
		1.0.0.post1.dev3 1.0.0.post1 1.0.0.1 1.1.1 1.1.1a 1.1.1r 1.1.1w 1.9 1.10 5 9.4.54.RC1 9.4.54.v20240208 9.4.54.v20240301
		2024.01.15 2024-02-01 2024.10 1!0.5 1:1.0 2!0.1`)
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
		"v1.27.2":              {"1.27.2", "1.27", false, true},
		"1.27.0-rc.1":          {"1.27.0-rc.1", "1.27", true, false},
		"1.2.0.1":              {"1.2.0.1", "1.2", false, true},
		"1:1.0":                {"1!1.0", "1!1.0", false, false},
		"2.0.0.post1.dev3":     {"2.0.0.post1.dev3", "2.0", true, true},
		"9.4.0.v20161208":      {"9.4.0.v20161208", "9.4", false, false},
		"6.8.0.202311291450-r": {"6.8.0.202311291450-r", "6.8", false, true},
		"V7":                   {"7", "7", false, false},
		"2024-02-01":           {"2024-02-01", "2024-02", false, true},
	} {
		v := parse(t, text)
		if got := (parts{v.String(), v.Series(), v.IsPrerelease(), v.IsPatch()}); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestRefused(t *testing.T) {
	for _, text := range []string{"", "v", "next", "2.x", "v2.x.x", "1..2", "1.2.", "1.2 beta", "1.2.3/4", "1.2.3.4.5.6", "12:30", "1!", "1!2!0.5"} {
		if v, ok := Parse(text); ok {
			t.Errorf("%q is read as %s", text, v)
		}
	}
}

func TestOrderAgreesWithPEP440(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	draw := func() string {
		return fmt.Sprint(pick("", "", "", "1!"), pick("1.0.0", "1.0.1", "1.10.0"), pick("", "", "a0", "a1", "b2", "rc1", "rc10"),
			pick("", "", ".post0", ".post2"), pick("", "", ".dev0", ".dev3"))
	}
	for range 3000 {
		a, b := draw(), draw()
		x, y := pep440.MustParse(a), pep440.MustParse(b)
		if got, want := Compare(parse(t, a), parse(t, b)), x.Compare(y); got != want {
			t.Fatalf("Compare(%s, %s) = %d, want %d", a, b, got, want)
		}
		if got := parse(t, a).IsPrerelease(); got != x.IsPreRelease() {
			t.Fatalf("IsPrerelease(%s) = %v", a, got)
		}
	}
}
