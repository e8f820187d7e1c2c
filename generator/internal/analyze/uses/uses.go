// Package uses finds names in a user's own files: manifests, configuration, scripts and code.
// The script of the upgrade page (ts/upgrade/scan.ts) does the same; a browser test holds the two together.
package uses

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/symbol"
)

// Use is a place where a file names a symbol. It holds nothing else of the file.
type Use struct {
	symbol.Symbol
	File string
	Line int
	// Scopes are the programs that a flag is passed to, or the kind beside an API version. None stands for any.
	Scopes []string
	// Unsure is set if the word may name something else here.
	Unsure bool
}

// Concerns reports whether something that is said of the given programs or kinds, or of any, holds for this use.
func (u Use) Concerns(scopes []string) bool {
	isNamed := func(scope string) bool {
		return slices.ContainsFunc(u.Scopes, func(own string) bool { return isSameScope(scope, own) })
	}
	return len(scopes) == 0 || len(u.Scopes) == 0 || slices.ContainsFunc(scopes, isNamed)
}

// isSameScope allows for a note's plural, as in "NetworkPolicies", and for a file's "NetworkPolicyList".
func isSameScope(noted, used string) bool {
	used = strings.TrimSuffix(used, "List")
	return slices.Contains([]string{used, used + "List", used + "s", used + "es", strings.TrimSuffix(used, "y") + "ies"}, noted)
}

// Search is what to look for. The upgrade page reads it as JSON.
type Search struct {
	Symbols []symbol.Symbol `json:"symbols"`
	// Ambiguous are the gates whose names also mean something else. They count only where they are switched.
	Ambiguous []string `json:"ambiguous,omitempty"`
	Programs  Programs `json:"programs"`
}

// Found is what a user's files use.
type Found struct {
	// Uses are in the order of the files, then of the lines.
	Uses []Use
	// Files counts those that were read.
	Files int
}

// In searches the files.
func (s Search) In(files []File) *Found {
	x := newIndex(s)
	found := make([][]Use, len(files))
	parallel.Each(len(files), parallel.Cores(), func(i int) { found[i] = x.scan(files[i]) })
	return &Found{Uses: slices.Concat(found...), Files: len(files)}
}

type index struct {
	Search
	// byWord is keyed by the last word in lower case. others are the symbols that a word cannot lead to.
	byWord  map[string][]symbol.Symbol
	others  []symbol.Symbol
	metrics map[string]symbol.Symbol
}

func newIndex(s Search) *index {
	x := &index{Search: s, byWord: map[string][]symbol.Symbol{}, metrics: map[string]symbol.Symbol{}}
	seen := map[symbol.Symbol]bool{}
	for _, wanted := range s.Symbols {
		switch word := strings.ToLower(wanted.Word); {
		case seen[wanted]:
		case wanted.Form == symbol.Metric:
			x.metrics[wanted.Text] = wanted
		case wanted.Form == symbol.Phrase, wanted.Form == symbol.Prefix:
			x.others = append(x.others, wanted)
		default:
			x.byWord[word] = append(x.byWord[word], wanted)
		}
		seen[wanted] = true
	}
	return x
}

// scanner searches one file.
type scanner struct {
	*index
	File
	// lowerText is the file's text in lower case, and mentioned caches which words it has.
	lowerText string
	mentioned map[string]bool
	found     []Use
}

func (x *index) scan(file File) []Use {
	s := scanner{index: x, File: file, lowerText: strings.ToLower(file.Text), mentioned: map[string]bool{}}
	for _, root := range outline(file.Name, file.Text) {
		s.scanRow(root)
	}
	slices.SortStableFunc(s.found, func(a, b Use) int { return a.Line - b.Line })
	return s.found
}

// copiedKeys hold what a cluster has recorded of an object's past. Nobody applies that again.
var copiedKeys = []string{"kubectl.kubernetes.io/last-applied-configuration", "managedFields"}

func (s *scanner) scanRow(r *row) {
	if slices.Contains(copiedKeys, r.key) {
		return
	}
	for start := 0; start < len(r.text); start++ {
		end := start
		for end < len(r.text) && symbol.InWord(r.text[end]) {
			end++
		}
		if word := strings.Trim(r.text[start:end], "-"); word != "" {
			s.scanWord(newPlace(r, start+strings.Index(r.text[start:end], word), word))
		}
		start = end
	}
	for _, wanted := range s.others {
		if wanted.Form == symbol.Phrase && containsWhole(r.text, wanted.Text) || wanted.Form == symbol.Prefix && startsWord(r.text, wanted.Word) {
			s.found = append(s.found, Use{Symbol: wanted, File: s.Name, Line: r.line})
		}
	}
	for _, child := range r.children {
		s.scanRow(child)
	}
}

func (s *scanner) scanWord(p place) {
	if metric, ok := s.metricAt(p); ok {
		s.found = append(s.found, Use{Symbol: metric, File: s.Name, Line: p.line})
	}
	for _, wanted := range s.byWord[strings.ToLower(p.word)] {
		match := s.match(wanted, p)
		if match == no {
			continue
		}
		use, isForeign := Use{Symbol: wanted, File: s.Name, Line: p.line, Unsure: match == maybe}, false
		if wanted.Form == symbol.API {
			use.Scopes = p.kinds()
		} else if wanted.Form == symbol.Flag || strings.HasSuffix(p.before, "--") {
			use.Scopes, isForeign = s.Programs.given(p, s.Name)
		}
		if !isForeign {
			s.found = append(s.found, use)
		}
	}
}

// SeriesSuffixes end the names of the series of a histogram or a counter. A note may name the metric without them.
var SeriesSuffixes = []string{"_bucket", "_sum", "_count", "_total"}

func withoutSeriesSuffix(name string) string {
	if at := strings.LastIndexByte(name, '_'); at >= 0 && slices.Contains(SeriesSuffixes, name[at:]) {
		return name[:at]
	}
	return name
}

// metricAt returns the longest metric that the word ends in, since programs put a prefix of their own before it.
// A word between colons is part of the name of a recording rule.
func (s *scanner) metricAt(p place) (symbol.Symbol, bool) {
	if !strings.Contains(p.word, "_") || len(s.metrics) == 0 || p.isInRuleName() {
		return symbol.Symbol{}, false
	}
	for name := p.word; name == p.word || strings.Count(name, "_") >= 2; _, name, _ = strings.Cut(name, "_") {
		for _, spelling := range []string{name, withoutSeriesSuffix(name)} {
			if metric, ok := s.metrics[spelling]; ok {
				return metric, true
			}
		}
	}
	return symbol.Symbol{}, false
}

// mentions reports whether the file has a word, in any letter case.
func (s *scanner) mentions(word string) bool {
	word = strings.ToLower(word)
	if _, known := s.mentioned[word]; !known {
		s.mentioned[word] = containsWhole(s.lowerText, word)
	}
	return s.mentioned[word]
}
