package uses

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/symbol"
	"github.com/annals/annals/generator/internal/base/token"
)

// place is a word of a row, with the text on both sides of it.
type place struct {
	*row
	before, word, after string
}

// nearby bounds the text beside a word, since a whole file may be one line.
const nearby = 200

func newPlace(r *row, at int, word string) place {
	end := at + len(word)
	return place{r, r.text[max(0, at-nearby):at], word, r.text[end:min(len(r.text), end+nearby)]}
}

// answer says whether a word is a use of a symbol.
type answer int8

const (
	no answer = iota
	maybe
	yes
)

func answerOf(isSure, isPossible bool) answer {
	switch {
	case isSure:
		return yes
	case isPossible:
		return maybe
	}
	return no
}

var (
	// switched follows a gate: "WarmCache: true", "WarmCache=false".
	switched = regexp.MustCompile(`(?i)^["']?\s*[=:]\s*["']?(?:true|false)`)
	kindKey  = regexp.MustCompile(`(?i)\bkind["']?\s*:\s*["']?$`)
	// kindField finds the kind in a line that was not parsed.
	kindField = regexp.MustCompile(`\bkind["']?\s*:\s*["']?([A-Z]\w*)`)
	// Under a key such as extraArgs, kubeadm and Helm write flags without their dashes.
	argumentsKey  = regexp.MustCompile(`(?i)(?:args|arguments|flags|-arg)$`)
	openArguments = regexp.MustCompile(`(?i)(?:args|arguments|flags)["']?:\s*\{(?:[^}]*,)?\s*["']?$`)
	// assigns follows a key or a named argument.
	assigns = regexp.MustCompile(`^["']?\s*(?:=>|=(?:[^=]|$)|:(?:[^:]|$))`)
	// qualified has a group for the "jar" of "jar." and "jar::", which is empty after a call: "open().".
	qualified = regexp.MustCompile(`(\w*)(?:\.|::|->)$`)
	// valueOf has a group for the key before a value, or the command before a subcommand.
	valueOf = regexp.MustCompile(`([\w-]+)["']?(?:\s*[=:]+\s*|[ .#])["']?$`)
)

func (s *scanner) match(wanted symbol.Symbol, p place) answer {
	if p.word != wanted.Word {
		// Notes write "GlusterFS" for the key glusterfs.
		isProperNoun := wanted.Form == symbol.Identifier && scan.IsUpper(wanted.Word[0]) && symbol.IsDistinctive(wanted.Word)
		return answerOf(false, isProperNoun && (p.word == p.key || p.word == p.value))
	}
	switch wanted.Form {
	case symbol.Flag:
		return answerOf(p.isFlag(wanted.Text[len("--"):]), false)
	case symbol.Gate:
		// A gate may be named like a kind of object or a plugin, and is then recognized by its value.
		isClear := !slices.Contains(s.Ambiguous, wanted.Text) || switched.MatchString(p.after)
		return answerOf(p.isWhole(wanted.Text) && isClear && !kindKey.MatchString(p.before), false)
	case symbol.Identifier:
		return p.matchIdentifier()
	case symbol.Member:
		return s.matchMember(wanted.Owner, p)
	case symbol.Argument:
		return answerOf(p.isArgument() && p.isInCallOf(wanted.Owner), p.isArgument() && s.mentions(wanted.Owner))
	case symbol.Pair:
		return answerOf(p.follows(wanted.Owner), false)
	default:
		return answerOf(p.isWhole(wanted.Text), false)
	}
}

// lead returns the text before a name that ends in the word. It fails if the name is not there, or goes on.
func (p place) lead(name string) (string, bool) {
	lead, found := strings.CutSuffix(p.before+p.word, name)
	return lead, found && (token.ByteAt(p.after, 0) != '.' || !symbol.InWord(token.ByteAt(p.after, 1)))
}

func (p place) isWhole(name string) bool {
	lead, found := p.lead(name)
	lead = strings.TrimRight(lead, "-")
	last := token.ByteAt(lead, len(lead)-1)
	// "features.WarmCache" has the name WarmCache, but "events.example.com/v1" does not have example.com/v1.
	return found && !symbol.InWord(last) && (last != '.' || !strings.ContainsAny(name, "./-"))
}

// isFlag matches "--name", Go's "-name", and "name: 5s" or "- name: name" among a program's arguments.
func (p place) isFlag(name string) bool {
	lead, found := p.lead(name)
	switch {
	case !found:
		return false
	case strings.HasSuffix(lead, "-"):
		return p.isWhole(name)
	case p.key == "name" && p.value == name, strings.Trim(lead, `"'`) == "" && assigns.MatchString(p.after):
		return argumentsKey.MatchString(p.parentKey())
	}
	return assigns.MatchString(p.after) && openArguments.MatchString(lead)
}

