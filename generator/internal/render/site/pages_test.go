package site

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

var (
	mainPart    = regexp.MustCompile(`(?s)<main[^>]*>(.*)</main>`)
	blockStart  = regexp.MustCompile(`\n*<(section|article|header|nav|form|h\d|ul|li|tr|details|svg|p class)\b`)
	fingerprint = regexp.MustCompile(`\.[0-9a-f]{12}\.`)
)

// Each case lists in "show" what it expects: files, of which a page gives its <main> unless marked "whole",
// "pages" for the list of all, or "diagnostics".
func TestPages(t *testing.T) {
	testkit.Cases(t, "testdata/pages/*.txtar", func(t *testing.T, files afero.Fs) string {
		site := mustBuild(t, files, config.Flags{})
		checkLinks(t, site.files, site.tree.Base.Root)
		show, err := afero.ReadFile(files, "show")
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		for line := range strings.Lines(string(show)) {
			fmt.Fprintf(&out, "==== %s%s\n", line, strings.TrimSpace(site.show(t, strings.TrimSpace(line))))
		}
		return fingerprint.ReplaceAllString(out.String(), ".HASH.")
	})
}

func (b *built) show(t *testing.T, what string) string {
	switch what {
	case "diagnostics":
		return b.Diagnostics().Sorted().Error()
	case "pages":
		return strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(b.files)), func(name string) bool {
			return !strings.HasSuffix(name, ".html")
		}), "\n")
	}
	name, whole := strings.CutSuffix(what, " whole")
	text, found := b.files[name]
	if !found {
		t.Errorf("the site has no %s", name)
	}
	if match := mainPart.FindStringSubmatch(text); match != nil && !whole {
		return blockStart.ReplaceAllString(match[1], "\n<$1")
	}
	return text
}

func TestErrors(t *testing.T) {
	testkit.Cases(t, "testdata/errors/*.txtar", func(t *testing.T, files afero.Fs) string {
		_, err := build(files, config.Flags{})
		if err == nil {
			t.Fatal("the build did not fail")
		}
		return err.Error()
	})
}

func TestAnErrorOnManyPagesIsReported(t *testing.T) {
	var sources strings.Builder
	sources.WriteString("-- annals.toml --\n-- CHANGELOG.md --\n")
	for i := range 30 {
		fmt.Fprintf(&sources, "## 1.%d.0\n- Brews. (#%d)\n", i, i+1)
	}
	for i := range 12 {
		fmt.Fprintf(&sources, "-- content/p%d.md --\n[Next]({{< relref \"p%d.md\" >}}) {{< own >}}\n", i, (i+1)%12)
	}
	for _, broken := range []string{"layouts/_partials/annals/note.html", "layouts/baseof.html", "layouts/_shortcodes/own.html"} {
		for range 4 {
			files := testkit.Files(t, sources.String()+"-- layouts/_shortcodes/own.html --\nFine.\n")
			if err := afero.WriteFile(files, broken, []byte("{{ .Nothing }}"), 0o644); err != nil {
				t.Fatal(err)
			}
			if _, err := build(files, config.Flags{}); err == nil || !strings.HasPrefix(err.Error(), broken+":1: error: at <.Nothing>") {
				t.Fatalf("with a broken %s: %v", broken, err)
			}
		}
	}
}

func TestRefsOfASnapshotNameTheirFile(t *testing.T) {
	in, err := read(testkit.Files(t, `-- annals.toml --
-- CHANGELOG.md --
## 1.0.0
- Brews.
-- content/a.md --
[B]({{< relref "b.md#end" >}})
-- content/b.md --
## End
`), config.Flags{})
	if err != nil {
		t.Fatal(err)
	}
	in.Snapshot = in.Catalog.Releases[0]
	site, err := New(in)
	if err != nil {
		t.Fatal(err)
	}
	if page, _, err := site.File(t.Context(), "a/index.html"); err != nil || !strings.Contains(string(page), `<a href="../b/index.html#end">B</a>`) {
		t.Errorf("got %v and %s", err, page)
	}
}

func TestOwnSiteHasNoBrokenLink(t *testing.T) {
	site := ownSite(t, "https://example.com/manual/")
	checkLinks(t, site.files, "/manual/")
	if found := site.Diagnostics(); len(found) > 0 {
		t.Error(found)
	}
}

func TestOneFileIsAsInTheWholeBuild(t *testing.T) {
	site := ownSite(t, "/")
	layouts := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(site.files)) {
		if page, _ := site.tree.Find(name); page != nil {
			if layouts[page.Layout] {
				continue
			}
			layouts[page.Layout] = true
		}
		if data, found, err := site.File(t.Context(), name); err != nil || !found || string(data) != site.files[name] {
			t.Errorf("%s: found %t, error %v, or other bytes", name, found, err)
		}
	}
	if _, found, err := site.File(t.Context(), "releases/9.9.9/index.html"); found || err != nil {
		t.Errorf("a page that does not exist: found %t, error %v", found, err)
	}
}

func TestLongIndexesAreSplit(t *testing.T) {
	var changelog strings.Builder
	for series, count := range []int{3, 1000} {
		fmt.Fprintf(&changelog, "## 1.%d.0\n### Fixed\n", series)
		for i := range count {
			fmt.Fprintf(&changelog, "- Case %d.%d: %s\n", series, i, strings.Repeat("words and ", 100))
		}
		fmt.Fprintf(&changelog, "### Added\n- Thing %d\n", series)
	}
	site := mustBuild(t, testkit.Files(t, "-- CHANGELOG.md --\n"+changelog.String()), config.Flags{})
	checkLinks(t, site.files, "/")

	var pages []string
	notes := 0
	for _, name := range slices.Sorted(maps.Keys(site.files)) {
		if strings.HasPrefix(name, "kind/") {
			pages = append(pages, strings.TrimSuffix(name, "index.html"))
			if len(site.files[name]) >= 1_000_000 {
				t.Errorf("%s has %d bytes", name, len(site.files[name]))
			}
		}
		if strings.HasPrefix(name, "kind/bug/1.") {
			notes += strings.Count(site.files[name], `<li class="note"`)
		}
	}
	want := []string{"kind/bug/1.0/", "kind/bug/1.1/", "kind/bug/1.1/page/2/", "kind/bug/", "kind/feature/", "kind/"}
	if !slices.Equal(pages, want) || notes != 1003 {
		t.Errorf("got %q with %d notes, want %q with 1003", pages, notes, want)
	}
}
