package asciidoc

import (
	"maps"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

var builtIn = map[string]string{
	"empty": "", "blank": "", "sp": " ", "nbsp": "\u00a0", "zwsp": "\u200b", "wj": "\u2060", "apos": "'", "quot": `"`,
	"lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "deg": "°", "plus": "+", "brvbar": "¦", "vbar": "|", "amp": "&",
	"lt": "<", "gt": ">", "startsb": "[", "endsb": "]", "caret": "^", "asterisk": "*", "tilde": "~", "backslash": `\`,
	"backtick": "`", "two-colons": "::", "two-semicolons": ";;", "cpp": "C++", "cxx": "C++", "pp": "++",
}

// attributes are the document's, as they stand at the line that is being read.
type attributes struct {
	file   *compose.File
	values map[string]string
}

func newAttributes(file *compose.File) attributes { return attributes{file, maps.Clone(builtIn)} }

const (
	attributeName = `\w[\w-]*`
	// attributeInBraces is how a text uses an attribute.
	attributeInBraces = `\{` + attributeName + `\}`
)

var (
	// attributeEntry matches ":name: value", and ":!name:" or ":name!:", which unset it.
	attributeEntry     = regexp.MustCompile(`^:(!?)(` + attributeName + `)(!?):(?: +(.*))?$`)
	attributeReference = regexp.MustCompile(`\\?` + attributeInBraces)
)

// define reports whether a line sets or unsets an attribute.
func (a attributes) define(l line) bool {
	match := scan.MatchIf(l.Indent == 0 && strings.HasPrefix(l.Text, ":"), attributeEntry, l.Text)
	switch {
	case match == nil:
		return false
	case match[1]+match[3] != "":
		delete(a.values, strings.ToLower(match[2]))
	default:
		a.values[strings.ToLower(match[2])] = a.expand(l, match[4])
	}
	return true
}

// value returns what a reference such as {name} stands for.
func (a attributes) value(at line, reference string) (string, bool) {
	value, found := a.values[strings.ToLower(strings.Trim(reference, "{}"))]
	return value, found && a.file.Grow(at, len(value))
}

// expand replaces the references to attributes that are set. The others stay, as they do in Asciidoctor.
func (a attributes) expand(at line, text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return attributeReference.ReplaceAllStringFunc(text, func(reference string) string {
		if value, found := a.value(at, reference); found {
			return value
		}
		return strings.TrimPrefix(reference, `\`)
	})
}
