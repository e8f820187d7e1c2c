package debian

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/notes"
)

var risingDebianVersions = strings.Fields(`1.2~~-1 1.2~beta2-1 1.2~rc1-1 1.2~rc1-2 1.2~rc10-1 1.2 1.2-0ubuntu1 1.2-1~bpo12+1 1.2-1
	1.2-1ubuntu1 1.2-1+deb12u1 1.2-1.1 1.2-02 1.2-10 1.2c-1 1.2d-1 1.2+dfsg-1 1.2-beta-1 1.2.1-1 1.10-1 100000000000000000000-1 1:1.0-1`)

func TestDebianVersionsRise(t *testing.T) {
	for i, lower := range risingDebianVersions {
		for _, higher := range risingDebianVersions[i+1:] {
			a, b := &notes.Release{Version: strings.Replace(lower, ":", "!", 1)}, &notes.Release{Version: strings.Replace(higher, ":", "!", 1)}
			if Compare(a, b) >= 0 || Compare(b, a) <= 0 {
				t.Errorf("%s is not below %s", lower, higher)
			}
		}
	}
}

func TestOnlyRevisionsMakeAPackage(t *testing.T) {
	for versions, want := range map[string]bool{
		"1.2-1 1.2~rc1-1":                 true,
		notes.Unreleased + " 2024c-1 1.1": true,
		"1.2 1.2~rc1":                     false,
		"1.2.0 1.2-1":                     false,
		"1.3.0-0 1.2.0-beta.1":            false,
		"2024-03-01 2024-02-01":           false,
	} {
		if got := IsPackage(strings.Fields(versions)); got != want {
			t.Errorf("%s are those of a package: %v, want %v", versions, got, want)
		}
	}
}
