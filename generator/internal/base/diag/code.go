package diag

import (
	"fmt"
	"maps"
	"slices"
)

// Code is a type of finding. The package that reports it defines it.
type Code struct {
	Name     string
	Severity Severity
}

var defined = map[string]Code{}

// Define registers a code. Call it for a package-level variable.
func Define(name string, severity Severity) Code {
	defined[name] = Code{name, severity}
	return defined[name]
}

// Codes returns the names of all defined codes, sorted.
func Codes() []string { return slices.Sorted(maps.Keys(defined)) }

// At makes a diagnostic. A line of 0 means the whole file.
func (c Code) At(file string, line int, format string, args ...any) Diagnostic {
	return Diagnostic{Code: c.Name, Severity: c.Severity, File: file, Line: line, Message: fmt.Sprintf(format, args...)}
}
