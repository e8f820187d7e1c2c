package krel

import (
	"errors"
	"regexp"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

var (
	malformedYAML = diag.Define("yaml-malformed", diag.Error)

	// mapKey matches a key that only a map has, or "pr: 12" at the margin.
	mapKey      = regexp.MustCompile(`(?m)^\{? *["']?(?i:release[-_]?note|datafields|pr_body)["']? *:|^["']?pr["']? *: *["']?#?\d`)
	scheduleKey = regexp.MustCompile(`(?m)^(schedules|branches) *:`)
	releaseKey  = regexp.MustCompile(`[-{, ]release *:`)
)

// IsMap reports whether a text looks like a map, even an invalid one.
func IsMap(text []byte) bool { return mapKey.Match(text) }

// IsSchedule reports whether a text looks like a schedule.yaml or an eol.yaml, even an invalid one.
func IsSchedule(text []byte) bool { return scheduleKey.Match(text) && releaseKey.Match(text) }

// parseYAML returns the top nodes of the documents that are not empty.
func parseYAML(path string, text []byte) ([]*yaml.Node, error) {
	bodies, err := limits.ParseYAML(path, 1, text)
	if _, refused := errors.AsType[diag.Diagnostic](err); err != nil && !refused {
		return nil, yamlError(path, err)
	}
	return bodies, err
}

func yamlError(path string, err error) error {
	line, cause := limits.YAMLFault(err)
	return malformedYAML.At(path, line, "cannot read this YAML: %s", cause).
		WithFix("Indent with spaces, write lists as [a, b], and put quotes around text that holds a colon.")
}
