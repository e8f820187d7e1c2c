package gone

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/symbol"
)

// definition is a public name of the code.
type definition struct {
	// owner is the type that has a member, or the function that has a parameter. Anything else has a file instead.
	name, owner, file string
	isParameter       bool
}

// Each function has the parameter noParameter, which shows that it exists, and anyParameter if it has **kwargs.
const (
	noParameter  = ""
	anyParameter = "**"
)

// anywhere returns the symbol of a definition whose word the code has lost altogether.
func (d definition) anywhere() symbol.Symbol {
	switch {
	case d.isParameter && symbol.IsDistinctive(d.name):
		return symbol.NewArgument("", d.name)
	case d.isParameter:
		return symbol.NewArgument(d.owner, d.name)
	}
	return symbol.New(symbol.Identifier, d.name)
}

// withOwner returns the symbol of a definition whose word also means other things.
func (d definition) withOwner() symbol.Symbol {
	if d.owner == "" {
		return symbol.New(symbol.Identifier, d.name)
	}
	return symbol.Symbol{Text: d.owner + "." + d.name, Form: symbol.Member, Word: d.name, Owner: d.owner}
}

var (
	// typeStart has a group for the type whose members follow.
	typeStart = regexp.MustCompile(`^\s*(?:(?:pub|export|default|public|abstract|final) )*` +
		`(?:class|module|struct|enum|trait|interface|type|impl(?:<.*?>)?(?: .+ for)?) (?:\w+::)*([A-Z]\w*)`)
	// receiver has a group for the type that a line names as the owner: "func (j *Jar) Open", "Jar.prototype.open =".
	receiver = regexp.MustCompile(`^(?:func \(\w* ?\*?(\w+)|(\w+)\.prototype\.)`)
	variable = regexp.MustCompile(`\b(?:var|let|const|function) (\w+)`)
	// signature has a group for the parameters of a Python function, and parameter one for each of their names.
	signature = regexp.MustCompile(`(?s)^\s*(?:async )?def (\w+)\((.*?)\)(?: -> [^\n]*)?:`)
	parameter = regexp.MustCompile(`(?:^|,)\s*(\*\*|[a-z]\w+)`)
)

func isPublic(name string) bool { return len(name) > 3 && name[0] != '_' }

// scope is a type whose members follow, indented.
type scope struct {
	name   string
	indent int
	// isPrivate is set after Ruby's "private", and in Rust's "impl Jar", where a method without "pub" is.
	isPrivate bool
}

// definitionsIn goes by lines and their indentation, as formatters leave them.
func (l *language) definitionsIn(file, code string) (all []definition) {
	if l.definition == nil || strings.Contains("/"+file, "/internal/") || strings.Contains("/"+file, "/templates/") {
		return nil
	}
	open := []scope{{indent: -1}}
	for line := range strings.Lines(code) {
		rest := code
		code, line = code[len(line):], strings.TrimRight(line, " \n")
		text := strings.TrimLeft(line, " \t")
		if text == "" || text == "{" || text == "where" {
			continue
		}
		indent := len(line) - len(text)
		if text == "private" {
			open[len(open)-1].isPrivate = true
			continue
		}
		for open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		in := open[len(open)-1]
		isHidden := in.isPrivate && !strings.HasPrefix(text, "pub ") || l.membersNeedType && indent > 0 && in.name == ""
		if name := firstGroup(l.definition, line); isPublic(name) && !isHidden {
			d := definition{name: strings.Clone(name), owner: strings.Clone(cmp.Or(firstGroup(receiver, line), in.name))}
			if d.owner == "" && !l.reopens {
				d.file = file
			}
			all = append(all, d)
		}
		if l.passesByName && strings.Contains(text, "def ") && !isHidden {
			all = append(all, parametersOf(rest, in.name)...)
		}
		if name := firstGroup(typeStart, line); name != "" {
			open = append(open, scope{name, indent, strings.HasPrefix(text, "impl")})
		}
	}
	return all
}

// DefinedIn returns the names that a file of a user's defines for itself.
func DefinedIn(file, text string) (names []string) {
	if l := languages()[path.Ext(file)]; l != nil && l.quotes != "" {
		for _, d := range l.definitionsIn("", l.withoutComments(text)) {
			if !d.isParameter {
				names = append(names, d.name)
			}
		}
		for _, match := range variable.FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// firstGroup returns the first group of a pattern that has matched something, or "".
func firstGroup(pattern *regexp.Regexp, line string) string {
	const longestLine = 300
	for i, group := range pattern.FindStringSubmatch(line[:min(len(line), longestLine)]) {
		if i > 0 && group != "" {
			return group
		}
	}
	return ""
}

// parametersOf reads the function that some code starts with. A constructor is called by the name of its class.
func parametersOf(code, class string) (all []definition) {
	const longestSignature = 4000
	match := signature.FindStringSubmatch(code[:min(len(code), longestSignature)])
	if match == nil {
		return nil
	}
	function := strings.Clone(strings.Replace(match[1], "__init__", class, 1))
	if function == "" || function[0] == '_' {
		return nil
	}
	all = append(all, definition{name: noParameter, owner: function, isParameter: true})
	for _, name := range parameter.FindAllStringSubmatch(match[2], -1) {
		all = append(all, definition{name: strings.Clone(name[1]), owner: function, isParameter: true})
	}
	return all
}

var (
	// literal matches a string that is one name, also in a Go struct tag: "max_size,omitempty".
	literal = regexp.MustCompile("[\"'`](-{0,2}[A-Za-z][\\w.-]*(?:/[\\w.-]+)?)(?:,[\\w,]*)?[\"'`]")
	// standard matches the strings that are names of the wider world: headers, files, hosts and charsets.
	standard = regexp.MustCompile(`^[A-Z]\w*(?:-\w+)+$|\.(?:com|org|net|io|md|rst|txt|html|json|ya?ml|pem|js|py|rb)$|-\d+$`)
	metric   = regexp.MustCompile(`^[a-z\d]+_[a-z\d_]+_(?:total|seconds|bytes|count|info|ratio)$`)
)

func (l *language) literalsIn(code string) (all []symbol.Symbol) {
	for line := range strings.Lines(code) {
		if !strings.ContainsAny(line, l.quotes) {
			continue
		}
		for _, match := range literal.FindAllStringSubmatch(line, -1) {
			if s, ok := literalSymbol(strings.Clone(match[1])); ok {
				all = append(all, s)
			}
		}
	}
	return all
}

// literalSymbol takes a string of one everyday word only as the name of a flag.
func literalSymbol(text string) (symbol.Symbol, bool) {
	name := strings.TrimLeft(text, "-")
	host, _, isPath := strings.Cut(name, "/")
	switch {
	case !isPublic(name), !scan.IsAlphanumeric(name[len(name)-1]), isPath && !strings.Contains(host, "."), standard.MatchString(name):
		return symbol.Symbol{}, false
	case metric.MatchString(text):
		return symbol.New(symbol.Metric, text), true
	case name != text, !symbol.IsDistinctive(name) && !strings.ContainsAny(name, "./"):
		return symbol.New(symbol.Flag, "--"+name), true
	}
	return symbol.New(symbol.Literal, name), true
}
