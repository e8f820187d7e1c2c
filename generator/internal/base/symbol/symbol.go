// Package symbol describes a name that users write in their own files, and how to recognize it there.
package symbol

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// Form says where a word counts as a use of a symbol.
type Form string

// The first four are also the slugs of the built-in sorts of subject.
const (
	Flag   Form = "flag"
	Gate   Form = "gate"
	Metric Form = "metric"
	API    Form = "api"
	// Phrase counts wherever its text stands, and Prefix at the start of any word.
	Phrase Form = "phrase"
	Prefix Form = "prefix"
	// Literal is a key or a path that is written whole: sync-period, example.com/owner.
	Literal Form = "literal"
	// Identifier is one word. An everyday word counts only where it is used as code.
	Identifier Form = "identifier"
	// Member belongs to an owner, which the user's code may call by another name: Config.load, server.port.
	Member Form = "member"
	// Argument is passed by name. Its owner, if known, is the function.
	Argument Form = "argument"
	// Pair counts only directly after its owner: mode=fast, widget sync.
	Pair Form = "pair"
)

// Symbol is a name to search for. The upgrade page reads it as JSON.
type Symbol struct {
	// Text is the name as it is shown.
	Text string `json:"name"`
	Form Form   `json:"form"`
	// Word is the last word of the name, without leading dashes.
	Word  string `json:"word"`
	Owner string `json:"owner,omitempty"`
}

// New returns a symbol without an owner.
func New(form Form, text string) Symbol { return Symbol{Text: text, Form: form, Word: LastWord(text)} }

// NewArgument returns the argument of a function, which may be "".
func NewArgument(function, name string) Symbol {
	if function == "" {
		return Symbol{Text: name + "=", Form: Argument, Word: name}
	}
	return Symbol{Text: function + "(" + name + "=)", Form: Argument, Word: name, Owner: function}
}

// NewPair returns one value of a setting.
func NewPair(key, value string) Symbol {
	return Symbol{Text: key + "=" + value, Form: Pair, Word: value, Owner: LastWord(key)}
}

// InWord reports whether a byte may be part of a word.
func InWord(c byte) bool { return scan.IsAlphanumeric(c) || c == '_' || c == '-' }

// LastWord returns the word that a text ends in, without dashes around it.
func LastWord(text string) string {
	start := len(text)
	for start > 0 && InWord(text[start-1]) {
		start--
	}
	return strings.Trim(text[start:], "-")
}

// IsDistinctive reports whether a word is unlikely to occur by chance: max_size, sync-period, podIP or JSONEncoder.
func IsDistinctive(word string) bool {
	if strings.ContainsAny(word, "_-") {
		return true
	}
	return len(word) > 1 && word[1:] != strings.ToLower(word[1:]) && word != strings.ToUpper(word)
}

var (
	// path matches Jar::Lid#open and example.com/owner, after a sigil such as @ or $.
	path = regexp.MustCompile(`^[@$:#.<&/-]{0,2}([A-Za-z_][\w-]*(?:(?:::|[.#/]|\[\*?\]\.)[\w-]+)*)`)
	// hostOrFile matches the names whose dots do not lead to a member.
	hostOrFile = regexp.MustCompile(`/|\.(?:io|com|org|dev|sh|py|js|rb|go|rs|ts|md|txt|json|ya?ml|toml|conf)$`)
	// constants are in every file.
	constants = scan.Set("true false null none nil undefined self this int bool str string float usize isize")
)

// Parse reads the name at the start of some code, and returns the rest of the code.
func Parse(code string) (s Symbol, rest string, ok bool) {
	match := path.FindStringSubmatch(code)
	if match == nil || len(match[1]) < 3 || constants[strings.ToLower(match[1])] {
		return Symbol{}, code, false
	}
	text, rest := match[1], code[len(match[0]):]
	s = New(Identifier, text)
	switch {
	case strings.HasPrefix(rest, "*"), strings.HasPrefix(rest, ".*"):
		const shortestPrefix = 6
		text = strings.TrimLeft(match[0], "@$:#.<&/")
		return Symbol{Text: text + "*", Form: Prefix, Word: text}, "", len(text) >= shortestPrefix
	case code[0] == '-':
		s = New(Flag, "--"+text)
	case hostOrFile.MatchString(text), strings.Contains(s.Word, "-"):
		s.Form = Literal
	case s.Word != text:
		s.Form, s.Owner = Member, LastWord(strings.TrimRight(strings.TrimSuffix(text, s.Word), ".:#[*]"))
	}
	return s, rest, s.Word != ""
}
