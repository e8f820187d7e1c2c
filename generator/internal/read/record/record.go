// Package record reads what is recorded of a project outside its notes: stages in Kubernetes'
// versioned_feature_list.yaml and Pluto's versions.yaml, advisories from OSV, and dates from endoflife.date.
package record

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	malformed = diag.Define("record-malformed", diag.Error)
	unusable  = diag.Define("record-entry", diag.Error)
)

// Set is the records of one file, by the component that they are about. A file about one project has only the key "".
type Set map[string][]notes.Record

// File is a source: Path is for diagnostics, and Name for positions.
type File struct {
	Path, Name string
	Text       []byte
}

var stages = []string{"alpha", "beta", "ga", "deprecated", "removed"}

// Fault says what is wrong with a record, or is empty.
func Fault(r notes.Record) string {
	_, isVersion := version.Parse(r.Version)
	switch {
	case r.Sort != "gate" && r.Sort != "api":
		return "is of no known type"
	case r.Name == "":
		return "has no name"
	case !slices.Contains(stages, r.Stage):
		return "has the unknown stage “" + r.Stage + "”"
	case !isVersion:
		return "has “" + r.Version + "”, which is not a version"
	}
	return ""
}

// reading gathers the records of a file, and what is wrong with the others.
type reading struct {
	File
	set      Set
	problems diag.List
}

func (r *reading) add(component string, record notes.Record, at yaml.Node) {
	record.Version = strings.TrimPrefix(record.Version, "v")
	record.Source = notes.Position{File: r.Name, Line: at.Line}
	if fault := Fault(record); fault != "" {
		problem := unusable.At(r.Path, record.Source.Line, "this entry %s", fault)
		r.problems = append(r.problems, problem.WithFix("Correct it, or remove it."))
	} else {
		r.set[component] = append(r.set[component], record)
	}
}

// decode calls take with each document of a file as a T.
func decode[T any](f File, take func(*reading, T)) (Set, diag.List, error) {
	r := &reading{File: f, set: Set{}}
	bodies, err := limits.ParseYAML(f.Path, 1, f.Text)
	if err != nil {
		return nil, nil, f.failure(err)
	}
	for _, body := range bodies {
		var document T
		if err := body.Decode(&document); err != nil {
			return nil, nil, f.failure(err)
		}
		take(r, document)
	}
	return r.set, r.problems, nil
}

func (f File) failure(err error) error {
	if _, refused := errors.AsType[diag.Diagnostic](err); refused {
		return err
	}
	line, cause := limits.YAMLFault(err)
	return malformed.At(f.Path, line, "cannot read this list of stages: %s", cause).
		WithFix("Use the file as its project publishes it.")
}

// typed returns a value as it was typed: read as a number, the version 1.30 would be 1.3.
func typed(node yaml.Node) string {
	if node.Alias != nil {
		node = *node.Alias
	}
	if node.Tag == "!!null" {
		return ""
	}
	return strings.TrimSpace(node.Value)
}
