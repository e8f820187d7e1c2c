package kinds

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/base/kubernetes"
)

// SIGName spells a SIG as krel does: api-machinery is API Machinery.
func SIGName(sig string) string {
	words := strings.Split(sig, "-")
	for i, word := range words {
		words[i] = cmp.Or(kubernetes.Spelling[word], Capitalize(word))
	}
	return strings.Join(words, " ")
}

// Capitalize raises the first letter.
func Capitalize(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}
