package publish

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/config"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

// catalogOf reads releases written as product@version=alias.
func catalogOf(base string, names ...string) *catalog.Catalog {
	history := &notes.History{}
	for _, name := range names {
		parts := strings.Split(name, "=")
		product, number := config.SplitProduct(parts[0])
		history.Releases = append(history.Releases, &notes.Release{Product: product, Version: number, Aliases: parts[1:], Prerelease: strings.Contains(number, "-")})
	}
	return catalog.New(history, &config.Config{BaseURL: base})
}

// A case has the base URL and the releases in "site", and the site's files beside it.
func TestHosts(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		written := map[string]string{}
		hosts := NewHosts(func(name string, data []byte) error { written[name] = string(data); return nil })
		check(t, afero.Walk(files, "", func(name string, info fs.FileInfo, _ error) error {
			if data, err := afero.ReadFile(files, name); err == nil && !info.IsDir() {
				return hosts.Write(filepath.ToSlash(name), data)
			}
			return nil
		}))
		site := strings.Fields(written["site"])
		warnings, err := hosts.Finish(catalogOf(site[0], site[1:]...))
		check(t, err)
		if _, ok := written[noJekyllName]; !ok {
			t.Error("no .nojekyll")
		}
		return written[redirectsName] + "\n" + written[headersName] + warnings.Error()
	})
}

func TestRulesStayWithinCloudflaresLimits(t *testing.T) {
	var names []string
	for product := range 300 {
		for major := 20; major >= 0; major-- {
			names = append(names, fmt.Sprintf("p%03d@%d.0.0", product, major))
		}
	}
	if found := checkRules(redirectsFile(catalogOf("/", names...), "/", ""), ""); len(found) > 0 {
		t.Error(found)
	}
}

func TestLimits(t *testing.T) {
	sizes := map[string]int{"big.zip": 1_100_000_000}
	for i := range netlifyFolderEntries + 1 {
		sizes[fmt.Sprintf("pr/%d/index.html", i)], sizes[fmt.Sprintf("pr/%d/index.md", i)] = 0, 0
	}
	var got []string
	for _, found := range append(checkSizes(sizes), checkRules("/a /b\n/c/* /d\n"+strings.Repeat("/e /f\n", 100), strings.Repeat("/a\n  B: c\n", 101))...) {
		got = append(got, found.Message)
	}
	want := []string{
		"big.zip is larger than the 25 MiB that Cloudflare Pages takes",
		"the site has 108004 files; the free plan of Cloudflare Pages takes 20000",
		"the site has 1100 MB; GitHub Pages takes 1 GB",
		"the folder pr has 54001 entries; Netlify takes 54000",
		"_redirects has 1 static and 101 dynamic rules; Cloudflare Pages reads 2000 and 100",
		"_headers has 101 rules; Cloudflare Pages reads 100",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestHostFilesParseAndNameTheOutput(t *testing.T) {
	for host, name := range deployFiles {
		for _, base := range []string{"/", "https://example.com/notes/"} {
			files, err := HostFiles(host, &config.Config{Output: `my "site": #1`, BaseURL: base})
			check(t, err)
			parse := toml.Unmarshal
			if host == "github" {
				parse = yaml.Unmarshal
			}
			var parsed map[string]any
			check(t, parse(files[name], &parsed))
			if !strings.Contains(fmt.Sprint(parsed), `:my "site": #1]`) {
				t.Errorf("%s lacks the output folder: %v", name, parsed)
			}
			production, _, _ := strings.Cut(string(files[name]), "[context")
			if strings.Contains(production, "--base-url") != (base == "/") {
				t.Errorf("with the base URL %s:\n%s", base, files[name])
			}
		}
	}
}

func TestThisRepositoryDeploysAsUsersDo(t *testing.T) {
	want, err := hostFiles("netlify", config.Default(), "go run ./cmd/annals")
	check(t, err)
	got, err := os.ReadFile(filepath.Join(testkit.Root(), "netlify.toml"))
	check(t, err)
	if diff := cmp.Diff(string(want["netlify.toml"]), string(got)); diff != "" {
		t.Error(diff)
	}
}
