//go:build slow

package search

import (
	"bytes"
	"encoding/json"
	"maps"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/pelletier/go-toml/v2"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

// The browser's tests run the theme's TypeScript on bare pages, which spares them building a site.
const (
	homePage = `<!doctype html><meta charset="utf-8"><title>Home</title><script defer data-offline src="assets/main.js"></script>
		<form class="search" action="search/index.html"><input type="search" name="q" id="search-input"></form>`
	searchPage = `<!doctype html><meta charset="utf-8"><title>Search</title><script defer data-offline src="../assets/main.js"></script>
		<form class="search" id="search-page"><input type="search" name="q"></form><div id="search-results"></div>`
)

var themeFolder = filepath.Join(testkit.Root(), "themes", "default")

// bundle compiles a script with the theme's English strings that search uses.
func bundle(t *testing.T, entry string) []byte {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(themeFolder, "i18n", "en", "*.toml"))
	words := map[string]any{}
	for _, name := range paths {
		file, err := os.ReadFile(name)
		if err != nil || toml.Unmarshal(bytes.ReplaceAll(file, []byte("annals_"), nil), &words) != nil {
			t.Fatal("cannot read", name, err)
		}
	}
	maps.DeleteFunc(words, func(key string, _ any) bool {
		onlyInTemplates := slices.Contains([]string{"search_in", "search_notes", "search_needs_script", "search_tips"}, key)
		return onlyInTemplates || !strings.HasPrefix(key, "search_") && !strings.HasPrefix(key, "kind_")
	})
	module := toJSON(t, words)
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Target: api.ES2022,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Plugins: []api.Plugin{{Name: "strings", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: "^annals:strings$"}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
				return api.OnResolveResult{Path: "strings", Namespace: "annals"}, nil
			})
			build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "annals"}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
				return api.OnLoadResult{Contents: &module, Loader: api.LoaderJSON}, nil
			})
		}}},
	})
	if len(result.Errors) > 0 {
		t.Fatal(result.Errors)
	}
	return result.OutputFiles[0].Contents
}

func siteFiles(t *testing.T, in Input) map[urls.Path][]byte {
	t.Helper()
	files := Build(in)
	maps.Copy(files, map[urls.Path][]byte{
		"index.html": []byte(homePage), "search/index.html": []byte(searchPage), "assets/main.js": bundle(t, "testdata/probe.ts"),
	})
	return files
}

// host serves files under a sub-path, and lets browsers cache them. Any other page is empty.
type host struct {
	url   string
	mutex sync.Mutex
	files map[urls.Path][]byte
	// downloaded counts the index's bytes, gzipped.
	downloaded int
	// held is locked while the index is not to be sent.
	held sync.RWMutex
}

func serve(t *testing.T, files map[urls.Path][]byte) *host {
	t.Helper()
	h := &host{files: files}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	h.url = server.URL + "/notes/"
	return h
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.Contains(r.URL.Path, string(urls.SearchData)) {
		h.held.RLock()
		defer h.held.RUnlock()
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	name := strings.TrimPrefix(r.URL.Path, "/notes/")
	data, found := h.files[urls.Path(name)]
	if strings.HasPrefix(name, string(urls.SearchData)) {
		if !found {
			http.NotFound(w, r)
			return
		}
		h.downloaded += browsertest.GzippedSize(data)
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	w.Header().Set("Cache-Control", "max-age=3600")
	_, _ = w.Write(data)
}

// holdIndex delays the index's files until release is called.
func (h *host) holdIndex(t *testing.T) (release func()) {
	h.held.Lock()
	release = sync.OnceFunc(h.held.Unlock)
	t.Cleanup(release)
	return release
}

func (h *host) deploy(files map[urls.Path][]byte) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.files = files
}

func (h *host) sent() int {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.downloaded
}

func toJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func open(t *testing.T, url string) *browsertest.Tab {
	t.Helper()
	tab := browsertest.Open(t)
	tab.Go(url)
	return tab
}
