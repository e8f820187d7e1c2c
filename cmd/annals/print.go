package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/annals/annals/generator"
)

const diagnosticsShown = 10

// printFirstDiagnostics shows the first few warnings and notes, and counts the rest.
func printFirstDiagnostics(w io.Writer, found generator.Diagnostics) {
	for _, list := range []generator.Diagnostics{found.Only(generator.SeverityNote), found.Only(generator.SeverityWarning)} {
		shown := list[:min(len(list), diagnosticsShown)]
		for _, diagnostic := range shown {
			fmt.Fprintln(w, diagnostic.Error())
		}
		if len(list) > len(shown) {
			fmt.Fprintf(w, "… %s in all; 'annals check' lists them.\n", counted(len(list), string(list[0].Severity)))
		}
	}
}

func printAll(w io.Writer, found generator.Diagnostics) {
	if len(found) > 0 {
		fmt.Fprintln(w, found.Error())
	}
}

// printBriefDiagnostics gives one line to all that is about the text of the notes, which one who asks about an upgrade
// cannot fix. What is about a whole file or the configuration may change the answer, and is shown.
func printBriefDiagnostics(w io.Writer, found generator.Diagnostics) {
	isAboutText := func(d generator.Diagnostic) bool { return d.Line > 0 && filepath.Ext(d.File) != ".toml" }
	others := slices.DeleteFunc(slices.Clone(found), isAboutText)
	printFirstDiagnostics(w, others)
	if count := len(found.Only(generator.SeverityWarning)) - len(others.Only(generator.SeverityWarning)); count > 0 {
		fmt.Fprintf(w, "annals: the text of the notes has %s; 'annals check' lists them.\n", counted(count, "warning"))
	}
}

// harmless keeps the control characters of notes from a terminal. A file or a pipe gets them as they are.
func harmless(terminal io.Writer) io.Writer {
	return transform.NewWriter(terminal, runes.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return []rune(generator.Printable(string(r)))[0]
	}))
}

// counted gives "1 note" or "18,258 notes".
func counted(n int, noun string) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if n != 1 {
		noun += "s"
	}
	return digits + " " + noun
}
