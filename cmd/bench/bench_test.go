package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/annals/annals/generator/notes"
)

var releases = []*notes.Release{{
	Version: "1.2.0", Previous: "1.1.0",
	Notes: []*notes.Note{{
		Text: "Tide tables load faster when several harbours share one gauge.", Section: []string{"Feature"},
		PRs: []int{40}, Authors: []string{"example-ada"}, SIGs: []string{"tide-tables"}, Source: notes.Position{File: "CHANGELOG-1.2.md"},
	}},
	Dependencies: []notes.Dependency{{Name: "example.com/moon", From: "v1.0.0", To: "v1.1.0"}},
}}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnEraHasNewVersionsPRsAndWords(t *testing.T) {
	dir := t.TempDir()
	check(t, newMaker(releases).repeated(2)(dir))
	got, err := os.ReadFile(filepath.Join(dir, "CHANGELOG-3.2.md"))
	check(t, err)
	want := `
# v3.2.0

## Changelog since v3.1.0

## Feature

- TEXT ([#80](https://github.com/example/generated/pull/80), [@example-ada](https://github.com/example-ada)) [SIG tide tables]

## Dependencies

### Changed
- example.com/moon: v1.0.0 → v1.1.0
`
	varied := newMaker(releases).text(releases[0].Notes[0].Text, 1)
	if diff := cmp.Diff(strings.Replace(want, "TEXT", varied, 1), string(got)); diff != "" || varied == releases[0].Notes[0].Text {
		t.Errorf("the text is %q\n%s", varied, diff)
	}
}

func TestAnEditReplacesTheOneBefore(t *testing.T) {
	dir := t.TempDir()
	check(t, newMaker(releases).repeated(1)(dir))
	e, err := findEdit(dir, releases)
	check(t, err)
	var text []byte
	for number := range 3 {
		text, _, err = e.prepare(number)
		check(t, err)
		check(t, os.WriteFile(e.file, text, 0o644))
	}
	if !strings.Contains(string(text), "- Tide tables load edit2mark faster when") || e.page != "releases/1.2.0/" {
		t.Errorf("/%s would show:\n%s", e.page, text)
	}
}

func TestTable(t *testing.T) {
	taken := samples{{seconds: 9, memory: 1e6}, {seconds: 1, memory: 4e6}, {seconds: 2, memory: 3e6}, {seconds: 4, memory: 2e6}}.median()
	var got strings.Builder
	printTable(&got, []row{{"time", seconds, taken.seconds, 15, 0.2}, {"save", seconds, 0.3, 15, 0.015}, {"memory", megabytes, taken.memory, 0, 1}})
	want := `| measure | annals | against | ratio | target        |
| ---     | ---    | ---     | ---   | ---           |
| time    | 3.00 s | 15.00 s | 0.200 | 0.2: met      |
| save    | 300 ms | 15.00 s | 0.020 | 0.015: missed |
| memory  | 2.5 MB |         |       |               |
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}
