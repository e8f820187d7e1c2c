package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/testkit"
)

// A case's "flags" file holds a Flags as JSON on each line. Its want shows the fields that differ from the defaults.
func TestCases(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		return testkit.Calls(t, files, "{}", func(flags Flags) string { return describe(Load(files, flags)) })
	})
}

func describe(cfg *Config, err error) (text string) {
	if err != nil {
		return err.Error() + "\n"
	}
	for field, value := range reflect.ValueOf(*cfg).Fields() {
		if !reflect.DeepEqual(value.Interface(), reflect.ValueOf(*Default()).FieldByIndex(field.Index).Interface()) {
			text += filepath.ToSlash(fmt.Sprintf("%s: %+v\n", field.Name, value))
		}
	}
	return text
}

func TestBaseURL(t *testing.T) {
	for text, want := range map[string]string{
		"https://example.com": "https://example.com/", "http://localhost:8080/a//b": "http://localhost:8080/a/b/",
		"/": "/", "/notes": "/notes/", "notes": "/notes/", "v1.2/notes": "/v1.2/notes/", "/my notes/": "/my%20notes/",
		"example.com/notes": "", "//example.com": "", "ftp://example.com": "", "https://": "", "/a/../b": "",
		"https://example.com/?a": "", "https://ada:secret@example.com": "", "javascript:alert(1)": "", "localhost:1313": "",
	} {
		if got, ok := baseURL(text); got != want || ok != (want != "") {
			t.Errorf("baseURL(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func TestWebURL(t *testing.T) {
	const widget = "https://github.com/example/widget"
	for text, want := range map[string]string{
		"example/widget": widget, "github.com/example/widget/": widget, "git@github.com:example/widget.git": widget,
		"https://ada:secret@GitHub.com/example/widget.git": widget, "https://secret@github.com/example/widget?token=secret": widget,
		"ssh://git@ssh.github.com:443/example/widget.git": widget, "git+https://github.com/example/widget.git": widget,
		"git://github.com/example/widget": widget, "http://git.example.com:3000/a/b/c": "http://git.example.com:3000/a/b/c",
		"/srv/git/widget.git": "", "../widget": "", "file:///srv/widget": "", `C:\git\widget`: "", "work:example/widget": "",
		"https://example.com": "", "javascript:alert(1)": "", "https://ada:se/cret@example.com/a/b": "https://example.com/a/b", "https://ada:12/34@example.com/a/b": "",
	} {
		if got, ok := WebURL(text); got != want || ok != (want != "") {
			t.Errorf("WebURL(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("title = 'a'\nsources = ['*.md']\n[dates]\n1.2.3 = 2024-01-02T23:00:00-08:00\n[[product]]\nname = 1\n")
	f.Add("\ufefftheme = {accent = '#123', x = [[1], {a.b = 2}]}\r\n[changes]\njoin = [[1, 2], 3]")
	f.Fuzz(func(t *testing.T, text string) {
		files := testkit.Files(t, "-- CHANGELOG.md --\n")
		if err := afero.WriteFile(files, FileName, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		cfg, err := Load(files, Flags{})
		if _, isList := errors.AsType[diag.List](err); !isList && (err != nil || !strings.HasSuffix(cfg.BaseURL, "/")) {
			t.Errorf("got %+v, %v", cfg, err)
		}
	})
}

func TestManualListsEveryKey(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testkit.Root(), "content", "docs", "configuration.md"))
	if err != nil {
		t.Fatal(err)
	}
	for tables := []reflect.Type{reflect.TypeFor[Config]()}; len(tables) > 0; tables = tables[1:] {
		for key, field := range fieldsOf(tables[0]) {
			if !regexp.MustCompile("`\\[*" + key + "\\]*`").Match(page) {
				t.Errorf("the manual lacks %s of %s", key, tables[0].Name())
			}
			if field.Type.Kind() == reflect.Slice {
				field.Type = field.Type.Elem()
			}
			if field.Type.Kind() == reflect.Struct {
				tables = append(tables, field.Type)
			}
		}
	}
}
