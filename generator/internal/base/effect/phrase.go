package effect

import (
	"slices"
	"strings"
)

// This file finds the subject and the object of a verb.

// object returns the words after the verb at i, up to the first preposition or comma.
func (c clause) object(i int) clause {
	rest := c[min(i+1, len(c)):]
	if rest.word(0) == "of" || rest.word(0) == ":" {
		rest = rest[1:]
	}
	if end := rest.index(phraseEnds); end >= 0 {
		return rest[:end]
	}
	return rest
}

// withoutAsides leaves out what stands in parentheses.
func (c clause) withoutAsides() clause {
	words, depth := make(clause, 0, len(c)), 0
	for _, w := range c {
		switch {
		case w.text == "(":
			depth++
		case w.text == ")":
			depth = max(0, depth-1)
		case depth == 0:
			words = append(words, w)
		}
	}
	return words
}

// insideOpenAside returns the words after a parenthesis that is still open, if they have a name, and else all words.
func (c clause) insideOpenAside() clause {
	for i := len(c) - 1; i >= 0 && c.word(i) != ")"; i-- {
		if c.word(i) == "(" && c[i:].hasCode() {
			return c[i+1:]
		}
	}
	return c
}

// subject returns the words before the verb at i, from the last label on, without asides.
func (c clause) subject(i int) clause {
	words := c[:max(i, 0)].withoutAsides()
	for words.find(":") >= 0 {
		words = words[words.find(":")+1:]
	}
	return words
}

// head returns the words before the first preposition: "the flag" of "the flag for the log".
func (c clause) head() clause {
	for i, w := range c {
		if i > 0 && phraseEnds[w.text] && w.text != "," {
			return c[:i]
		}
	}
	return c
}

// lastConjunct drops what has had its own verb: it returns "B" of "A is gone and B".
func (c clause) lastConjunct() clause {
	if and := c.find("and"); and > 0 && c[:and].has(formsOfBe) {
		return c[and+1:]
	}
	return c
}

// isSubordinate reports whether a subject belongs to a condition or a relative clause, as in "a panic when a pod" and
// "the flag, which". In "the flag that was deprecated" the relative clause has had its verb, so the flag is the subject.
func (c clause) isSubordinate() bool {
	describesFix := strings.HasPrefix(c.word(0), "fix")
	if at := c.index(relatives); at > 0 && formsOfBe[c.word(at+1)] && !c[:at].has(conditions) {
		return describesFix
	}
	if c.word(len(c)-1) == "and" && c.has(predicates) {
		// In "--old has had no effect since 1.2 and", the next verb shares the subject of the last one.
		for !predicates[c.word(len(c)-1)] {
			c = c[:len(c)-1]
		}
	}
	for i, w := range slices.Backward(c) {
		switch {
		case w.text == ",", w.text == "graduated":
			return false
		case w.text == "as" && (c.word(i+1) == "of" || c.word(i+1) == "well"):
		case conditions[w.text]:
			return true
		}
	}
	return describesFix
}

// noun returns the last known noun before any "of": "flag" of "the log flag", "use" of "the use of a flag".
func (c clause) noun() string {
	noun := ""
	for _, w := range c {
		switch {
		case (w.text == "of" || w.text == "and") && noun != "":
			return noun
		case offered[w.text], internal[w.text]:
			noun = w.text
		}
	}
	return noun
}

// takenAfter returns the words from i on that a verb before them applies to: "--a, --b and the --c flag".
func (c clause) takenAfter(i int) clause {
	c = c[min(i, len(c)):].withoutAsides()
	if c.word(0) == "of" || c.word(0) == ":" {
		c = c[1:]
	}
	end, lastJoiner := 0, 0
	for ; end < len(c) && c.continuesPhrase(end); end++ {
		if joiners[c.word(end)] {
			lastJoiner = end
		}
	}
	switch {
	case c.word(end) == "from" && c.word(end+1) == "your":
		return nil // advice: "Remove --old from your scripts"
	case lastJoiner > 0 && predicates[c.word(end)] && c.word(lastJoiner-1) == ",":
		end = lastJoiner // "Remove --a, and --b is the default"
	}
	return c[:end].withoutParts()
}

func (c clause) continuesPhrase(i int) bool {
	switch text := c.word(i); {
	case c.leadsToSupported(i):
		return true
	case joiners[text]:
		next := c.word(i + 1)
		return !prepositions[next] && (c.isName(i+1) || joiners[next] || fillers[next] || offered[next])
	default:
		return !prepositions[text] && !predicates[text] && text != ":"
	}
}

// leadsToSupported matches the "for" of "support for --old", which takes the flag away as a whole.
func (c clause) leadsToSupported(i int) bool {
	return (c.word(i) == "for" || c.word(i) == "of") && c.word(i-1) == "support"
}

// takenBefore returns the words that the passive verb at i applies to. Of "A is GA, and B is removed" that is B.
// Of "A is GA, and the gate is removed" it is A, since "the gate" only refers back.
func (c clause) takenBefore(verb int) clause {
	c = c[:max(verb, 0)].insideOpenAside().withoutAsides()
	var taken clause
	isDirect, hadVerb := true, false
	for i, w := range c {
		switch {
		case w.text == ":", hadVerb && (joiners[w.text] || w.text == "but"):
			if c[i+1:].namesNewSubject() {
				taken, isDirect, hadVerb = nil, true, false
			}
		case w.text == "," && !isDirect:
			isDirect = !c.isName(i - 1) // "In 1.25, --old"
		case predicates[w.text]:
			isDirect, hadVerb = false, hadVerb || !c[:i].has(relatives)
		case prepositions[w.text] && !c.leadsToSupported(i):
			isDirect = false
		case isDirect:
			taken = append(taken, w)
		}
	}
	return taken.withoutParts()
}

// namesNewSubject reports whether the words after an "and" begin with a subject, and one that says more than "the gate".
func (c clause) namesNewSubject() bool {
	at := c.skip(0, 1, fillers)
	isVerb := predicates[c.word(at)] || at == 0 && !c.isName(0) && !c.has(formsOfBe) && !c.hasCode()
	return at < len(c) && !isVerb && !prepositions[c.word(at)] && !joiners[c.word(at)]
}

// withoutParts drops the names of which only a part is meant, as in "the --mode default value".
func (c clause) withoutParts() clause {
	var whole clause
	isPart := false
	for i, w := range slices.Backward(c) {
		switch {
		case parts[w.text]:
			// "the `owner` field" is the name itself
			isPart = !c.isName(i-1) || !members[w.text] || c.word(i-1) == flagName
		case w.text == "the":
			isPart = false
		case !isPart:
			whole = append(whole, w)
		}
	}
	slices.Reverse(whole)
	return whole
}
