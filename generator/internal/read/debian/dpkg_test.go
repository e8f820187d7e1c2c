//go:build slow

package debian

import (
	"os/exec"
	"testing"

	"github.com/annals/annals/generator/internal/testkit"
)

func TestDpkgAgreesThatTheyRise(t *testing.T) {
	if _, err := exec.LookPath("dpkg"); err != nil {
		testkit.Missing(t, "dpkg is not installed")
	}
	for i, higher := range risingDebianVersions[1:] {
		if err := exec.Command("dpkg", "--compare-versions", risingDebianVersions[i], "lt", higher).Run(); err != nil {
			t.Errorf("dpkg does not put %s below %s: %v", risingDebianVersions[i], higher, err)
		}
	}
}
