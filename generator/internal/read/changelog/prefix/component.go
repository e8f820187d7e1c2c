package prefix

import (
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/scan"
)

// notComponents are the words that a label of a component never has.
var notComponents = scan.Set(`a action add added adds allow alpha also an are attention be beta breaking bug bugfix bump caution
	change changed changes default deprecate deprecated deprecation description details e.g example examples experimental feat
	feature fix fixed fixes following for from ga graduate implement important improve improved in info introduce is
	issue kep known link make nb new no not note notes notice now of on please promote reason reminder remove removed rename
	required revert see set stable summary support the this tip to todo update updated upgrade upgrading usage use warning when
	wip with x backport backported backports cherry-pick cherrypick prototype experiment troubleshooting`)

// CanStartComponent reports whether a word in lower case may be the first of a component's name.
func CanStartComponent(word string) bool { return !notComponents[word] }

// IsComponent reports whether a label in lower case can name a part of a project.
func IsComponent(name string) bool {
	words := strings.Fields(name)
	if len(words) == 0 || len(words) > 3 || len(name) < 2 || len(name) > 48 {
		return false
	}
	// Unless it is a path, such a name is an identifier or a person.
	if (strings.Count(name, "_") > 1 || name[0] == '@') && !strings.Contains(name, "/") {
		return false
	}
	for _, word := range words {
		if notComponents[word] || !isNamePart(word) {
			return false
		}
	}
	return true
}

// isNamePart rules out flags, numbers, the ends of sentences and the names of advisories and tickets.
func isNamePart(word string) bool {
	stem := strings.TrimRight(word, "0123456789-.")
	isNumber := stem == "" || stem == "v"
	isIdentifier := strings.HasPrefix(word[len(stem):], "-") || strings.HasPrefix(word, "ghsa-") || strings.HasPrefix(word, "semver-")
	if isNumber || isIdentifier || word[0] == '-' || strings.HasSuffix(word, ".") {
		return false
	}
	return !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./@", r)
	})
}
