package limits

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

const (
	largestTOML = 1 << 20
	// maxTOMLKeys bounds a text, since go-toml compares each key with all before it.
	maxTOMLKeys = 20_000
)

// TOMLError is a fault of syntax, on a line of the file.
type TOMLError struct {
	Line int
	error
}

// TOML decodes a text. Its error is the refusal of a limit, or a TOMLError.
func TOML(file string, line int, text []byte) (map[string]any, error) {
	refusal := Exceeded.At(file, 0, "TOML may have %d MB and %d keys and nest %d deep, and this has more",
		largestTOML>>20, maxTOMLKeys, maxDataDepth).WithFix("Remove what is not needed.")
	// Each key has an equals sign, or stands in brackets.
	if len(text) > largestTOML || bytes.Count(text, []byte("="))+bytes.Count(text, []byte("[")) > maxTOMLKeys {
		return nil, refusal
	}
	table := map[string]any{}
	err := toml.Unmarshal(text, &table)
	switch placed, isPlaced := errors.AsType[*toml.DecodeError](err); {
	case isPlaced:
		row, _ := placed.Position()
		return nil, TOMLError{line + row - 1, err}
	case err != nil:
		return nil, TOMLError{0, err}
	case nestsDeeper(table, maxDataDepth):
		return nil, refusal
	}
	return table, nil
}

func nestsDeeper(value any, depth int) bool {
	children, _ := value.([]any)
	if table, isTable := value.(map[string]any); isTable {
		children = slices.Collect(maps.Values(table))
	}
	return depth < 0 || slices.ContainsFunc(children, func(child any) bool { return nestsDeeper(child, depth-1) })
}
