package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// `freeport` sets $PORT to a port of loopback that is free.
func freePort(ts *testscript.TestScript, _ bool, _ []string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ts.Check(err)
	ts.Setenv("PORT", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	ts.Check(listener.Close())
}

// fetch returns the status and the body of a path on $PORT, with $HOST as the Host if that is set.
func fetch(ts *testscript.TestScript, path string) (string, error) {
	request, err := http.NewRequest(http.MethodGet, "http://127.0.0.1:"+ts.Getenv("PORT")+path, nil)
	ts.Check(err)
	request.Host = ts.Getenv("HOST")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	return fmt.Sprintf("%d\n%s", response.StatusCode, body), err
}

// `[!] await PATH PATTERN` asks until the status and body match, or no longer do. They are then the standard output.
func await(ts *testscript.TestScript, negated bool, args []string) {
	pattern := regexp.MustCompile(args[1])
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		got, err := fetch(ts, args[0])
		if err == nil && pattern.MatchString(got) != negated {
			_, _ = io.WriteString(ts.Stdout(), got)
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("gave up on %s (%v):\n%s", args[0], err, got)
		}
	}
}

var previewScript = regexp.MustCompile(`<script src="/__annals/[^>]*></script>`)

// `previews DIR BASE` checks that the preview gives each file of a built site, but for those that only hosts read.
func previews(ts *testscript.TestScript, _ bool, args []string) {
	for name, want := range readTree(ts, os.DirFS(ts.MkAbs(args[0]))) {
		if strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") {
			continue
		}
		got, err := fetch(ts, args[1]+name)
		ts.Check(err)
		if got = previewScript.ReplaceAllString(got, ""); got != "200\n"+want {
			ts.Fatalf("%s is built as\n%s\nand previewed as\n%s", name, want, got)
		}
	}
}
