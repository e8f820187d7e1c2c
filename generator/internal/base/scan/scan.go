// Package scan holds the small tests on text that all readers use.
package scan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Set returns the words of a text as a set.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// LastWord returns the letters that text ends with, in lower case.
func LastWord(text string) string {
	text = strings.TrimRight(text, " \t\n")
	return strings.ToLower(text[len(strings.TrimRightFunc(text, unicode.IsLetter)):])
}

// StartsWithAny reports whether text starts with one of the characters.
func StartsWithAny(text, characters string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune(characters, first)
}

// ContainsFold is strings.Contains in any letter case, for ASCII that starts with a small letter. It copies nothing.
func ContainsFold(text, word string) bool {
	const lowerCase = 0x20
	for at := 0; at+len(word) <= len(text); at++ {
		if text[at]|lowerCase == word[0] && strings.EqualFold(text[at:at+len(word)], word) {
			return true
		}
	}
	return false
}

// IsUpper reports whether a byte is a capital of ASCII.
func IsUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// IsLower reports whether a byte is a small letter of ASCII.
func IsLower(c byte) bool { return 'a' <= c && c <= 'z' }

// IsDigit reports whether a byte is a digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsAlphanumeric reports whether c is a letter or a digit of ASCII.
func IsAlphanumeric(c byte) bool { return IsLower(c) || IsUpper(c) || IsDigit(c) }

// IsDigits reports whether text is one or more digits.
func IsDigits(text string) bool {
	return text != "" && strings.TrimLeft(text, "0123456789") == ""
}

// HasDigit reports whether text has a digit.
func HasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// IsNumber reports whether text can be the number of a PR or an issue.
func IsNumber(text string) bool { return len(text) <= 9 && IsDigits(text) && text[0] != '0' }

// IsHex reports whether text can be the hash of a commit, whole or cut short.
func IsHex(text string) bool {
	return len(text) >= 7 && len(text) <= 64 && strings.TrimLeft(text, "0123456789abcdef") == ""
}

// Number returns 0 for a text that is no number.
func Number(text string) int {
	number, _ := strconv.Atoi(text)
	return number
}

// MatchIf spares the many texts that cannot match the cost of a regular expression.
func MatchIf(possible bool, pattern *regexp.Regexp, text string) []string {
	if !possible {
		return nil
	}
	return pattern.FindStringSubmatch(text)
}

// Submatches returns the first group of every match.
func Submatches(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// AddOnce appends each value unless it is among the last few hundred, which keeps a huge list linear.
func AddOnce[T comparable](list []T, values ...T) []T {
	const searched = 256
	for _, value := range values {
		if !slices.Contains(list[max(0, len(list)-searched):], value) {
			list = append(list, value)
		}
	}
	return list
}

var endsAddress = [utf8.RuneSelf]bool{
	'(': true, ')': true, '<': true, '>': true, '[': true, ']': true, '"': true, '`': true, 0x7f: true,
}

// AddressEnd returns where the bare URL that holds text[at] ends.
func AddressEnd(text string, at int) int {
	end := at + 1
	for end < len(text) && ' ' < text[end] && text[end] < utf8.RuneSelf && !endsAddress[text[end]] {
		end++
	}
	return at + max(1, len(strings.TrimRight(text[at:end], ".,;:!*_")))
}

// ContinuesSentence reports whether text starts with a small letter.
func ContinuesSentence(text string) bool {
	text = strings.TrimLeft(text, " \n")
	return text != "" && 'a' <= text[0] && text[0] <= 'z'
}

// Satisfies reports whether the result of a comparison is what an operator such as ">=" asks for. No operator asks for equality.
func Satisfies(order int, operator string) bool {
	switch {
	case operator == "!=":
		return order != 0
	case order < 0:
		return strings.HasPrefix(operator, "<")
	case order > 0:
		return strings.HasPrefix(operator, ">")
	}
	return operator != "<" && operator != ">"
}
