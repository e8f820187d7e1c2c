package preview

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
)

var codeOdd = diag.Define("odd", diag.Warning)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, name, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(name), 0o755))
	check(t, os.WriteFile(name, []byte(text), 0o644))
}

func markdownFiles() []string {
	shallow, _ := filepath.Glob("*/*.md")
	deep, _ := filepath.Glob("docs/*/*/*.md")
	return append(append(shallow, deep...), "notes.md")
}

// loadToy makes a site whose one page holds all Markdown files. Words in them stand for faults.
func loadToy(context.Context) (*Site, error) {
	var text string
	for _, name := range markdownFiles() {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		text += string(data)
	}
	if strings.Contains(text, "malformed") {
		return nil, codeFailure.At("notes.md", 2, "it is <malformed>")
	}
	file := func(_ context.Context, name string) ([]byte, bool, error) {
		if strings.Contains(text, "unrenderable") {
			return nil, false, errors.New("a template failed")
		}
		return []byte("<body>" + name + ": " + text + "</body>"), name == "index.html" || name == "a b/index.html" || name == "404.html", nil
	}
	warnings := func() (list diag.List) {
		for range strings.Count(text, "odd") {
			list = append(list, codeOdd.At("notes.md", 1, "it is odd"))
		}
		return list
	}
	return &Site{Base: "/sub/", File: file, Diagnostics: warnings}, nil
}

// start serves the toy site from a new working folder, and returns its origin.
func start(t *testing.T) string {
	t.Helper()
	t.Chdir(t.TempDir())
	save(t, "notes.md", "one")
	listener, err := Listen(t.Context(), "127.0.0.1", 0, false)
	check(t, err)
	ready, ended := make(chan string, 1), make(chan error)
	go func() {
		ended <- Serve(t.Context(), listener, Project{
			Files: afero.NewOsFs(),
			Inputs: func() []string {
				found, _ := filepath.Glob("pkg*/*.md")
				return append(found, "notes.md", "docs")
			},
			Load:   loadToy,
			Ready:  func(url string) { ready <- url },
			Report: func(diag.List) {},
		})
	}()
	t.Cleanup(func() { check(t, <-ended) })
	return strings.TrimSuffix(<-ready, "/sub/")
}

// get returns the status, the target of a redirect, and the body up to the preview's script.
func get(t *testing.T, url, host string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	check(t, err)
	request.Host = host
	response, err := http.DefaultTransport.RoundTrip(request)
	check(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	if to := response.Header.Get("Location"); to != "" {
		body = []byte(to)
	}
	text, _, _ := strings.Cut(strings.TrimPrefix(string(body), "<body>"), "<script")
	return fmt.Sprint(response.StatusCode, " ", text)
}

func await(t *testing.T, origin, want string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		got := get(t, origin+"/sub/", "")
		if got == "200 index.html: "+want {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("the page is %q, want %q", got, want)
		}
	}
}

