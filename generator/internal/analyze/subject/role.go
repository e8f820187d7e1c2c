package subject

import (
	"slices"

	"github.com/annals/annals/generator/notes"
)

// role is the part that a name plays in a note, where no verb gives it a stage. Most names have none.
type role int8

const (
	// topic is a name that a note opens with and says nothing of, so that its heading speaks for it: "The --old flag."
	topic role = iota + 1
	// successor is what a note tells its readers to use: "Use --new instead."
	successor
	// venue is where, or by what, another thing is set: "WarmCache is removed from --feature-gates."
	venue
)

var beforeVenue = setOf("in from via through")

// findRoles gives each finding so far its role.
func (r *reader) findRoles() {
	start, end := r.topicBounds()
	for i, found := range r.findings {
		switch {
		case r.tokens.recommends(found.at):
			r.findings[i].role = successor
		case beforeVenue[r.tokens.word(r.tokens.skip(found.at-1, -1, articles))]:
			r.findings[i].role = venue
		case start <= found.at && found.at < end:
			r.findings[i].role = topic
		}
	}
}

// afterTopic may follow names that have no verb: "--old (unused)", "--old, which did nothing", "--old from the agent".
var afterTopic = setOf("( from which use", "", stop, newline, ";", ":")

// topicBounds returns the tokens of the names that open the text and have no verb. There may be none.
func (r *reader) topicBounds() (start, end int) {
	const longestLead = 6 // "agent: support for the old flag"
	t := r.tokens
	isName := func(i int) bool {
		return slices.ContainsFunc(r.findings, func(f finding) bool {
			return f.evidence != contrary && (f.at == i || slices.Contains(f.kinds, t[i].text))
		})
	}
	for start < min(len(t), longestLead) && t[start].text != stop && !isName(start) {
		start++
	}
	if start == len(t) || !isName(start) {
		return 0, 0
	}
	end = start
	for end < len(t) && (isName(end) || joiners[t.word(end)] || sortNouns[t.word(end)]) {
		end++
	}
	_, isSubject := t.verbBefore(start)
	isLabel := t.word(end) == ":" && removalVerbs[t.word(end+1)] // "--color: drop its short form"
	if !isSubject || isLabel || !afterTopic[t.word(end)] {
		return 0, 0
	}
	return start, end
}

var (
	choosingWords  = setOf("use using prefer favor favour", arrow)
	replacingWords = setOf("replace replaced superseded renamed migrate migrated switch move moved upgrade")
	towards        = setOf("to by with")
	// takingOver follows a successor: "pass --new instead", "--new replaces it".
	takingOver = setOf("instead replaces supersedes")
)

// recommends reports whether the clause of the name at i offers it in the place of something else.
func (t tokens) recommends(i int) bool {
	const reach = 8
	if next := t.skip(i+1, 1, sortNouns); takingOver[t.word(next)] {
		return true
	}
	for i, first := i-1, i-reach; i >= first && !sentenceEnds[t.word(i)]; i-- {
		switch word := t.word(i); {
		case removalVerbs[word], word == "instead" && t.word(i+1) == "of":
			return false
		case choosingWords[word]:
			return !t.isEndedUse(i)
		case towards[word] && t.sentenceBefore(i).hasAny(replacingWords):
			return true
		}
	}
	return false
}

// endingWords turn "use" from advice into what ends: "can no longer use", "the ability to use", "if you use".
var endingWords = setOf("longer not cannot t stop ability support if who that")

func (t tokens) isEndedUse(verb int) bool {
	isNoun := t.word(verb) == "use" && t.word(verb+1) == "of"
	return isNoun || t[max(0, verb-2):verb].hasAny(endingWords)
}

// stays reports whether a note shows that it does not take a subject away, given all that the note names.
func (n naming) stays(all []naming) bool {
	isRemoval := func(said statement) bool { return said.stage == Removed }
	isRemoved := func(other naming) bool { return slices.ContainsFunc(other.said, isRemoval) }
	return n.role == successor || n.role == venue && !isRemoved(n) && slices.ContainsFunc(all, isRemoved)
}

// statementsIn returns what a note says of a finding: by its words or else, for its topic, by a heading such as "Removed".
func (f finding) statementsIn(note *notes.Note) []statement {
	if len(f.said) > 0 || f.role != topic {
		return f.said
	}
	if slices.Contains(note.Kinds, notes.KindRemoval) && !slices.Contains(note.Kinds, notes.KindDeprecation) {
		return []statement{{stage: Removed}}
	}
	return nil
}
