package subject

import "strings"

var (
	goNames = setOf("go golang")
	// "built with Go 1.21.3", "Update to golang 1.21"
	buildVerbs      = setOf("built build builds building compile compiled compiles use uses using")
	beforeGoVersion = setOf("version versions toolchain runtime to from :")
	// "The oldest supported Go is 1.20" names no version that a release is built with.
	demandWords = setOf("minimum require requires required support supports recommend")
)

// findGo takes the version of the toolchain, which notes give in more ways than that of any library.
func (r *reader) findGo() {
	t := r.tokens
	for i, word := range t {
		if !strings.HasPrefix(word.lower, "go") {
			continue
		}
		version := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(word.lower, "golang"), "go"), "-@")
		at := i
		if goNames[word.lower] {
			at = t.skip(i+1, 1, beforeGoVersion)
			version = strings.TrimPrefix(t.word(at), "go")
		}
		if t.word(at+1) == "to" && isVersion(strings.TrimPrefix(t.word(at+2), "go")) {
			version = strings.TrimPrefix(t.word(at+2), "go")
		}
		if !isVersion(version) {
			continue
		}
		if sentence := t.sentence(i); (sentence.hasAny(buildVerbs) || sentence.hasAny(bumpVerbs)) && !sentence.hasAny(demandWords) {
			r.add(Dependency, "Go", i, sure).version = strings.TrimPrefix(version, "v")
		}
	}
}
