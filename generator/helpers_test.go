package generator_test

import (
	"archive/zip"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/annals/annals/generator"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func saveFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func runGit(t *testing.T, args ...string) {
	t.Helper()
	args = append([]string{"-c", "user.name=Example", "-c", "user.email=ada@example.com"}, args...)
	if out, err := exec.CommandContext(t.Context(), "git", args...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func configured(t *testing.T, configuration string) *generator.Project {
	t.Helper()
	saveFile(t, "annals.toml", "title = \"Kettle\"\n"+configuration)
	return must(generator.Load(t.Context(), generator.Options{}))(t)
}

// expect fails unless each file of a folder has its text.
func expect(t *testing.T, dir string, texts ...[2]string) {
	t.Helper()
	for _, text := range texts {
		data, err := os.ReadFile(filepath.Join(dir, text[0]))
		if wanted, negated := strings.CutPrefix(text[1], "NOT "); err != nil || strings.Contains(string(data), wanted) == negated {
			t.Errorf("%s: want %s, got %v and\n%s", text[0], text[1], err, data)
		}
	}
}

func lines(found generator.Diagnostics) (list []string) {
	for _, d := range found {
		line, _, _ := strings.Cut(filepath.ToSlash(d.Error()), "\n")
		list = append(list, line)
	}
	return list
}

var linkAttribute = regexp.MustCompile(` (?:href|src|action)="([^"]*)"`)

// followLinks fails for each link of a site under root that leads to no file, or to no id.
func followLinks(t *testing.T, dir, root string) {
	t.Helper()
	site := os.DirFS(dir)
	must(0, fs.WalkDir(site, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".html" {
			return err
		}
		for _, match := range linkAttribute.FindAllSubmatch(must(fs.ReadFile(site, name))(t), -1) {
			link := must((&url.URL{Path: root + name}).Parse(string(match[1])))(t)
			target, inside := strings.CutPrefix(link.Path, root)
			if target == "" || strings.HasSuffix(target, "/") {
				target += "index.html"
			}
			data, err := fs.ReadFile(site, target)
			hasID := link.Fragment == "" || strings.Contains(string(data), ` id="`+link.Fragment+`"`)
			if link.Host == "" && (!inside || err != nil || !hasID) {
				t.Errorf("%s links %s", name, match[1])
			}
		}
		return nil
	}))(t)
}

// unpacked returns the folder that a zip of a snapshot holds.
func unpacked(t *testing.T, archive string) string {
	t.Helper()
	packed, dir := must(zip.OpenReader(archive))(t), t.TempDir()
	must(0, os.CopyFS(dir, packed))(t)
	must(0, packed.Close())(t)
	return filepath.Join(dir, strings.TrimSuffix(filepath.Base(archive), ".zip"))
}
