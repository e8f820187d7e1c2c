package subject

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
)

// spellings finds gates that a note writes as words: "Ephemeral containers" for EphemeralContainers.
type spellings struct {
	// names holds each gate by its letters, and starts every beginning of those.
	names  map[string]string
	starts set
}

func newSpellings(gates []string) spellings {
	s := spellings{map[string]string{}, set{}}
	for _, gate := range gates {
		letters := singular(strings.ReplaceAll(strings.ToLower(gate), "-", ""))
		// Of WarmCache and a misspelled WarmCaches, the first stays.
		if s.names[letters] == "" {
			s.names[letters] = gate
		}
		for i := range len(letters) {
			s.starts[letters[:i+1]] = true
		}
	}
	return s
}

func singular(word string) string { return strings.TrimSuffix(word, "s") }

// at returns the longest gate that the words from i on spell, and the index after it. They are in lower case.
func (s spellings) at(words []string, i int) (gate string, end int) {
	letters := ""
	for next := i; next < len(words); next++ {
		letters += strings.ReplaceAll(words[next], "-", "")
		if name := s.names[singular(letters)]; name != "" {
			gate, end = name, next+1
		}
		if !s.starts[letters] {
			break
		}
	}
	return gate, end
}

// in returns the gates that the words spell, but for those that are known to be there.
func (s spellings) in(words, known []string) []string {
	var gates []string
	for i := 0; i < len(words); i++ {
		if gate, end := s.at(words, i); gate != "" {
			if i = end - 1; !slices.Contains(gates, gate) && !slices.Contains(known, gate) {
				gates = append(gates, gate)
			}
		}
	}
	return gates
}

// joined makes one token of the words of each gate.
func (s spellings) joined(t token.List, gates set) token.List {
	words := lowerWords(t)
	var joined token.List
	for i := 0; i < len(t); i++ {
		word := t[i]
		if gate, end := s.at(words, i); gate != "" && !gates[word.Text] && !continuesName(t, i) {
			word, i = token.Token{Text: gate, Lower: token.LowerASCII(gate), Quoted: word.Quoted}, end-1
		}
		joined = append(joined, word)
	}
	return joined
}

// continuesName reports whether token i goes on with a longer name, which starts with a word in camel case.
// "AzureDisk CSI migration" and "OpenStack Cinder CSI migration" are not CSIMigration.
func continuesName(t token.List, i int) bool {
	const longestName = 3
	for at := i - 1; at >= max(0, i-longestName); at-- {
		if isCamelCase(t[at].Text) {
			return true
		}
		if !scan.IsUpper(t[at].Text[0]) {
			break
		}
	}
	return false
}
