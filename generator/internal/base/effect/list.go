package effect

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/token"
)

// addList gives a statement its scope, and the items of the list that it announces: "These flags are removed: …".
// The first clause is the statement's own.
func (s *Statement) addList(rest []clause) {
	lead := rest[0]
	s.scope = rest[:1]
	at := lead.listStart()
	if at < 0 || len(s.taken) == 0 && !s.counts {
		return
	}
	s.taken = append(s.taken, lead.takenAfter(at)...)
	if at < len(lead) {
		return
	}
	hasBullets, isNested := false, false
	for i, c := range rest[1:] {
		opens := c[0].opens
		// "- These replacements exist since 1.4:" heads a nested list. It may hold new names, so only "old -> new" counts.
		if opens == token.Item && c.word(len(c)-1) == ":" && !c.has(cues) && (i == 0 || isNested) {
			hasBullets, isNested = true, true
			continue
		}
		if isNested && opens == token.Item && c.find(token.Arrow) < 0 && !c.has(announcers) {
			continue
		}
		if isParagraph := opens == token.Paragraph && (hasBullets || i > 0 && !c.isName(0)); isParagraph || c.has(announcers) {
			break
		}
		if hasBullets = hasBullets || opens == token.Item; opens != 0 {
			s.taken = append(s.taken, c.takenAfter(c.labelEnd())...)
		}
		s.scope = rest[:i+2]
	}
}

// listStart returns the place after the words that announce a list, or -1. It is len(c) if the items follow on other lines.
func (c clause) listStart() int {
	isPlural, followsVerb := false, false
	for i, w := range c {
		isPlural = isPlural || announcers[w.text] || w.text == "these" || offered[w.text] && strings.HasSuffix(w.text, "s")
		followsVerb = followsVerb || cues[c.word(i-1)]
		if w.text == ":" && followsVerb && (isPlural || i == len(c)-1 && cues[c.word(i-1)]) {
			return i + 1
		}
	}
	at := c.index(announcers)
	if at < 0 {
		return -1
	}
	for at < len(c) && c.word(at) != flagName && !c[at].first.Quoted {
		at++
	}
	return at
}

// labelEnd returns the place after a label such as "kubelet:" that opens an item, or 0.
func (c clause) labelEnd() int {
	if c.word(1) == ":" && c.word(0) != codeName && c.word(0) != flagName {
		return 2
	}
	return 0
}

// topic is the statement that a heading such as "Removed" makes of a note without such a verb: "The --old flag."
func topic(clauses []clause) Statement {
	c := clauses[0]
	s := Statement{Verb: Removes, counts: true, scope: clauses}
	if !c.subject(len(c)).head().has(removalVerbs) {
		s.taken = c.takenAfter(c.labelEnd())
	}
	return s
}
