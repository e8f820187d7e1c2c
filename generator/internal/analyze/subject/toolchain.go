package subject

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/token"
)

var (
	goNames = token.SetOf("go golang")
	// "built with Go 1.21.3", "Update to golang 1.21"
	buildVerbs      = token.SetOf("built build builds building compile compiled compiles use uses using")
	beforeGoVersion = token.SetOf("version versions toolchain runtime to from :")
	// "The oldest supported Go is 1.20" names no version that a release is built with.
	demandWords = token.SetOf("minimum require requires required support supports recommend")
)

// findGo finds the version of the toolchain, which notes give in more ways than that of any library.
func (r *reader) findGo() {
	t := r.tokens
	for i := range t {
		version := goVersionAt(t, i)
		if version == "" || r.isUnderOtherBump(i) {
			continue
		}
		if line := lineAround(t, i); (line.HasAny(buildVerbs) || line.HasAny(bumpVerbs)) && !line.HasAny(demandWords) {
			r.add(Dependency, "Go", i, sure).version = strings.TrimPrefix(version, "v")
		}
	}
}

// goVersionAt reads "go1.21.3", "Go 1.21" and "golang from 1.20 to 1.21". It returns "" for any other name that has
// Go in it, such as golang.org/x/text, "the Go SDK" or "the SDK for Go".
func goVersionAt(t token.List, i int) string {
	if !strings.HasPrefix(t[i].Lower, "go") || t.Word(i-1) == "for" {
		return ""
	}
	at := i
	if goNames[t[i].Lower] {
		at = t.Skip(i+1, 1, beforeGoVersion)
	}
	versionAt := func(at int) string {
		word := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(t.Word(at), "golang"), "go"), "-@")
		if !token.IsVersion(word) {
			return ""
		}
		return word
	}
	if versionAt(at) != "" && t.Word(at+1) == "to" {
		return cmp.Or(versionAt(at+2), versionAt(at))
	}
	return versionAt(at)
}

// isUnderOtherBump reports whether token i stands below a first line such as "Update the proxy to 1.4".
// What follows that line is the proxy's own changelog, with the Go that the proxy is built with.
func (r *reader) isUnderOtherBump(i int) bool {
	firstLine := slices.IndexFunc(r.tokens[:i], func(t token.Token) bool { return t.Text == token.Newline })
	return slices.ContainsFunc(r.findings, func(f finding) bool {
		return f.sort == Dependency && f.evidence == sure && f.at < firstLine && f.name != "go"
	})
}
