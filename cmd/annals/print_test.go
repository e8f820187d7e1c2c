package main

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator"
)

func TestHarmlessKeepsAllButControls(t *testing.T) {
	var got strings.Builder
	terminal := harmless(&got)
	for _, b := range []byte("- 日志\t\x1b[2J\u009b\u202e\n") { // a character may be split between two writes
		if _, err := terminal.Write([]byte{b}); err != nil {
			t.Fatal(err)
		}
	}
	if want := "- 日志\t\ufffd[2J\ufffd\ufffd\n"; got.String() != want {
		t.Errorf("got %q, want %q", got.String(), want)
	}
}

func TestWrongFlagIsPrintedAsText(t *testing.T) {
	var out strings.Builder
	status := run(t.Context(), []string{"build", "--\x1b[2J"}, &out, &out)
	if want := "annals: unknown flag: --\ufffd[2J\n"; status != wrongCall || !strings.HasPrefix(out.String(), want) {
		t.Errorf("got status %d and %q", status, out.String())
	}
}

func TestACloneIsNamedOnALineOfItsOwn(t *testing.T) {
	var out strings.Builder
	line := &progress{w: &out, terminal: true}
	line.show("Reading")
	for _, step := range []string{generator.CloneStarted, "1%", generator.CloneEnded} {
		line.cloning("u", step)
	}
	if want := "\rReading\r       \rFetching u\n\r1% (u)\r      \r"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
