package catalog

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// ComponentsOf returns the components that a note is about: its own, and those of other notes that its text names.
// Few notes on a component begin with its name, so a filter that knew only labels would hide most of them.
func (x *Index) ComponentsOf(e *Entry) []*Term {
	var found []*Term
	if own := x.Components.Term(e.Component); own != nil {
		found = append(found, own)
	}
	starts := x.componentsByFirstWord()
	if len(starts) == 0 {
		return found
	}
	words := splitWords(withoutURLs(e.Text))
	for i, word := range words {
		for _, component := range starts[word] {
			rest := words[i:min(len(words), i+len(component.words))]
			if slices.Equal(rest, component.words) && !slices.Contains(found, component.Term) {
				found = append(found, component.Term)
			}
		}
	}
	return found
}

type spelledTerm struct {
	*Term
	words []string
}

func (x *Index) indexComponentWords() map[string][]spelledTerm {
	starts := map[string][]spelledTerm{}
	for _, term := range x.Components.Terms {
		if words := splitWords(term.Name); len(words) > 0 {
			starts[words[0]] = append(starts[words[0]], spelledTerm{term, words})
		}
	}
	return starts
}

var webURL = regexp.MustCompile(`https?://\S+`)

func withoutURLs(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	return webURL.ReplaceAllString(text, " ")
}

// splitWords gives the words of a text in lower case and without a final s. KubeletConfiguration and
// kubelet_pods_total both begin with the word "kubelet".
func splitWords(text string) []string {
	words := make([]string, 0, len(text)/5)
	start, afterLower := -1, false
	for i, r := range text + " " {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if start >= 0 && (!inWord || afterLower && unicode.IsUpper(r)) {
			words, start = append(words, strings.TrimSuffix(strings.ToLower(text[start:i]), "s")), -1
		}
		if inWord && start < 0 {
			start = i
		}
		afterLower = unicode.IsLower(r)
	}
	return words
}
