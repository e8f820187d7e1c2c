package source

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/discover"
)

// BenchmarkPackages reports how many times as long a monorepo of 1,000 packages takes to find and read as one of 100.
func BenchmarkPackages(b *testing.B) {
	few, many := writeMonorepo(b, 100), writeMonorepo(b, 1000)
	var fewTime, manyTime time.Duration
	for b.Loop() {
		fewTime += timeLoad(b, few, 100)
		manyTime += timeLoad(b, many, 1000)
	}
	b.ReportMetric(float64(manyTime)/float64(fewTime), "ratio")
}

func timeLoad(b *testing.B, dir string, packages int) time.Duration {
	b.Chdir(dir)
	start, files := time.Now(), afero.NewOsFs()
	cfg, err := discover.Configure(b.Context(), files, config.Flags{})
	if err != nil {
		b.Fatal(err)
	}
	releases := NewLoader(files).Load(b.Context(), cfg).History.Releases
	if len(releases) != 3*packages || releases[0].Date == "" {
		b.Fatalf("%d packages gave %d releases, or no dates", packages, len(releases))
	}
	return time.Since(start)
}

// writeMonorepo makes a checkout of an npm workspace, whose packages have three undated releases and a tag for each.
func writeMonorepo(b *testing.B, packages int) (dir string) {
	var script strings.Builder
	addFile := func(name, text string) { fmt.Fprintf(&script, "M 644 inline %s\ndata %d\n%s\n", name, len(text), text) }
	script.WriteString("commit refs/heads/main\nmark :1\ncommitter Ada <ada@example.com> 1700000000 +0000\ndata 5\nStart\n")
	addFile("package.json", `{"private": true, "workspaces": ["packages/*"]}`)
	for i := range packages {
		addFile(fmt.Sprintf("packages/p%d/package.json", i), fmt.Sprintf(`{"name": "@acme/part-%d"}`, i))
		addFile(fmt.Sprintf("packages/p%d/CHANGELOG.md", i), "## 1.2.0\n- Pours.\n## 1.1.0\n- Whistles.\n## 1.0.0\n- Boils.\n")
	}
	for i := range 3 * packages {
		fmt.Fprintf(&script, "reset refs/tags/@acme/part-%d@1.%d.0\nfrom :1\n", i/3, i%3)
	}
	dir = b.TempDir()
	for _, args := range []string{"init --initial-branch=main", "fast-import", "pack-refs --all", "reset --hard"} {
		git := exec.CommandContext(b.Context(), "git", strings.Fields(args)...)
		git.Dir, git.Stdin, git.Env = dir, strings.NewReader(script.String()), append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		if out, err := git.CombinedOutput(); err != nil {
			b.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
	return dir
}
