//go:build slow

package publish

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

func TestWorkflowsPassActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		testkit.Missing(t, "no actionlint on the PATH")
	}
	workflows, err := filepath.Glob(filepath.Join(testkit.Root(), ".github/workflows/*.yml"))
	check(t, err)
	for _, version := range []string{"devel", "1.2.3"} {
		_, text, err := Deployment{Host: GitHub, Version: version, Folder: "docs"}.File(config.Default())
		check(t, err)
		name := filepath.Join(t.TempDir(), version+".yml")
		check(t, os.WriteFile(name, text, 0o644))
		workflows = append(workflows, name)
	}
	if out, err := exec.CommandContext(t.Context(), "actionlint", workflows...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
