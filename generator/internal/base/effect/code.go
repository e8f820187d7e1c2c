package effect

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/symbol"
)

// This file turns one word of a note, which may be a whole code span, into the symbols that it names.

// spelled is a symbol, and how a note writes it.
type spelled struct {
	symbol.Symbol
	// inPart is set if only one use of it is meant, as in "send(status, body)".
	inPart bool
	// isVague is set if users may write the thing in another way, as they may "OpenStack".
	isVague bool
	isCall  bool
}

var (
	// group matches "Jar::{open, close}" and "jobs_{ok,failed}_total".
	group = regexp.MustCompile(`([\w.:-]*)\{([\w, -]+)\}([\w-]*)`)
	// assigned matches the "=fast" or ": fast" after a key. Its group is empty for a placeholder such as "=...".
	assigned      = regexp.MustCompile(`^(?:\s*=\s*|:\s+|:$)["']?([A-Za-z][\w-]*)?`)
	namedArgument = regexp.MustCompile(`(\w+)\s*=`)
	// compound matches words of prose, such as "out-of-tree".
	compound = regexp.MustCompile(`(?:^|-)(?:of|to|the|non|built|in)-`)
	keywords = scan.Set("new fn func def class struct enum trait type const use import mod pub static async await")
)

// symbolsAt returns what the word at i names, if it is code or has the shape of an identifier.
func (c clause) symbolsAt(i int) []spelled {
	w := c[i]
	text := w.first.Text
	switch {
	case w.text == codeBlock, w.text == versionName, w.text == warningClass:
		return nil
	case w.first.Code != nil:
		return symbolsOfCode(w.first.Code.Text)
	case w.first.Partial:
		return nil
	case w.first.Quoted, w.text == flagName, c.isCalled(i, settings) && strings.Contains(text, "-") && !compound.MatchString(text):
		return symbolsOfCode(text)
	case w.text == codeName, strings.Count(text, "-") > 1 && !compound.MatchString(text):
		found := symbolsOfCode(text)
		for n, s := range found {
			isProperNoun := s.Form == symbol.Identifier && scan.IsUpper(text[0]) && !strings.Contains(text, "_")
			found[n].isVague = (isProperNoun || w.text != codeName) && !w.first.Call && !c.isCalled(i, codeNouns)
			found[n].isCall = w.first.Call
		}
		return found
	}
	return nil
}

// isCalled reports whether one of the nouns stands before or after the list of names that has the word at i.
func (c clause) isCalled(i int, nouns set) bool {
	for _, step := range []int{-1, 1} {
		at := i + step
		for joiners[c.word(at)] || c.word(at) == ":" || c.isName(at) && joiners[c.word(at-step)] {
			at += step
		}
		if nouns[c.word(at)] && c.word(at) != flagName {
			return true
		}
	}
	return false
}

func symbolsOfCode(code string) (found []spelled) {
	if strings.Contains(code, "{") {
		code = group.ReplaceAllStringFunc(code, func(whole string) string {
			match := group.FindStringSubmatch(whole)
			items := strings.FieldsFunc(match[2], func(r rune) bool { return r == ',' || r == ' ' })
			return match[1] + strings.Join(items, match[3]+", "+match[1]) + match[3]
		})
	}
	if strings.ContainsAny(code, "(=") {
		return symbolsOfExpression(code)
	}
	for item := range strings.SplitSeq(code, ",") {
		found = append(found, symbolsOfExpression(item)...)
	}
	return found
}

// symbolsOfExpression reads a name, a call, a setting with its value, or a command.
func symbolsOfExpression(code string) []spelled {
	code = strings.Trim(code, " \n\"'")
	if first, rest, found := strings.Cut(code, " "); found && keywords[first] {
		return symbolsOfExpression(rest)
	}
	if at := strings.Index(code, " --"); at >= 0 && code[0] != '-' {
		code = code[at+1:] // "widget sync --all" names the flag
	}
	s, rest, ok := symbol.Parse(code)
	value := assigned.FindStringSubmatch(rest)
	switch {
	case !ok:
		return nil
	case strings.HasPrefix(rest, "("):
		return symbolsOfCall(s, rest)
	case scan.StartsWithAny(rest, "#.:") && value == nil && len(rest) > 1:
		return []spelled{{Symbol: s, inPart: true}} // an operator, as in "Jar#[]"
	case value != nil && value[1] != "":
		return []spelled{{Symbol: symbol.NewPair(s.Text, value[1])}, {Symbol: s, inPart: true}}
	case value != nil && s.Form == symbol.Identifier && strings.Contains(value[0], "="):
		return []spelled{{Symbol: symbol.NewArgument("", s.Word)}}
	case value != nil, s.Form == symbol.Flag, !strings.HasPrefix(rest, " "):
		return []spelled{{Symbol: s}}
	}
	words := strings.Fields(code)
	last, owner := words[len(words)-1], symbol.LastWord(words[len(words)-2])
	if len(words) > 4 || last != symbol.LastWord(last) || owner == "" {
		return []spelled{{Symbol: s, inPart: true}}
	}
	return []spelled{{Symbol: symbol.Symbol{Text: code, Form: symbol.Pair, Word: last, Owner: owner}}}
}

// symbolsOfCall takes "load()" for the function, and "load(strict=True)" for one of its arguments.
func symbolsOfCall(function symbol.Symbol, arguments string) []spelled {
	isWhole := strings.Trim(arguments, "().…; ") == ""
	found := []spelled{{Symbol: function, inPart: !isWhole, isCall: true}}
	for _, match := range namedArgument.FindAllStringSubmatch(arguments, -1) {
		found = append(found, spelled{Symbol: symbol.NewArgument(function.Word, match[1])})
	}
	return found
}