func TestPaths(t *testing.T) {
	origin := start(t)
	const missing = "404 404.html: one"
	for path, want := range map[string]string{
		"/": "302 /sub/", "/sub": "302 /sub/", "/sub/": "200 index.html: one", "/sub/index.html": "200 index.html: one",
		"/sub/a%20b?q=1": "302 /sub/a%20b/?q=1", "/sub/a%20b/": "200 a b/index.html: one",
		"/index.html": missing, "/sub/notes.md": missing, "/sub/../notes.md": missing, "/sub/a%20b/%2e%2e/": missing, "/sub//": missing,
	} {
		if got := get(t, origin+path, ""); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	if got := get(t, origin+scriptPath, ""); !strings.HasPrefix(got, "200 ") || !strings.Contains(got, "dialog::backdrop") {
		t.Errorf("the script is %q", got)
	}
}

func TestForeignHostsAreRefused(t *testing.T) {
	origin := start(t)
	for host, want := range map[string]string{
		"localhost:1313": "200", "LOCALHOST": "200", "[::1]:80": "200", "notes.localhost": "200",
		"example.com": "403", "localhost.example.com:1313": "403", "127.0.0.1.example.com": "403",
	} {
		if got := get(t, origin+"/sub/", host); got[:3] != want {
			t.Errorf("%s: got %q, want %s", host, got, want)
		}
	}
}

func TestEveryWayOfSavingIsSeen(t *testing.T) {
	origin := start(t)
	save(t, "notes.md", "written")
	await(t, origin, "written")
	for _, text := range []string{"renamed", "renamed again"} {
		save(t, "notes.md.tmp", text)
		check(t, os.Rename("notes.md.tmp", "notes.md"))
		await(t, origin, text)
	}
	check(t, os.Rename("notes.md", "notes.md~"))
	save(t, "notes.md", ".")
	await(t, origin, ".")

	for range 2 {
		for _, text := range []string{"new", "edited"} {
			save(t, "docs/a/b/page.md", text)
			await(t, origin, text+".")
		}
		check(t, os.RemoveAll("docs"))
		await(t, origin, ".")
	}
	for _, text := range []string{"found", "edited"} {
		save(t, "pkg1/notes.md", text)
		await(t, origin, text+".")
	}
	if runtime.GOOS != "windows" {
		target := filepath.Join(t.TempDir(), "target")
		save(t, target, "!")
		check(t, os.Remove("notes.md"))
		check(t, os.Symlink(target, "notes.md"))
		await(t, origin, "edited!")
		save(t, target, "?")
		await(t, origin, "edited?")
	}
}

type status struct {
	Version          string
	Errors, Warnings findings
}

// subscribe returns a function that reads events up to the first that is wanted.
func subscribe(t *testing.T, origin string) func(wanted func(status) bool) status {
	t.Helper()
	response, err := (&http.Client{Timeout: time.Minute}).Get(origin + eventsPath)
	check(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func(wanted func(status) bool) status {
		t.Helper()
		for lines.Scan() {
			var got status
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok && json.Unmarshal([]byte(data), &got) == nil && wanted(got) {
				return got
			}
		}
		t.Fatal("the events ended: ", lines.Err())
		return status{}
	}
}

func TestErrorsStandOverTheLastGoodSite(t *testing.T) {
	origin := start(t)
	next := subscribe(t, origin)
	await(t, origin, "one")
	good := next(func(status) bool { return true })

	save(t, "notes.md", "a\r\nmalformed\r\nc\r\nd\r\ne")
	broken := next(func(s status) bool { return s.Errors.Count > 0 })
	want := finding{codeFailure.At("notes.md", 2, "it is <malformed>"), []line{{1, "a"}, {2, "malformed"}, {3, "c"}, {4, "d"}}}
	if diff := cmp.Diff([]finding{want}, broken.Errors.First); diff != "" || broken.Version != good.Version {
		t.Errorf("version %s after %s\n%s", broken.Version, good.Version, diff)
	}
	await(t, origin, "one")

	save(t, "notes.md", "unrenderable")
	next(func(s status) bool { return s.Version != good.Version })
	await(t, origin, "one")
	next(func(s status) bool { return s.Errors.Count == 1 && s.Errors.First[0].Message == "a template failed" })

	save(t, "notes.md", strings.Repeat("odd", maxFindings+1))
	fixed := next(func(s status) bool { return s.Warnings.Count > 0 })
	if fixed.Errors.Count != 0 || fixed.Warnings.Count != maxFindings+1 || len(fixed.Warnings.First) != maxFindings {
		t.Errorf("got %+v", fixed)
	}
}

func TestATakenPort(t *testing.T) {
	taken, err := Listen(t.Context(), "127.0.0.1", 0, false)
	check(t, err)
	defer func() { _ = taken.Close() }()
	port := taken.Addr().(*net.TCPAddr).Port
	if _, err := Listen(t.Context(), "127.0.0.1", port, false); err == nil || !strings.Contains(err.Error(), "cannot listen on "+taken.Addr().String()) {
		t.Errorf("got %v", err)
	}
	moved, err := Listen(t.Context(), "127.0.0.1", port, true)
	check(t, err)
	defer func() { _ = moved.Close() }()
	if got := moved.Addr().(*net.TCPAddr).Port; got <= port {
		t.Errorf("moved from %d to %d", port, got)
	}
}

func TestAFailedPageIsFixedOnlyWhenItBuilds(t *testing.T) {
	siteThat := func(failure error) *Site {
		return &Site{
			File:        func(context.Context, string) ([]byte, bool, error) { return nil, true, failure },
			Diagnostics: func() diag.List { return nil },
		}
	}
	first := siteThat(errors.New("first"))
	s, reported := newState(first), make(chan string)
	s.rendered(first, "a/index.html", diagnosticsOf(errors.New("first")))
	go func() {
		_ = s.report(t.Context(), func(found diag.List) { reported <- found.Error() })
	}()
	for _, step := range []struct {
		next *Site
		want string
	}{
		{siteThat(errors.New("second")), "annals: error: first [preview-failure]"},
		{siteThat(nil), "annals: error: second [preview-failure]"},
		{siteThat(nil), ""},
	} {
		if got := <-reported; got != step.want {
			t.Fatalf("reported %q, want %q", got, step.want)
		}
		s.replace(step.next, nil)
	}
}

func TestRendersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var begun atomic.Int32
		finish := make(chan struct{})
		renders := make(turns, 3)
		load := func(context.Context) (*Site, error) {
			return &Site{File: func(context.Context, string) ([]byte, bool, error) {
				begun.Add(1)
				<-finish
				return nil, true, nil
			}}, nil
		}
		for range 20 {
			site, err := renders.load(t.Context(), load)
			check(t, err)
			go func() { _, _, _ = site.File(t.Context(), "index.html") }()
		}
		synctest.Wait()
		atOnce := begun.Load()
		close(finish)
		if synctest.Wait(); atOnce != 3 || begun.Load() != 20 {
			t.Errorf("%d renders ran at once and %d in all, want 3 and 20", atOnce, begun.Load())
		}
	})
}

func TestASaveIsSeenWhereTheSystemRefusesToWatch(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "docs/lid.md", "one")
	w, err := newWatcher(func() []string { return []string{"docs"} })
	check(t, err)
	w.close() // so that it refuses every folder
	w.system.Events, w.system.Errors = nil, nil
	w.watchInputs()
	save(t, "docs/lid.md", "another")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, err = w.wait(ctx, func() {})
	check(t, err)
}

func TestOnlyAnotherSetOfInputsIsAChange(t *testing.T) {
	folder := t.TempDir()
	a, b, c := filepath.Join(folder, "a.md"), filepath.Join(folder, "b.md"), filepath.Join(folder, "c.md")
	inputs := []string{a, b}
	w, err := newWatcher(func() []string { return inputs })
	if err != nil {
		t.Fatal(err)
	}
	defer w.close()
	if inputs = []string{b, a, b}; w.inputsChanged() {
		t.Error("the same inputs, repeated and in another order, count as a change")
	}
	if inputs = []string{a, b, c}; !w.inputsChanged() {
		t.Error("a new input does not count as a change")
	}
}
