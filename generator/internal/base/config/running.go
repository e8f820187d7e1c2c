package config

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/version"
)

var noPin = diag.Define("running-not-found", diag.Error)

// Running says which version of a product a team runs: the version itself, or a file and a pattern that find it.
type Running struct {
	Version string `toml:"-"`
	File    string `toml:"file"`
	Pattern string `toml:"pattern"`
}

// Pin is the version that a team runs, and where that is written.
type Pin struct {
	Version string
	File    string
	Line    int
}

// IsSet reports whether the product is part of the stack.
func (r Running) IsSet() bool { return r != Running{} }

const runningFix = `Write running = "1.2.3", or running = { file = "go.mod", pattern = 'example.com/name v(\S+)' }.`

// assignRunning takes a version or a table.
func (d *document) assignRunning(key string, target reflect.Value, value any) {
	text, _ := value.(string)
	if table, isTable := value.(map[string]any); isTable && len(table) > 0 {
		d.assignFields(key, target, table)
	} else if _, ok := version.Parse(text); ok {
		target.Set(reflect.ValueOf(Running{Version: text}))
	} else {
		d.reject(key, "is not a version in quotes", runningFix)
	}
}

func (d *document) validateStack(cfg *Config) {
	for i, product := range cfg.Products {
		key := item("product", i)
		cfg.Products[i].key, cfg.Products[i].Line = key, d.line(key)
		d.validateClone(key, product)
		d.validateRunning(key+".running", product.Running)
		if product.Running.File != "" {
			cfg.Products[i].Running.File = cfg.resolve(product.Running.File)
		}
		if app := cfg.Product(product.App); product.App != "" && (app == nil || app.App != "") {
			d.reject(key+".app", fmt.Sprintf("names %q, which is no [[product]] or is a chart itself", product.App),
				"Name the [[product]] whose version the chart has as its appVersion.")
		}
	}
}

func (d *document) validateRunning(key string, r Running) {
	if !r.IsSet() || r.Version != "" {
		return
	}
	switch pattern, err := regexp.Compile(r.Pattern); {
	case r.File == "" || r.Pattern == "":
		d.reject(key, "needs both a file and a pattern", runningFix)
	case err != nil:
		d.reject(key+".pattern", "is not valid: "+err.Error(), "Use Go's syntax for regular expressions, in single quotes.")
	case pattern.NumSubexp() != 1:
		d.reject(key+".pattern", "needs one group in brackets, around the version", "Write any other group as (?:…).")
	}
}

// Product returns the configured product of a name, or nil.
func (c *Config) Product(name string) *Product {
	if at := slices.IndexFunc(c.Products, func(p Product) bool { return strings.EqualFold(p.Name, name) }); at >= 0 {
		return &c.Products[at]
	}
	return nil
}

// Stack returns the products that have a running version.
func (c *Config) Stack() []Product {
	return slices.DeleteFunc(slices.Clone(c.Products), func(p Product) bool { return !p.Running.IsSet() })
}

// commentLine matches the start of a line that a pattern passes over, since a former version is often kept in one.
var commentLine = regexp.MustCompile(`^\s*(#|//)`)

func (c *Config) readPins(files afero.Fs) {
	for i, product := range c.Products {
		if product.Running.IsSet() {
			c.Products[i].Pin, c.Products[i].PinError = c.ReadPin(files, product)
		}
	}
}

// PinFiles returns the files that hold running versions.
func (c *Config) PinFiles() (paths []string) {
	for _, product := range c.Products {
		if product.Running.File != "" {
			paths = append(paths, product.Running.File)
		}
	}
	return paths
}

// ReadPin returns the running version of a product. Its error is a diag.Diagnostic that names the product.
func (c *Config) ReadPin(files afero.Fs, product Product) (Pin, error) {
	running := product.Running
	if running.Version != "" {
		return Pin{running.Version, c.File, product.Line}, nil
	}
	data, err := limits.ReadFile(files, running.File)
	if err != nil {
		return Pin{}, noPin.At(c.File, product.Line, "%s: cannot read %s: %v", product.Name, running.File, diag.Cause(err)).
			WithFix("Correct the file of `running`, which is relative to this one.")
	}
	pins := running.pinsIn(charset.Decode(data).Bytes)
	if len(pins) == 0 {
		return Pin{}, noPin.At(running.File, 0, "%s: the pattern '%s' finds no version here", product.Name, running.Pattern).
			WithFix("Correct the pattern of `running` in %s.", c.File)
	}
	for _, pin := range pins {
		if _, ok := version.Parse(pin.Version); !ok {
			return Pin{}, noPin.At(pin.File, pin.Line, "%s: the pattern finds %.40q, which is not one version", product.Name, pin.Version).
				WithFix("Correct the pattern. If this is a range, name the lock file instead, such as Chart.lock.")
		}
		if first := pins[0]; strings.TrimPrefix(pin.Version, "v") != strings.TrimPrefix(first.Version, "v") {
			return Pin{}, noPin.At(pin.File, pin.Line, "%s: the pattern finds %s here, and %s on line %d",
				product.Name, pin.Version, first.Version, first.Line).
				WithFix(`Let it match only one, as in 'name: %s\s+version: (\S+)'.`, product.Name)
		}
	}
	return pins[0], nil
}

func (r Running) pinsIn(text []byte) (pins []Pin) {
	line, counted := 1, 0
	for _, match := range regexp.MustCompile("(?m)"+r.Pattern).FindAllSubmatchIndex(text, -1) {
		start, end := match[2], match[3]
		if start < 0 || commentLine.Match(text[bytes.LastIndexByte(text[:start], '\n')+1:start]) {
			continue
		}
		line, counted = line+bytes.Count(text[counted:start], []byte("\n")), start
		found, _, _ := strings.Cut(string(text[start:end]), "@sha256:")
		pins = append(pins, Pin{strings.TrimSuffix(strings.Trim(found, " \t\"',;"), "+incompatible"), r.File, line})
	}
	return pins
}
