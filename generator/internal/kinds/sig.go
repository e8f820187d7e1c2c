package kinds

import (
	"cmp"
	"strings"
	"unicode"
)

// sigWords are the words that are not simply capitalized.
var sigWords = map[string]string{
	"api": "API", "aws": "AWS", "cli": "CLI", "gcp": "GCP", "ui": "UI", "vsphere": "vSphere", "vmware": "VMWare", "openstack": "OpenStack",
}

// SIGName spells a SIG as krel does: api-machinery is API Machinery.
func SIGName(sig string) string {
	words := strings.Split(sig, "-")
	for i, word := range words {
		words[i] = cmp.Or(sigWords[word], Capitalize(word))
	}
	return strings.Join(words, " ")
}

// Capitalize raises the first letter.
func Capitalize(text string) string {
	letters := []rune(text)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}
