package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path"

	"github.com/rogpeppe/go-internal/testscript"
)

// `mock-forge` starts a server on loopback and puts its URL in $API. It answers for example/NAME
// with the script's file NAME.answer, and wants the token example-token.
func init() {
	scriptCommands["mock-forge"] = func(ts *testscript.TestScript, _ bool, _ []string) {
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
}
