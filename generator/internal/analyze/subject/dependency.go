package subject

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

var (
	bumpVerbs  = setOf("bump bumps bumped update updates updated upgrade upgrades upgraded downgrade downgraded")
	beforeName = setOf("the default dependency module vendored bundled up")
	afterName  = setOf("version dependency library image module package")
	// These are updated to a version, but are no dependency.
	notDependencies = setOf(`version versions it them this default image images dependency dependencies deps api schema
		changelog docs documentation readme release cluster clusters base client server path from to support minimum`)
)

// findDependencies takes the name in "bump NAME from 1.2 to 1.3", and the paths of known modules.
func (r *reader) findDependencies() {
	t := r.tokens
	for i, word := range t {
		switch {
		case len(word.lower) <= len("downgraded") && bumpVerbs[word.lower]:
			start := t.skip(i+1, 1, beforeName)
			if name := t.bumped(start); name != "" {
				r.add(Dependency, name, start, sure)
			}
		case word.lower == "deps" && t.word(i+1) == ":" && i+3 < len(t) && isVersion(t.word(i+3)):
			r.add(Dependency, t[i+2].text, i+2, sure)
		case word.lower == "deps" && t.word(i+1) == ":" && strings.LastIndexByte(t.word(i+2), '@') > 0:
			r.add(Dependency, withoutVersion(t[i+2].text), i+2, sure)
		case strings.IndexByte(word.text, '/') > 0:
			r.add(Dependency, withoutVersion(word.text), i, likely)
		}
	}
}

// bumped returns the name at i, one word or two in capitals, if a version follows it.
func (t tokens) bumped(i int) string {
	if i+2 >= len(t) || notDependencies[t[i].lower] && !scan.IsUpper(t[i+1].text[0]) || isVersion(t[i].lower) || len(t[i].text) < 2 {
		return ""
	}
	name, end := t[i].text, i+1
	if scan.IsUpper(name[0]) && scan.IsUpper(t[end].text[0]) && !afterName[t[end].lower] {
		name, end = name+" "+t[end].text, end+1
	}
	end = t.skip(end, 1, afterName)
	if t.word(end) != "to" && t.word(end) != "from" || !isVersion(t.word(t.skip(end+1, 1, afterName))) {
		return ""
	}
	return name
}

func isVersion(word string) bool {
	word = strings.TrimPrefix(word, "v")
	dot := strings.IndexByte(word, '.')
	return dot > 0 && scan.IsDigit(word[0]) && scan.IsDigit(word[dot-1]) && scan.IsDigit(byteAt(word, dot+1))
}

func withoutVersion(name string) string {
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		return name[:at]
	}
	return name
}
