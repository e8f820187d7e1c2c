package generator

import "github.com/annals/annals/generator/internal/base/diag"

// Diagnostic is one finding: a code, a severity, a file and line, what is wrong and how to fix it.
type Diagnostic = diag.Diagnostic

// Diagnostics is several findings. As an error it stands for all of them.
type Diagnostics = diag.List

// The severities of a Diagnostic.
const (
	SeverityError   = diag.Error
	SeverityWarning = diag.Warning
	SeverityNote    = diag.Info
)

var strictFailure = diag.Define("strict", diag.Error)

// Printable returns text as it can safely stand on one line of a terminal.
func Printable(text string) string { return diag.Printable(text) }
