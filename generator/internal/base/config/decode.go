package config

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/suggest"
)

// document is an annals.toml on its way into a Config. A key is a path such as product[1].sources[0].
// go-toml could fill the Config itself, but would stop at the first fault and describe it in Go's terms.
type document struct {
	path     string
	data     []byte
	lines    map[string]int
	problems diag.List
}

func item(key string, i int) string { return key + "[" + strconv.Itoa(i) + "]" }

func member(key, name string) string { return strings.TrimPrefix(key+"."+name, ".") }

// reject reports the value of a key.
func (d *document) reject(key, problem, fix string) {
	name := indexes.ReplaceAllString(key, "")
	d.problems = append(d.problems, badValue.At(d.path, d.line(key), "%s %s", name, problem).WithFix("%s", fix))
}

func (d *document) decode(cfg *Config) {
	text := charset.Decode(d.data)
	if text.Binary || text.InvalidLine > 0 {
		d.problems = append(d.problems, malformed.At(d.path, text.InvalidLine, "this is not UTF-8 text").WithFix("Save the file as UTF-8."))
		return
	}
	table, err := limits.TOML(d.path, 1, text.Bytes)
	if refusal, ok := errors.AsType[diag.Diagnostic](err); ok {
		d.problems = append(d.problems, refusal)
		return
	}
	if err, ok := errors.AsType[limits.TOMLError](err); ok {
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.HasPrefix(cause, "expected keyword") { // the parser's guess from the first letter
			cause = "text must stand in quotes"
		}
		d.problems = append(d.problems, malformed.At(d.path, err.Line, "this is not valid TOML: %s", cause).
			WithFix(`Write each key once, as key = "value", with straight quotes, and / in paths.`))
		return
	}
	d.lines = keyLines(text.Bytes)
	d.assignFields("", reflect.ValueOf(cfg).Elem(), table)
}

func (d *document) assign(key string, target reflect.Value, value any) {
	table, isTable := value.(map[string]any)
	given := reflect.ValueOf(value)
	switch kind := target.Kind(); {
	case target.Type() == reflect.TypeFor[Running]():
		d.assignRunning(key, target, value)
	case kind == reflect.Struct && isTable:
		d.assignFields(key, target, table)
	case kind == reflect.Map && isTable:
		target.Set(reflect.MakeMap(target.Type()))
		d.assignEntries(key, "", target, table)
	case kind == reflect.Slice:
		d.assignList(key, target, value)
	case target.Type() == reflect.TypeFor[Date]() && !isTable:
		target.SetString(dateText(value))
	case kind == reflect.Interface:
		target.Set(given)
	case target.Type() == given.Type(), kind == reflect.Int && given.Kind() == reflect.Int64:
		target.Set(given.Convert(target.Type()))
	default:
		d.reject(key, "has the wrong type", "Write "+typeNames[kind]+".")
	}
}

var typeNames = map[reflect.Kind]string{
	reflect.String: "text, in quotes",
	reflect.Bool:   "true or false, without quotes",
	reflect.Int:    "a whole number, without quotes",
	reflect.Struct: "a table, with its keys under its heading",
	reflect.Map:    "a table, with its keys under its heading",
}

// dateText gives the day as it was written, whatever time and zone follow it.
func dateText(value any) string {
	switch value := value.(type) {
	case time.Time:
		return value.Format(time.DateOnly)
	case toml.LocalDateTime:
		return value.LocalDate.String()
	}
	return fmt.Sprint(value)
}

// assignList takes a lone value for a list of one.
func (d *document) assignList(key string, target reflect.Value, value any) {
	values, isList := value.([]any)
	if !isList && target.Type().Elem().Kind() == reflect.Int {
		d.reject(key, "has the wrong type", "Write lists of PR numbers, as in [[101, 102], [230, 231]].")
		return
	}
	if !isList {
		values = []any{value}
	}
	target.Set(reflect.MakeSlice(target.Type(), len(values), len(values)))
	for i, value := range values {
		d.assign(item(key, i), target.Index(i), value)
	}
}

// assignEntries rejoins an unquoted key such as 1.2.3, which TOML splits at its dots.
func (d *document) assignEntries(key, prefix string, target reflect.Value, table map[string]any) {
	for name, value := range table {
		name = member(prefix, name)
		if inner, ok := value.(map[string]any); ok {
			d.assignEntries(key, name, target, inner)
			continue
		}
		entry := reflect.New(target.Type().Elem()).Elem()
		d.assign(member(key, name), entry, value)
		target.SetMapIndex(reflect.ValueOf(name), entry)
	}
}

// maxUnknownKeys bounds the errors for one table: with more, the file is not meant for annals.
const maxUnknownKeys = 100

func (d *document) assignFields(key string, target reflect.Value, table map[string]any) {
	fields, unknown := fieldsOf(target.Type()), 0
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if field, known := fields[name]; known {
			d.assign(member(key, name), target.FieldByIndex(field.Index), table[name])
			continue
		}
		if unknown++; unknown > maxUnknownKeys {
			continue
		}
		full := member(key, name)
		d.problems = append(d.problems, unknownKey.At(d.path, d.line(full), "unknown key %q", indexes.ReplaceAllString(full, "")).
			WithFix("%s", keyAdvice(name, slices.Sorted(maps.Keys(fields)))))
	}
}

func fieldsOf(table reflect.Type) map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	for field := range table.Fields() {
		if name := field.Tag.Get("toml"); name != "-" {
			fields[name] = field
		}
	}
	return fields
}

func keyAdvice(name string, known []string) string {
	top := fieldsOf(reflect.TypeFor[Config]())
	if _, misplaced := top[name]; misplaced {
		return fmt.Sprintf("Move %s to the top of the file, above the first [table].", name)
	}
	for _, table := range slices.Sorted(maps.Keys(top)) {
		if inner := top[table].Type; inner.Kind() == reflect.Struct && name != "name" && fieldsOf(inner)[name].Name != "" {
			return fmt.Sprintf("Move %s under [%s].", name, table)
		}
	}
	if nearest := suggest.Nearest(name, known); nearest != "" {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	return "The keys here are " + strings.Join(known, ", ") + "."
}
