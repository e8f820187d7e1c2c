package browsertest

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/deliver/publish"
)

// Serve publishes a site on loopback under root, such as "/" or "/notes/", as a host would: with the site's
// Content-Security-Policy, and nothing outside root. It returns the URL of the home page.
func Serve(t testing.TB, root string, site http.FileSystem) string {
	t.Helper()
	files := http.StripPrefix(strings.TrimSuffix(root, "/"), http.FileServer(site))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", publish.ContentSecurityPolicy)
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + root
}

// GzippedSize is how many bytes a host would send for a file.
func GzippedSize[Data string | []byte](data Data) int {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(data)) // a buffer does not fail
	_ = w.Close()
	return packed.Len()
}
