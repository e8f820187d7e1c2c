package gone

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/scan"
)

// language says enough of a syntax to drop comments and to find public definitions.
type language struct {
	// comments maps the start of each type of comment to its end, and quotes holds the marks of strings.
	comments map[string]string
	quotes   string
	// definition matches a line, and has a group for the name in each of its alternatives.
	definition *regexp.Regexp
	// membersNeedType is set if an indented line is a definition only inside a type, and not inside a function.
	membersNeedType bool
	// passesByName is set if callers may pass any parameter by its name.
	passesByName bool
	// reopens is set if any file may go on with a module that another has begun.
	reopens bool
}

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(patterns, "|") + `)`)
}

var slashComments = map[string]string{"//": "\n", "/*": "*/"}

// languages is keyed by extension. It is made on first use, since few commands need it.
var languages = sync.OnceValue(func() map[string]*language {
	all := map[string]*language{}
	for extensions, l := range map[string]*language{
		"py pyi": {
			comments: map[string]string{"#": "\n", `"""`: `"""`, `'''`: `'''`}, quotes: `"'`, membersNeedType: true, passesByName: true,
			definition: anyOf(`(?:    )?(?:async def|def|class) (\w+)`, `(?:    )?(\w+)(?:: .+)? = `, ` +self\.(\w+) = `),
		},
		"rb": {
			comments: map[string]string{"#": "\n", "\n=begin": "\n=end"}, quotes: `"'`, reopens: true,
			definition: anyOf(`\s*(?:def (?:self\.)?|(?:class|module) (?:\w+::)*|attr_\w+ :|alias(?:_method)? :?)(\w+)`, `\s*([A-Z]\w+) += `),
		},
		"go": {
			comments: slashComments, quotes: "\"'`",
			definition: anyOf(`(?:func (?:\(\w* ?\*?[A-Z][^)]*\) )?|type |var |const )([A-Z]\w*)`, `\t([A-Z]\w*)(?: |$)`),
		},
		"rs": {
			comments: slashComments, quotes: `"`,
			definition: anyOf(`\s*pub (?:(?:async|const|unsafe) )*(?:fn|struct|enum|trait|type|const|static|mod) (\w+)`, `\s*pub (\w+):`,
				`    fn (\w+)`, `    ([A-Z]\w*)(?:,$|\(.*\),$| \{$)`),
		},
		"js mjs cjs jsx ts mts cts tsx": {
			comments: slashComments, quotes: "\"'`", membersNeedType: true,
			definition: anyOf(`export (?:(?:default|declare|abstract|async) )*(?:(?:function\*?|class|const|let|var|interface|type|enum) )?(\w+)`,
				`class (\w+)`, `[\w.]+\.(\w+) = `, `(?:  |    |\t)(?:(?:static|async|get|set|public|readonly) )*(\w+)(?:\(.*\).*\{$|\(.*\): |\??: )`),
		},
		"java kt scala cs php swift": {comments: slashComments, quotes: `"'`, definition: anyOf(`\s*public [\w<>\[\], ?]*?(\w+) ?[({=;]`)},
		"c h cc cpp hpp proto":       {comments: slashComments, quotes: `"'`},
		"lua":                        {comments: map[string]string{"--": "\n"}, quotes: `"'`},
		"tmpl tpl":                   {comments: map[string]string{"{{/*": "*/"}},
		"yaml":                       {comments: map[string]string{"#": "\n"}, definition: anyOf(` {0,2}([a-z]+[A-Z_]\w*):`)},
	} {
		for extension := range strings.FieldsSeq(extensions) {
			all["."+extension] = l
		}
	}
	return all
})

var (
	// otherFolders hold code that a project does not offer to its users.
	otherFolders = scan.Set(`test tests testdata __tests__ spec e2e fixtures __fixtures__ mocks __mocks__ doc docs website site
		example examples sample samples bench benches benchmark benchmarks fuzz vendor third_party node_modules hack scripts .github`)
	testFile = regexp.MustCompile(`(?:^test_|^(?:conftest|setup)\.py|[._-](?:test|spec|test-d|min)\.|^tests?\.rs$)`)
)

// languageOf returns nil for a file that is not the project's code. Of YAML, that is only a chart's values and templates.
func languageOf(file string) *language {
	folders, name := path.Split(file)
	isOtherYAML := path.Ext(name) == ".yaml" && name != "values.yaml" && !strings.Contains("/"+folders, "/templates/")
	isOther := func(folder string) bool { return otherFolders[folder] }
	if isOtherYAML || slices.ContainsFunc(strings.Split(folders, "/"), isOther) || testFile.MatchString(name) {
		return nil
	}
	return languages()[path.Ext(name)]
}

// withoutComments also drops Python's docstrings, and the tests at the end of a Rust file.
func (l *language) withoutComments(source string) string {
	source, _, _ = strings.Cut(strings.ReplaceAll(source, "\r\n", "\n"), "\n#[cfg(test)]\nmod tests {")
	marks := l.quotes
	for start := range l.comments {
		marks += start[:1]
	}
	var code strings.Builder
	for {
		at := strings.IndexAny(source, marks)
		if at < 0 {
			return code.String() + source
		}
		length, isComment := l.lengthAt(source[at:])
		if code.WriteString(source[:at]); !isComment {
			code.WriteString(source[at : at+length])
		}
		source = source[at+length:]
	}
}

// lengthAt returns the length of the comment or string that a text starts with, or 1.
func (l *language) lengthAt(text string) (length int, isComment bool) {
	for start, end := range l.comments {
		if rest, found := strings.CutPrefix(text, start); found {
			inside, _, _ := strings.Cut(rest, end)
			return min(len(text), len(start)+len(inside)+len(strings.TrimSuffix(end, "\n"))), true
		}
	}
	quote := text[0]
	for i := 1; i < len(text) && strings.IndexByte(l.quotes, quote) >= 0; i++ {
		switch {
		case text[i] == quote, text[i] == '\n' && quote != '`':
			return i + 1, false
		case text[i] == '\\' && quote != '`':
			i++
		}
	}
	return 1, false
}
