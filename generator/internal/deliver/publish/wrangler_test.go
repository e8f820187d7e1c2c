//go:build slow

package publish

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/annals/annals/generator/internal/testkit"
)

func TestWranglerTakesEveryRule(t *testing.T) {
	if _, err := os.Stat(filepath.Join(testkit.Root(), "node_modules/wrangler")); err != nil {
		testkit.Missing(t, "no wrangler: run npm ci")
	}
	dir := t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, "assets"), 0o755))
	hosts := NewHosts(func(name string, data []byte) error { return os.WriteFile(filepath.Join(dir, name), data, 0o644) })
	hosts.For = Cloudflare
	check(t, hosts.Write("assets/site.0123abcd.css", []byte("p {}")))
	check(t, hosts.Write(redirectsName, []byte("/old /docs/ 301\n")))
	check(t, hosts.Write(headersName, []byte("/*\n  X-Frame-Options: DENY\n")))
	_, err := hosts.Finish(catalogOf("/", "1.10.0=0.9.0", "1.9.0", "cli@2.0.0"))
	check(t, err)

	node := exec.CommandContext(t.Context(), "node", "testdata/wrangler.cjs", dir,
		"/old", "/releases/latest/", "/releases/latest", "/releases/latest/index.json", "/releases/0.9.0/",
		"/releases/v1.9.0/", "/cli/releases/latest/", "/cli/series/v2.0/", "/assets/site.0123abcd.css")
	node.Env = append(os.Environ(), "WRANGLER_SEND_METRICS=false", "WRANGLER_SEND_ERROR_REPORTS=false",
		"WRANGLER_HIDE_BANNER=true", "XDG_CONFIG_HOME="+t.TempDir()) // the banner is what checks for updates
	got, err := node.CombinedOutput()
	const want = `Parsed 13 valid redirect rules.
Parsed 4 valid header rules.
/old 301 /docs/
/releases/latest/ 302 /releases/1.10.0/
/releases/latest 302 /releases/1.10.0/
/releases/latest/index.json 302 /releases/1.10.0/index.json
/releases/0.9.0/ 301 /releases/1.10.0/
/releases/v1.9.0/ 301 /releases/1.9.0/
/cli/releases/latest/ 302 /cli/releases/2.0.0/
/cli/series/v2.0/ 301 /cli/series/2.0/
/assets/site.0123abcd.css 200 DENY; public, max-age=31536000, immutable
`
	if diff := cmp.Diff(want, string(got)); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}
