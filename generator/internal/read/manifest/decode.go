package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

var malformed = diag.Define("manifest-malformed", diag.Warning)

// lineError is a fault on a line of a manifest.
type lineError struct {
	line  int
	cause string
}

func (e lineError) Error() string { return e.cause }

func warning(path string, err error) diag.Diagnostic {
	fault := lineError{cause: diag.Cause(err).Error()}
	if own, ok := errors.AsType[lineError](err); ok {
		fault = own
	} else if refusal, ok := errors.AsType[diag.Diagnostic](err); ok {
		fault = lineError{refusal.Line, refusal.Message}
	} else if toml, ok := errors.AsType[limits.TOMLError](err); ok {
		fault = lineError{toml.Line, strings.TrimPrefix(toml.Error(), "toml: ")}
	} else if list, ok := errors.AsType[modfile.ErrorList](err); ok && len(list) > 0 {
		fault = lineError{list[0].Pos.Line, list[0].Err.Error()}
	}
	return malformed.At(path, fault.line, "cannot read this manifest: %s", fault.cause).
		WithFix("Correct it. Until then, packages are named for their folders.")
}

func withJSONLine(text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:min(max(int(syntax.Offset)-1, 0), len(text))]
		return lineError{1 + bytes.Count(before, []byte("\n")), err.Error()}
	}
	if err != nil {
		return lineError{1, "it is not a JSON object"}
	}
	return nil
}

func decodeYAML(path string, text []byte, target any) error {
	documents, err := limits.ParseYAML(path, 1, text)
	if err == nil && len(documents) > 0 {
		err = documents[0].Decode(target)
	}
	if _, isRefusal := errors.AsType[diag.Diagnostic](err); err == nil || isRefusal {
		return err
	}
	line, cause := limits.YAMLFault(err)
	return lineError{line, cause}
}

// valueAt follows keys through nested tables. It returns nil if one is missing.
func valueAt(value any, keys ...string) any {
	for _, key := range keys {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

func stringAt(table any, keys ...string) string {
	text, _ := valueAt(table, keys...).(string)
	return text
}

func stringsAt(table any, keys ...string) (texts []string) {
	values, _ := valueAt(table, keys...).([]any)
	for _, value := range values {
		if text, ok := value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
