package main

import (
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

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

// `mock-forge` starts a server on loopback and puts its URL in $API. It answers for example/NAME
// with the script's file NAME.answer, and wants the token example-token.
func mockForge(ts *testscript.TestScript, _ bool, _ []string) {
	answers := os.DirFS(ts.MkAbs("."))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer example-token" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		http.ServeFileFS(w, r, answers, path.Base(path.Dir(r.URL.Path))+".answer")
	}))
	ts.Defer(server.Close)
	ts.Setenv("API", server.URL)
}
