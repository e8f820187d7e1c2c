package subject

import (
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

// findGo takes the version of the toolchain, which notes give in more ways than that of any library.
func (r *reader) findGo() {
	t := r.tokens
	for i, word := range t {
		if !strings.HasPrefix(word.Lower, "go") {
			continue
		}
		version := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(word.Lower, "golang"), "go"), "-@")
		at := i
		if goNames[word.Lower] {
			at = t.Skip(i+1, 1, beforeGoVersion)
			version = strings.TrimPrefix(t.Word(at), "go")
		}
		if t.Word(at+1) == "to" && token.IsVersion(strings.TrimPrefix(t.Word(at+2), "go")) {
			version = strings.TrimPrefix(t.Word(at+2), "go")
		}
		if !token.IsVersion(version) {
			continue
		}
		if sentence := sentenceAround(t, i); (sentence.HasAny(buildVerbs) || sentence.HasAny(bumpVerbs)) && !sentence.HasAny(demandWords) {
			r.add(Dependency, "Go", i, sure).version = strings.TrimPrefix(version, "v")
		}
	}
}
