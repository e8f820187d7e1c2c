package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	pagefindPackage = "pagefind@1.6.0"
	hugoModule      = "github.com/gohugoio/hugo"
)

// tools are the paths of the programs that are measured.
type tools struct{ annals, earlier, hugo, pagefind, cliff string }

// findTools makes those that no flag has named. Hugo and Pagefind are kept in the user's cache folder.
func (b *bench) findTools(ctx context.Context, withBaseline bool) (err error) {
	if b.annals == "" {
		fmt.Fprintln(os.Stderr, "building annals")
		b.annals = filepath.Join(b.work, executable("annals"))
		_, err = output(ctx, "", "go", "build", "-o", b.annals, "github.com/annals/annals/cmd/annals")
	}
	if err != nil || !withBaseline {
		return err
	}
	cache := b.cache()
	if b.hugo == "" {
		b.hugo, err = installHugo(ctx, cache)
	}
	if b.pagefind == "" && err == nil {
		b.pagefind, err = installPagefind(ctx, cache)
	}
	return err
}

func (b *bench) cache() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = b.work
	}
	return filepath.Join(cache, "annals-bench")
}

func installHugo(ctx context.Context, cache string) (string, error) {
	version, err := output(ctx, "", "go", "list", "-m", "-f", "{{.Version}}", hugoModule)
	if err != nil {
		return "", err
	}
	wanted := hugoModule + "@" + strings.TrimSpace(string(version))
	binary := filepath.Join(cache, filepath.Base(wanted), executable("hugo"))
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	fmt.Fprintln(os.Stderr, "building", wanted)
	install := exec.CommandContext(ctx, "go", "install", wanted)
	install.Env, install.Stderr = append(os.Environ(), "GOBIN="+filepath.Dir(binary)), os.Stderr
	return binary, install.Run()
}

func installPagefind(ctx context.Context, cache string) (string, error) {
	return installNative(ctx, cache, pagefindPackage, filepath.Join("@pagefind", "*", "bin", executable("pagefind_extended")))
}

func installCliff(ctx context.Context, cache string) (string, error) {
	return installNative(ctx, cache, cliffPackage, filepath.Join("git-cliff-*", "bin", executable("git-cliff")))
}

// installNative returns the native program of an npm package, so that starting Node.js is not held against it.
func installNative(ctx context.Context, cache, name, program string) (string, error) {
	dir := filepath.Join(cache, name)
	pattern := filepath.Join(dir, "node_modules", program)
	found, _ := filepath.Glob(pattern)
	if len(found) == 0 {
		fmt.Fprintln(os.Stderr, "installing", name)
		if _, err := output(ctx, "", "npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", name); err != nil {
			return "", err
		}
		found, _ = filepath.Glob(pattern)
	}
	if len(found) == 0 {
		return "", fmt.Errorf("%s has no program for this system: name one with its flag", name)
	}
	return found[0], nil
}

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// output runs a program, untimed, for its standard output.
func output(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, program, args...)
	var complaints bytes.Buffer
	command.Dir, command.Stderr = dir, &complaints
	text, err := command.Output()
	return text, failure(command, err, &complaints)
}

func failure(command *exec.Cmd, err error, complaints *bytes.Buffer) error {
	if err == nil {
		return nil
	}
	const maxShown = 2000
	return fmt.Errorf("%s: %w\n%s", command, err, complaints.Bytes()[max(0, complaints.Len()-maxShown):])
}
