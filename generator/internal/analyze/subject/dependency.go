package subject

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
)

var (
	bumpVerbs  = token.SetOf("bump bumps bumped update updates updated upgrade upgrades upgraded downgrade downgraded")
	beforeName = token.SetOf("the default dependency module vendored bundled up")
	afterName  = token.SetOf("version dependency library image module package server")
	// These are updated to a version, but are not dependencies.
	notDependencies = token.SetOf(`version versions it them this default image images dependency dependencies deps api schema
		changelog docs documentation readme release cluster clusters base client server path from to support minimum`)
)

// findDependencies finds the name in "bump NAME from 1.2 to 1.3", and the paths of known modules.
func (r *reader) findDependencies() {
	t := r.tokens
	for i, word := range t {
		switch {
		case len(word.Lower) <= len("downgraded") && bumpVerbs[word.Lower]:
			start := t.Skip(i+1, 1, beforeName)
			if name := bumpedName(t, start); name != "" {
				r.add(Dependency, name, start, sure)
			} else if at := nameBesideVersion(t, i); at >= 0 {
				r.add(Dependency, t[at].Text, at, likely)
			}
		case word.Lower == "deps" && t.Word(i+1) == ":" && i+3 < len(t) && token.IsVersion(t.Word(i+3)):
			r.add(Dependency, t[i+2].Text, i+2, sure)
		case word.Lower == "deps" && t.Word(i+1) == ":" && strings.LastIndexByte(t.Word(i+2), '@') > 0:
			r.add(Dependency, withoutVersion(t[i+2].Text), i+2, sure)
		case strings.IndexByte(word.Text, '/') > 0:
			r.add(Dependency, withoutVersion(word.Text), i, likely)
		}
	}
}

// bumpedName returns the name at i, one word or two in capitals, if a version follows it.
func bumpedName(t token.List, i int) string {
	if i+2 >= len(t) || notDependencies[t[i].Lower] && !scan.IsUpper(t[i+1].Text[0]) || token.IsVersion(t[i].Lower) || len(t[i].Text) < 2 {
		return ""
	}
	name, end := t[i].Text, i+1
	if scan.IsUpper(name[0]) && scan.IsUpper(t[end].Text[0]) && !afterName[t[end].Lower] {
		name, end = name+" "+t[end].Text, end+1
	}
	end = t.Skip(end, 1, afterName)
	if t.Word(end) != "to" && t.Word(end) != "from" || !token.IsVersion(t.Word(t.Skip(end+1, 1, afterName))) {
		return ""
	}
	return name
}

// nameBesideVersion finds the name in "etcd: update to 3.5" and "update to etcd 3.5", whose verb is at i. Else it returns -1.
// Components are written the same way, so such a name counts only if it is known as a dependency.
func nameBesideVersion(t token.List, i int) int {
	switch {
	case t.Word(i+1) != "to":
	case i >= 2 && t.Word(i-1) == ":" && token.IsVersion(t.Word(t.Skip(i+2, 1, afterName))):
		return i - 2
	case token.IsVersion(t.Word(t.Skip(i+3, 1, afterName))):
		return i + 2
	}
	return -1
}

func withoutVersion(name string) string {
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		return name[:at]
	}
	return name
}
