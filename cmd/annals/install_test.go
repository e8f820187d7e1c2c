//go:build slow

package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The script that testdata/install/go.sh writes passes on the version that a release is linked with.
func init() { version = os.Getenv("ANNALS_TEST_VERSION") }

// userTools are all that the scripts have on their PATH. Go is not among them.
var userTools = strings.Fields(`sh bash env node npm npx git curl tar gzip unzip sha256sum
	cut grep install ls mkdir mktemp rm sed seq sleep uname`)

// TestInstall makes the release 1.2.3 as the workflow does, serves it on loopback, and installs it in every way.
// ANNALS_PACK_BINARY names a binary, linked as 1.2.3, to pack instead of a script that runs this test's binary.
func TestInstall(t *testing.T) {
	t.Parallel()
	tools := t.TempDir()
	for _, name := range userTools {
		must(t, os.Symlink(lookPath(t, name), filepath.Join(tools, name)))
	}
	release := makeRelease(t)
	server := serveRelease(t, filepath.Join(release, "dist"))
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/install",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"action": runAction, "status": status, "commit": commitAll, "expand": expandFile,
		},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, npmSettings(server)...)
			env.Vars = append(env.Vars, "PATH="+tools, "HOME="+filepath.Join(env.WorkDir, "home"),
				"RELEASE="+release, "SERVER="+server, "ANNALS_RELEASES="+server+"/releases")
			return nil
		},
	})
}

func npmSettings(server string) []string {
	return []string{"npm_config_registry=" + server + "/npm/", "npm_config_audit=false", "npm_config_update_notifier=false"}
}

// makeRelease runs GoReleaser and npm/pack.mjs in a new repository that has only the files that they need.
func makeRelease(t *testing.T) (dir string) {
	dir, standIns := t.TempDir(), t.TempDir()
	root := checkout(t)
	must(t, os.Symlink(filepath.Join(root, "cmd/annals/testdata/install/go.sh"), filepath.Join(standIns, "go")))
	lookPath(t, "goreleaser")
	const steps = `
		cd "$CHECKOUT"
		tar -c .goreleaser.yaml LICENSE README.md action.yml install.sh npm cmd/annals/main.go | tar -x -C "$RELEASE"
		cd "$RELEASE"
		git init -q && git add . && git -c user.name=example -c user.email=a@example.com commit -q -m Release
		git tag v1.2.3
		git remote add origin https://github.com/annals/annals
		goreleaser check
		goreleaser release --clean --skip=publish,announce
		node npm/pack.mjs dist`
	shell := exec.CommandContext(t.Context(), "sh", "-ec", steps)
	shell.Env = []string{
		"PATH=" + standIns + ":" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "npm_config_offline=true", "npm_config_update_notifier=false",
		"CHECKOUT=" + root, "RELEASE=" + dir, "MACHINE=" + runtime.GOOS + "/" + runtime.GOARCH,
		"ANNALS=" + lookPath(t, "annals"), "ANNALS_PACK_BINARY=" + os.Getenv("ANNALS_PACK_BINARY"),
	}
	if out, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return dir
}

// serveRelease answers as GitHub's releases and as an npm registry do. Under /changed/, each archive is another file.
func serveRelease(t *testing.T, dist string) (serverURL string) {
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	serve := func(pattern string, content []byte) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) })
	}
	files := http.FileServer(http.Dir(dist))
	mux.Handle("/releases/download/v1.2.3/", http.StripPrefix("/releases/download/v1.2.3", files))
	mux.HandleFunc("/releases/latest/download/{name}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/releases/download/v1.2.3/"+r.PathValue("name"), http.StatusFound)
	})
	mux.Handle("/changed/download/v1.2.3/SHA256SUMS", http.StripPrefix("/changed/download/v1.2.3", files))
	serve("/changed/", []byte("something else"))

	platforms, _ := filepath.Glob(dist + "/npm/platforms/*.tgz")
	for _, tarball := range append(platforms, dist+"/npm/annals-1.2.3.tgz") {
		text, err := exec.CommandContext(t.Context(), "tar", "-xzOf", tarball, "package/package.json").Output()
		must(t, err)
		var manifest map[string]any
		must(t, json.Unmarshal(text, &manifest))
		manifest["dist"] = map[string]string{"tarball": server.URL + "/releases/download/v1.2.3" + strings.TrimPrefix(tarball, dist)}
		var listing bytes.Buffer
		must(t, json.NewEncoder(&listing).Encode(map[string]any{
			"name": manifest["name"], "dist-tags": map[string]string{"latest": "1.2.3"}, "versions": map[string]any{"1.2.3": manifest},
		}))
		serve("/npm/"+url.PathEscape(manifest["name"].(string)), listing.Bytes())
	}
	return server.URL
}

// lookPath fails the test if a tool is missing.
func lookPath(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	must(t, err)
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
