package frontmatter

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

// badValue is the code of a value that makes no sense for its key.
var badValue = diag.Define("front-matter-value", diag.Warning)

// Matter is the front matter of a text. Its methods take a key in lower case, and find it in any case.
// A missing key gives the zero value. So does a value that makes no sense, with a warning.
type Matter struct {
	// Params holds all values, by their keys as they were typed.
	Params map[string]any

	file   string
	fields map[string]field
}

type field struct {
	line int
	// text is the value, unless that is a list or a mapping.
	text         string
	isCollection bool
	// disputed says that the key stands again in other letters, with another value.
	disputed bool
}

func (m Matter) add(key string, f field) {
	key = strings.ToLower(key)
	if other, twice := m.fields[key]; twice {
		f.disputed, f.line = other.disputed || other.text != f.text, max(f.line, other.line)
	}
	m.fields[key] = f
}

// Has reports whether a key is there.
func (m Matter) Has(key string) bool {
	_, found := m.fields[key]
	return found
}

// Line returns the line of a key in the file, or 0.
func (m Matter) Line(key string) int { return m.fields[key].line }

// Text returns a single value as it was typed, less its quotes.
func (m Matter) Text(key string) (string, diag.List) {
	switch f := m.fields[key]; {
	case f.disputed:
		return "", m.reject(key, "stands twice, with different values", "Remove one of them.")
	case f.isCollection:
		return "", m.reject(key, "is a list or a table, not one value", "Write one value, in quotes if it starts with a bracket.")
	default:
		return f.text, nil
	}
}

var (
	yes = strings.Fields("true t yes y on 1")
	no  = strings.Fields("false f no n off 0")
)

// Bool takes true, yes, on and 1 and their opposites, in any case, with or without quotes.
func (m Matter) Bool(key string) (bool, diag.List) {
	text, problems := m.Text(key)
	word := strings.ToLower(strings.TrimSpace(text))
	if word != "" && !slices.Contains(yes, word) && !slices.Contains(no, word) {
		problems = m.reject(key, "is "+strconv.Quote(text)+", which is neither true nor false", "Write true or false.")
	}
	return slices.Contains(yes, word), problems
}

// Int takes a number, with or without quotes, and drops its fraction.
func (m Matter) Int(key string) (int, diag.List) {
	text, problems := m.Text(key)
	if text == "" {
		return 0, problems
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), 64)
	if err != nil || math.IsNaN(number) || math.Abs(number) > 1<<53 {
		return 0, m.reject(key, "is "+strconv.Quote(text)+", which is not a number", "Write a whole number, such as 10.")
	}
	return int(number), nil
}

func (m Matter) reject(key, problem, fix string) diag.List {
	return diag.List{badValue.At(m.file, m.Line(key), "%s in the front matter %s", key, problem).WithFix("%s", fix)}
}
