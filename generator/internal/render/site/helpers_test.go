package site

import (
	"context"
	"fmt"
	"html"
	"io/fs"
	"iter"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/internal/testkit"
)

func read(files afero.Fs, flags config.Flags) (Input, error) {
	cfg, err := discover.Configure(context.Background(), files, flags)
	if err != nil {
		return Input{}, err
	}
	result := source.NewLoader(files).Load(context.Background(), cfg)
	if err := result.Diagnostics.Err(); err != nil {
		return Input{}, err
	}
	return Input{Files: files, Catalog: catalog.New(result.History, cfg), Title: result.Title, Paths: result.Paths}, nil
}

// built is a site in memory.
type built struct {
	*Site
	files map[string]string
}

func build(files afero.Fs, flags config.Flags) (*built, error) {
	in, err := read(files, flags)
	if err != nil {
		return nil, err
	}
	site, err := New(in)
	if err != nil {
		return nil, err
	}
	b := &built{site, map[string]string{}}
	var mutex sync.Mutex
	return b, site.Build(context.Background(), func(name string, data []byte) error {
		mutex.Lock()
		defer mutex.Unlock()
		if _, twice := b.files[name]; twice {
			return fmt.Errorf("%s is written twice", name)
		}
		b.files[name] = string(data)
		return nil
	})
}

func mustBuild(t *testing.T, files afero.Fs, flags config.Flags) *built {
	t.Helper()
	b, err := build(files, flags)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// ownSite is this repository's: the manual and the example project.
func ownSite(t *testing.T, baseURL string) *built {
	t.Helper()
	return mustBuild(t, afero.NewOsFs(), config.Flags{File: filepath.Join(testkit.Root(), config.FileName), BaseURL: baseURL})
}

func (b *built) fileSystem() http.FileSystem { return http.FS(siteFS(b.files)) }

type siteFS map[string]string

// Open makes a small file system for each request, since one of a whole history is slow to search.
func (s siteFS) Open(name string) (fs.File, error) {
	near := fstest.MapFS{}
	for _, file := range []string{name, path.Join(name, "index.html")} {
		if data, found := s[file]; found {
			near[file] = &fstest.MapFile{Data: []byte(data)}
		}
	}
	return near.Open(name)
}

func readFolder(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// attributes yields the values of one attribute. A quote in text is escaped, so only real ones match.
func attributes(page, name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, rest, found := strings.Cut(page, " "+name+`="`); found; _, rest, found = strings.Cut(rest, " "+name+`="`) {
			if value, _, _ := strings.Cut(rest, `"`); !yield(html.UnescapeString(value)) {
				return
			}
		}
	}
}

// brokenLinks follows every internal link and anchor of a site that lies under root, and finds ids that a page repeats.
func brokenLinks(files map[string]string, root string) (broken []string, followed int) {
	ids := map[string]map[string]bool{}
	for name, page := range files {
		if strings.HasSuffix(name, ".html") {
			ids[name] = map[string]bool{}
			for id := range attributes(page, "id") {
				if ids[name][id] {
					broken = append(broken, name+": two of #"+id)
				}
				ids[name][id] = true
			}
		}
	}
	sound := map[string]bool{}
	leadsSomewhere := func(from, href string) bool {
		link, err := url.Parse(href)
		if err != nil {
			return false
		}
		link = (&url.URL{Path: root + from}).ResolveReference(link)
		target, inside := strings.CutPrefix(link.Path, root)
		target = urls.Path(target).File()
		_, exists := files[target]
		return inside && exists && (link.Fragment == "" || ids[target][link.Fragment])
	}
	for name := range ids {
		for _, attribute := range []string{"href", "src", "action"} {
			for href := range attributes(files[name], attribute) {
				if strings.HasPrefix(href, "http") || strings.HasPrefix(href, "mailto:") {
					continue
				}
				if followed++; !sound[href] && (href == "" || !leadsSomewhere(name, href)) {
					broken = append(broken, name+": "+href)
				} else if strings.HasPrefix(href, "/") {
					sound[href] = true
				}
			}
		}
	}
	slices.Sort(broken)
	return broken, followed
}

func checkLinks(t *testing.T, files map[string]string, root string) {
	t.Helper()
	if broken, followed := brokenLinks(files, root); len(broken) > 0 || followed == 0 {
		t.Errorf("%d of %d links are broken:\n%s", len(broken), followed, strings.Join(broken[:min(len(broken), 20)], "\n"))
	}
}

// numbered joins what format gives for the numbers from count down to 1.
func numbered(format, separator string, count int) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, count-i)
	}
	return strings.Join(parts, separator)
}

func buildChangelog(t *testing.T, text string) *built {
	t.Helper()
	return mustBuild(t, testkit.Files(t, "-- CHANGELOG.md --\n"+text), config.Flags{})
}
