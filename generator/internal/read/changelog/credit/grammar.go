package credit

import (
	"regexp"
	"slices"
	"strings"
)

// shape is the type of a token. Each is a letter, so that a regular expression can match a run of tokens.
type shape byte

const (
	openBracket shape = 'a' + iota
	closeBracket
	comma
	stop
	dash
	number   // a PR, an issue, a ticket or a linked commit
	bareHash // a commit without a link, which counts only in a group
	author
	sigList
	group // brackets that name something, with all that they hold
	wordAnd
	wordBy
	wordContributed // a word before "by" that names the author, not a reporter
	wordIn
	wordCloses
	wordIssue
	wordPR
	filler
)

var (
	// "contributed by @a and @b in PR #1 and #2"
	byAuthors = sequence(
		optional(wordContributed), wordBy, optional(filler), author,
		repeated(atLeastOne(either(comma, wordAnd)), author),
		optional(inPR, repeated(wordAnd, number)),
	)
	// "in PR #1"
	inPR = sequence(wordIn, optional(wordPR), number)
	// "(abc1234), closes #1 #2"
	closingGroup = sequence(group, optional(comma), wordCloses, number, repeated(optional(comma), number))
	// "issue #1, PR #2"
	namedNumber = sequence(optional(either(wordPR, wordIssue)), number)
	numbers     = sequence(namedNumber, repeated(optional(comma), namedNumber))
	// "#1, #2 @a" and "(#1) @a"
	referencesAndAuthors = sequence(either(numbers, group), repeated(optional(comma), author))

	// trailerGrammar matches the longest run of tokens that a text ends with and that makes a trailer.
	trailerGrammar = regexp.MustCompile(atLeastOne(either(
		byAuthors,
		sequence(author, inPR),
		closingGroup,
		referencesAndAuthors,
		sigList, comma, stop, dash,
	)).expression() + "$")
)

// rule is a shape, or a pattern of them.
type rule interface{ expression() string }

type pattern string

func (p pattern) expression() string { return string(p) }

func (s shape) expression() string { return string(rune(s)) }

func joined(rules []rule, joint string) pattern {
	parts := make([]string, len(rules))
	for i, r := range rules {
		parts[i] = r.expression()
	}
	return pattern("(?:" + strings.Join(parts, joint) + ")")
}

func sequence(rules ...rule) pattern   { return joined(rules, "") }
func either(rules ...rule) pattern     { return joined(rules, "|") }
func optional(rules ...rule) pattern   { return sequence(rules...) + "?" }
func repeated(rules ...rule) pattern   { return sequence(rules...) + "*" }
func atLeastOne(rules ...rule) pattern { return sequence(rules...) + "+" }

// trailerStart returns the index of the first token of the trailer that the tokens end with, or -1.
func trailerStart(tokens []token) int {
	if isUsualTrailer(tokens) {
		return 0
	}
	letters := make([]byte, len(tokens))
	for i := range tokens {
		letters[i] = byte(tokens[i].shape)
	}
	if at := trailerGrammar.FindIndex(letters); at != nil {
		return at[0]
	}
	return -1
}

// isUsualTrailer spares most notes the regular expression: they end with one group, and perhaps SIGs.
func isUsualTrailer(tokens []token) bool {
	tokens = tokens[countLeading(tokens, stop):]
	return len(tokens) == 1 && startWith(tokens, group) || len(tokens) == 2 && startWith(tokens, group, sigList)
}

// countLeading counts the first tokens that have one of the shapes.
func countLeading(tokens []token, shapes ...shape) (count int) {
	for count < len(tokens) && slices.Contains(shapes, tokens[count].shape) {
		count++
	}
	return count
}

// startWith reports whether the first tokens have these shapes, in this order.
func startWith(tokens []token, shapes ...shape) bool {
	hasShape := func(t token, s shape) bool { return t.shape == s }
	return len(tokens) >= len(shapes) && slices.EqualFunc(tokens[:len(shapes)], shapes, hasShape)
}

// include reports whether one of the tokens has one of the shapes.
func include(tokens []token, shapes ...shape) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return slices.Contains(shapes, t.shape) })
}
