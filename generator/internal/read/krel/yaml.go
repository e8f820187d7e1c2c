package krel

import (
	"errors"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

var (
	malformedYAML = diag.Define("yaml-malformed", diag.Error)

	// mapKey matches a key that only a map has, or "pr: 12" at the margin.
	mapKey      = regexp.MustCompile(`(?m)^\{? *["']?(?i:release[-_]?note|datafields|pr_body)["']? *:|^["']?pr["']? *: *["']?#?\d`)
	scheduleKey = regexp.MustCompile(`(?m)^(schedules|branches) *:`)
	releaseKey  = regexp.MustCompile(`[-{, ]release *:`)
	// goTypes matches the part of the library's message that names a type of annals.
	goTypes = regexp.MustCompile(`cannot unmarshal (\S+) into Go .*`)
)

// IsMap reports whether a text is meant as a map, sound or not.
func IsMap(text []byte) bool { return mapKey.Match(text) }

// IsSchedule reports whether a text is meant as a schedule.yaml or an eol.yaml, sound or not.
func IsSchedule(text []byte) bool { return scheduleKey.Match(text) && releaseKey.Match(text) }

// parseYAML returns the bodies of the documents that are not empty.
func parseYAML(path string, text []byte) ([]ast.Node, error) {
	bodies, err := limits.YAML(path, 1, text)
	if _, refused := errors.AsType[diag.Diagnostic](err); err != nil && !refused {
		return nil, yamlError(path, err)
	}
	return bodies, err
}

func decodeYAML(path string, node ast.Node, target any) error {
	switch err := limits.DecodeYAML(node, target); {
	case errors.Is(err, limits.ErrYAMLTag):
		return malformedYAML.At(path, lineOf(node), "this document has a value that cannot be read").
			WithFix("Remove its tags, which start with !.")
	case err != nil:
		return yamlError(path, err)
	}
	return nil
}

func lineOf(node ast.Node) int { return node.GetToken().Position.Line }

func yamlError(path string, err error) error {
	line, cause := limits.YAMLFault(err)
	cause, _, _ = strings.Cut(goTypes.ReplaceAllString(cause, "a value of the type $1 cannot stand here"), "\n")
	return malformedYAML.At(path, line, "cannot read this YAML: %s", cause).
		WithFix("Indent with spaces, write lists as [a, b], and put quotes around text that holds a colon.")
}
