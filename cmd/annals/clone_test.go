package main

import (
	"io/fs"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() {
	scriptCommands["commit"] = commitAll
	scriptCommands["git-server"] = gitServer
	scriptCommands["age-clones"] = ageClones
	scriptCommands["expand"] = expandFile
	scriptCommands["nowhere"] = nowhere
}

// `commit DIR [TAG...]` commits all of a folder, which it makes a repository if it is none. It also gives the script
// a cache of its own.
func commitAll(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv("ANNALS_CACHE_DIR", filepath.Join(ts.Getenv("WORK"), "cache"))
	git := func(more ...string) {
		identity := []string{"-C", args[0], "-c", "user.name=Ada", "-c", "user.email=ada@example.com"}
		ts.Check(ts.Exec("git", append(identity, more...)...))
	}
	git("-c", "init.defaultBranch=main", "init", "--quiet")
	git("add", "--all")
	git("commit", "--quiet", "--allow-empty", "--message=fix: release "+strings.Join(args[1:], " "))
	for _, tag := range args[1:] {
		git("tag", tag)
	}
}

// `expand FROM TO` copies a file, with the script's variables filled in.
func expandFile(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}

// `age-clones` makes every clone three days old.
func ageClones(ts *testscript.TestScript, _ bool, _ []string) {
	stamps, err := filepath.Glob(ts.MkAbs(ts.Getenv("ANNALS_CACHE_DIR") + "/clones/*/*/.git/annals-fetched"))
	ts.Check(err)
	then := time.Now().Add(-73 * time.Hour)
	for _, stamp := range stamps {
		ts.Check(os.Chtimes(stamp, then, then))
	}
}

// `git-server` serves the script's repositories at $HOST, to the user ada with the password s3cret. It adds a line to
// the file downloads for each, and holds back the first one after the file stall is made, until the script ends.
func gitServer(ts *testscript.TestScript, _ bool, _ []string) {
	git, err := exec.LookPath("git")
	ts.Check(err)
	work, done := ts.Getenv("WORK"), make(chan struct{})
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + work, "GIT_HTTP_EXPORT_ALL=1"}}
	var mutex sync.Mutex
	var log []byte
	var stalled atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "ada" || password != "s3cret" {
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			http.Error(w, "who is "+password+"?", http.StatusUnauthorized)
			return
		}
		if _, err := os.Stat(filepath.Join(work, "stall")); err == nil && stalled.CompareAndSwap(false, true) {
			_ = os.WriteFile(filepath.Join(work, "stalled"), nil, 0o600)
			<-done
			return
		}
		if strings.HasSuffix(r.URL.Path, "/info/refs") {
			mutex.Lock()
			log = append(log, r.URL.Path+"\n"...)
			_ = os.WriteFile(filepath.Join(work, "downloads"), log, 0o600)
			mutex.Unlock()
		}
		backend.ServeHTTP(w, r)
	}))
	ts.Defer(func() {
		close(done)
		server.Close()
	})
	ts.Setenv("HOST", server.Listener.Addr().String())
}

// `nowhere TEXT DIR...` fails if the name or the content of any file has the text.
func nowhere(ts *testscript.TestScript, _ bool, args []string) {
	for _, dir := range args[1:] {
		ts.Check(filepath.WalkDir(ts.MkAbs(dir), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.Contains(path+ts.ReadFile(path), args[0]) {
				ts.Fatalf("%s has %q", path, args[0])
			}
			return err
		}))
	}
}
