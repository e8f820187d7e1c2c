package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/annals/annals/generator"
)

var (
	annotationText     = strings.NewReplacer("%", "%25")
	annotationProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// annotation is the workflow command by which GitHub Actions shows a finding beside its line.
func annotation(d generator.Diagnostic) string {
	line := "::" + string(d.Severity) + " "
	if d.Severity == generator.SeverityNote {
		line = "::notice "
	}
	if d.File != "" {
		line += "file=" + annotationProperty.Replace(generator.Printable(filepath.ToSlash(fromRoot(d.File)))) + ","
	}
	if d.Line > 0 {
		line += fmt.Sprintf("line=%d,", d.Line)
	}
	line += "title=" + d.Code + "::" + annotationText.Replace(generator.Printable(d.Message))
	if d.Fix != "" {
		line += "%0A" + annotationText.Replace(generator.Printable(d.Fix))
	}
	return line
}

// fromRoot returns a path as it reads from the root of the repository, which is how GitHub looks for it.
// A path that lies in none stays as it is.
func fromRoot(path string) string {
	full, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	working, _ := os.Getwd()
	// Without git, a runner unpacks the repository into its workspace.
	for _, root := range []string{checkoutOf(working), checkoutOf(filepath.Dir(full)), os.Getenv("GITHUB_WORKSPACE")} {
		if below, err := filepath.Rel(root, full); root != "" && err == nil && filepath.IsLocal(below) {
			return below
		}
	}
	return path
}

// checkoutOf returns the root of the git checkout that a folder lies in, or "".
func checkoutOf(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return ""
}
