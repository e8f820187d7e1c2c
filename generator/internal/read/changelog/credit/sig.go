package credit

import (
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/scan"
)

const maxSIGListLength = 400

// lastSIGs reads the list that text ends with: [SIG A, B and C], or after a trailer "Courtesy of SIG A" or sig-a.
func lastSIGs(text string) (sigs []string, start int) {
	floor := max(0, len(text)-maxSIGListLength)
	end := text[floor:]
	if strings.HasSuffix(end, "]") {
		open := strings.LastIndexByte(end, '[')
		if open < 0 || !HasSIGPrefix(end[open+1:]) {
			return nil, 0
		}
		return SIGNames(strings.TrimSuffix(end[open+1:len(end)-1], `\`)), len(strings.TrimSuffix(text[:floor+open], `\`))
	}
	if end == "" || !scan.IsAlphanumeric(end[len(end)-1]) {
		return nil, 0
	}
	after := strings.LastIndexByte(end, ')') + 1
	names := strings.TrimPrefix(strings.TrimLeft(end[after:], " "), "Courtesy of ")
	if after == 0 || !HasSIGPrefix(names) {
		return nil, 0
	}
	return SIGNames(names), floor + after
}

// HasSIGPrefix reports whether a text starts as "SIG Node" or "sig/node" do.
func HasSIGPrefix(text string) bool { return trimSIGPrefix(text) != text }

func trimSIGPrefix(text string) string {
	for _, prefix := range []string{"sig ", "sig-", "sigs ", "sig/"} {
		if len(text) > len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			return text[len(prefix):]
		}
	}
	return text
}

// SIGNames reads "SIG Apps and API Machinery" as apps and api-machinery. It returns nil if the list holds anything but names.
func SIGNames(list string) []string {
	var sigs []string
	list = strings.ReplaceAll(strings.ReplaceAll(list, "\n", " "), " and ", ",")
	for name := range strings.SplitSeq(list, ",") {
		for name = strings.TrimSpace(name); HasSIGPrefix(name); {
			name = trimSIGPrefix(name)
		}
		words := strings.Fields(strings.ToLower(name))
		if len(words) > 3 || strings.ContainsFunc(name, isNotInName) {
			return nil
		}
		if len(words) > 0 {
			sigs = scan.AddOnce(sigs, strings.Join(words, "-"))
		}
	}
	return sigs
}

func isNotInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ' ' && r != '-'
}
