package gittest

import (
	"strings"
	"testing"

	"github.com/spf13/afero"
)

// Transcript builds the repository of a case, and returns each line of its file "calls" followed by what answer writes.
func Transcript(t *testing.T, files afero.Fs, answer func(built *Repository, call string, out *strings.Builder)) string {
	t.Helper()
	calls, err := afero.ReadFile(files, "calls")
	if err != nil {
		t.Fatal(err)
	}
	built := Build(t, files)
	var out strings.Builder
	for call := range strings.Lines(string(calls)) {
		out.WriteString("> " + call)
		answer(built, call, &out)
	}
	return built.WithNames(out.String())
}