// matchIdentifier accepts an everyday word only where it is used as code. As a value it may mean anything.
func (p place) matchIdentifier() answer {
	if symbol.IsDistinctive(p.word) {
		return yes
	}
	isCommand := p.before == "" && p.key == "" && p.parentKey() == ""
	isKey := strings.Trim(p.before, `"'`) == "" && assigns.MatchString(p.after) && !strings.HasPrefix(p.after, " =")
	isCode := qualified.MatchString(p.before) || strings.HasSuffix(p.before, "@") || scan.StartsWithAny(p.after, "(!")
	isType := scan.IsUpper(p.word[0]) && (p.key == "" || p.word == p.value)
	isValue := p.word == p.value || scan.StartsWithAny(p.after, `"'`) || strings.HasSuffix(p.before, "=")
	return answerOf(isCommand || isKey || isCode || isType || p.isArgument(), isValue || strings.HasSuffix(p.before, "--"))
}

// matchMember allows for the owner being a variable, since "Config.load" is used as "settings.load".
func (s *scanner) matchMember(owner string, p place) answer {
	isDistinctive := symbol.IsDistinctive(p.word)
	qualifier := qualified.FindStringSubmatch(p.before)
	switch {
	case p.before == "" && p.word == p.key:
		parent := p.parentKey()
		return answerOf(strings.EqualFold(parent, owner) || isDistinctive && (parent == "" || isTypeName(owner)), isDistinctive)
	case qualifier == nil:
		isImported := containsWhole(p.before, owner)
		return answerOf(isDistinctive || isImported, isTypeName(p.word) && s.mentions(owner))
	case strings.EqualFold(qualifier[1], owner):
		return yes
	case isTypeName(qualifier[1]) && isTypeName(owner):
		return answerOf(false, isDistinctive)
	}
	return answerOf(isDistinctive || resembles(qualifier[1], owner), true)
}

// resembles reports whether a variable is named for a type: resp or old_response for Response.
func resembles(variable, name string) bool {
	variable, name = strings.ToLower(variable), strings.ToLower(name)
	return len(variable) > 2 && (strings.HasPrefix(name, variable) || len(name) > 3 && strings.Contains(variable, name))
}

func isTypeName(word string) bool { return scan.IsUpper(token.ByteAt(word, 0)) }

// isArgument matches the name in "get(url, proxy=x)" and "get(proxy: x)", also at the start of a line.
func (p place) isArgument() bool {
	lead := strings.TrimRight(p.before, ` "':`)
	opensLine := lead == "" && !strings.HasPrefix(p.after, " = ")
	return assigns.MatchString(p.after) && (opensLine || strings.IndexByte("(,{", token.ByteAt(lead, len(lead)-1)) >= 0)
}

// isInCallOf reports whether a function, which may be "" for any, is named before the word or by the row above.
func (p place) isInCallOf(function string) bool {
	above := p.parent.text[max(0, len(p.parent.text)-nearby):]
	return function == "" || containsWhole(p.before, function) || containsWhole(above, function)
}

// follows reports whether the word is the value of a key that ends in owner, as in "--proxy-mode=relay".
func (p place) follows(owner string) bool {
	key := p.parentKey()
	if match := valueOf.FindStringSubmatch(p.before); match != nil {
		key = match[1]
	} else if p.before != "" {
		return false
	}
	return strings.HasSuffix(strings.ToLower(key), strings.ToLower(owner))
}

func (p place) isInRuleName() bool {
	isAfterColon := strings.HasSuffix(p.before, ":") && symbol.InWord(token.ByteAt(p.before, len(p.before)-2))
	return isAfterColon || strings.HasPrefix(p.after, ":") && symbol.InWord(token.ByteAt(p.after, 1))
}

// kinds returns the kind beside an API version, if there is one.
func (p place) kinds() []string {
	beside := p.before + p.after
	if kind := p.parent.field("kind"); kind != nil && p.key == "apiVersion" {
		beside = kind.text
	}
	if matches := kindField.FindAllStringSubmatch(beside, 2); len(matches) == 1 {
		return matches[0][1:]
	}
	return nil
}

// containsWhole looks for a name that no letter, digit or underscore continues.
func containsWhole(text, name string) bool { return find(text, name, true) }

func startsWord(text, prefix string) bool { return find(text, prefix, false) }

func find(text, name string, mustEnd bool) bool {
	continues := func(i int) bool { return token.ByteAt(text, i) != '-' && symbol.InWord(token.ByteAt(text, i)) }
	for from := 0; name != ""; from++ {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		if from += i; !continues(from-1) && (!mustEnd || !continues(from+len(name))) {
			return true
		}
	}
	return false
}
