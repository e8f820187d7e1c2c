package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/annals/annals/generator/version"
)

func TestAffectedVersions(t *testing.T) {
	const candidates = "1.0.0 1.1.0-rc.1 1.1.0 1.1.4 1.2.0 1.2.1 2.0.0"
	for line, want := range map[string]string{
		"agent v1.1.0 - v1.1.4":            "1.1.0-rc.1 1.1.0 1.1.4",
		"k8s-agent v1.0 – v1.1":            "1.0.0 1.1.0-rc.1 1.1.0 1.1.4",
		"agent <= v1.1.?":                  "1.0.0 1.1.0-rc.1 1.1.0 1.1.4",
		"`>= 1.1.4, < 1.2.1`":              "1.1.4 1.2.0",
		"&lt; 1.1.4":                       "1.0.0 1.1.0-rc.1 1.1.0",
		"1.2.0, 2.0.0":                     "1.2.0 2.0.0",
		"1.2.x":                            "1.2.0 1.2.1",
		"1.x":                              "1.0.0 1.1.0-rc.1 1.1.0 1.1.4 1.2.0 1.2.1",
		"from 1.1.4 through 1.2.0":         "1.1.4 1.2.0",
		"1.0.0 and earlier":                "1.0.0",
		"1.2.1 and later":                  "1.2.1 2.0.0",
		"All versions prior to 1.1.0-rc.1": "1.0.0",
		"all versions":                     candidates,
		"the agent, on Windows only":       "",
	} {
		got := slices.DeleteFunc(strings.Fields(candidates), func(name string) bool {
			v, _ := version.Parse(name)
			return !slices.ContainsFunc(readRanges(line), func(r versionRange) bool { return r.covers(v) })
		})
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", line, got, want)
		}
	}
}
