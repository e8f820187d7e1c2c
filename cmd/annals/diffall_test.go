package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// cost is the time that commands have taken: on the clock, and on the processors, with that of git.
type cost struct{ wall, cpu time.Duration }

func (c *cost) run(b *testing.B, dir, program, args string) {
	command := exec.CommandContext(b.Context(), program, strings.Fields(args)...)
	command.Dir = dir
	start := time.Now()
	if out, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%s %s: %v\n%s", program, args, err, out)
	}
	c.wall += time.Since(start)
	c.cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

// BenchmarkStack gives the time of one plan for twenty cloned products, as a share of that of their single plans.
func BenchmarkStack(b *testing.B) {
	const products = 20
	dir := b.TempDir()
	b.Setenv("ANNALS_CACHE_DIR", filepath.Join(dir, "cache"))
	write := func(path, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	var setUp, all, singles cost
	var config, changelog strings.Builder
	for minor := 50; minor >= 0; minor-- {
		fmt.Fprintf(&changelog, "## 1.%d.0\n\n", minor)
		for i := range 20 {
			fmt.Fprintf(&changelog, "- Remove the `--queue-%d-%d` flag (#%d)\n", minor, i, 100*minor+i+1)
		}
	}
	for i := range products {
		name := fmt.Sprint("p", i)
		upstream := filepath.Join(dir, name)
		setUp.run(b, dir, "git", "init -q "+name)
		write(filepath.Join(upstream, "CHANGELOG.md"), changelog.String())
		for _, args := range []string{"add .", "-c user.name=Ada -c user.email=ada@example.com commit -qm Start", "tag v1.50.0"} {
			setUp.run(b, upstream, "git", args)
		}
		fmt.Fprintf(&config, "[[product]]\nname = %q\nclone = %q\nrunning = \"1.40.0\"\n", name, "file://"+filepath.ToSlash(upstream))
	}
	write(filepath.Join(dir, "annals.toml"), config.String())
	setUp.run(b, dir, "annals", "fetch")
	for b.Loop() {
		all.run(b, dir, "annals", "diff --all")
		for i := range products {
			singles.run(b, dir, "annals", fmt.Sprintf("diff p%d@1.40.0 latest", i))
		}
	}
	b.ReportMetric(float64(all.wall)/float64(singles.wall), "wall-share")
	b.ReportMetric(float64(all.cpu)/float64(singles.cpu), "cpu-share")
}
