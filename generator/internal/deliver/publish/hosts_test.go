package publish

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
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
		hosts.For = DetectHost(files, ".", func(string) string { return "" })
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
	if found := checkRules(redirectsFile(catalogOf("/", names...), "", "/", ""), ""); len(found) > 0 {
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

func TestDetectHost(t *testing.T) {
	for _, c := range []struct {
		files       string
		environment map[string]string
		want        Host
	}{
		{files: "-- netlify.toml --"},
		{files: "-- site/netlify.toml --", want: Netlify},
		{files: "-- site/wrangler.toml --", want: Cloudflare},
		{files: "-- site/netlify.toml --\n-- site/wrangler.toml --"},
		{files: "-- site/netlify.toml --", environment: map[string]string{"CF_PAGES": "1"}, want: Cloudflare},
		{files: "-- site/wrangler.toml --", environment: map[string]string{"NETLIFY": "true"}, want: Netlify},
	} {
		got := DetectHost(testkit.Files(t, c.files), "site", func(name string) string { return c.environment[name] })
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
