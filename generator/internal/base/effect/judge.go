package effect

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/token"
)

// judge reads the clauses of one note. Its fields decide where the words do not say what type of thing is removed.
type judge struct {
	Filing
	// advises is set if the note says what to use now.
	advises bool
}

func advises(clauses []clause) bool {
	for n, c := range clauses {
		for i, w := range c {
			isOrder := w.text == "use" && (i == 0 && n > 0 || c.word(i-1) == "please")
			if isOrder || migrationWords[w.text] || w.text == "longer" && c.word(i+1) == "supported" {
				return true
			}
		}
	}
	return false
}

func (j judge) statements(c clause) []Statement {
	var found []Statement
	for i, w := range c {
		var s Statement
		switch {
		case removalVerbs[w.text]:
			s = j.removal(c, i)
		case deprecationWords[w.text]:
			s = c.deprecation(i)
		case w.text == "longer" && c.word(i-1) == "no":
			s = j.ending(c, i)
		case goneWords[w.text]:
			s = c.disappearance(i)
		case renameVerbs[w.text], w.text == token.Arrow:
			s = j.rename(c, i)
		case restoreVerbs[w.text]:
			s = c.restoration(i)
		}
		if s.counts = s.counts && !c.isChore(); s.Verb != 0 {
			found = append(found, s)
		}
	}
	return found
}

// removal judges a word such as "remove" at i.
func (j judge) removal(c clause, i int) Statement {
	verb, start := c.word(i), c.verbStart(i)
	s := Statement{Verb: Removes, Series: c.seriesAfter(i)}
	switch {
	case c.isPlanned(i):
		// "Old pods will be deleted" announces nothing.
		return Statement{Verb: Plans, counts: !c[max(0, i-3):i].has(doubts) && c[i:].namesRelease()}
	case verb == "removed" && c.word(i-1) == "not" && formsOfBe[c.word(i-2)]:
		return Statement{Verb: Restores, taken: c.takenBefore(i - 2)}
	case doubts[c.word(start-1)], c.word(start-1) == "be":
		return Statement{}
	case participles[verb] && c.isPassive(start, i):
		return j.passiveRemoval(c, start, i)
	case verb == "removal" && c.word(i+1) == "of" && i <= 2:
		s.counts = j.isOffered(c.object(i), false)
	case c.opens(i) && !adviceObjects[c.word(i+1)] && !joiners[c.word(i+1)]:
		isWeakVerb := verb == "removing" || c.word(i-1) == "and"
		needsProof := everydayVerbs[verb] || isWeakVerb && !j.Breaking
		isPublic := j.isOffered(c.object(i), needsProof) || !needsProof && j.namesWholePart(c, i)
		s.counts = isPublic && !nonPublicPlaces[c.word(len(c)-1)]
	case strings.HasSuffix(verb, "s") && c.word(i+1) == "support":
		s.counts = true // "Version 3 drops support for"
	case participles[verb] && c.word(i-1) == "and" && c[:i].has(formsOfBe):
		s.taken = c.takenBefore(start) // "The gate is GA and removed"
		return s
	case commandWords[verb], c[:i].has(adviceOrCondition), c.word(i-1) == "to", c.word(i-1) == "the", verb == "removal":
		return Statement{}
	}
	s.taken = c.takenAfter(i + 1)
	if len(s.taken) == 0 && c.word(i-1) == ":" && i <= 2 {
		s.taken = c.takenBefore(i) // "`--old`: removed"
	}
	return s
}

// namesWholePart matches "Remove rescheduler" and "Remove the code for the deprecated store".
func (j judge) namesWholePart(c clause, verb int) bool {
	isOneWord := verb == len(c)-2 && !j.Fix && !internal[c.word(verb+1)]
	return isOneWord || c.object(verb).noun() == "code" && c[verb:].has(outdated)
}

// passiveRemoval judges the participle at i, whose auxiliaries begin at start.
// "The field has been removed" is news; "the field is dropped when it is empty" describes behaviour.
func (j judge) passiveRemoval(c clause, start, i int) Statement {
	subject, isEveryday := c.subject(start), everydayVerbs[c.word(i)]
	s := Statement{Verb: Removes, Series: c.seriesAfter(i), taken: c.takenBefore(start)}
	switch isPast := c[start:i].has(pastAuxiliaries) || start == i; {
	case subject.isSubordinate(), !isPast && c[i:].has(behaviours):
		return Statement{}
	case isPast:
		s.counts = j.isOffered(subject.head(), isEveryday)
	case !isEveryday || subject.has(supportWords):
		s.counts = j.isOffered(subject.head(), !j.advises) || len(subject) == 1 && subject.has(names)
	}
	return s
}

// disappearance judges "is gone", "got rid of" and "not supported anymore".
func (c clause) disappearance(i int) Statement {
	s := Statement{Verb: Removes}
	start := c.verbStart(i)
	switch c.word(i) {
	case "rid":
		if c.opens(i - 1) {
			s.taken = c.takenAfter(i + 1)
		}
		return s
	case "anymore":
		if start = c.verbStart(i - 2); c.word(i-2) != "not" || !offeredStates[c.word(i-1)] || partialEndings[c.word(i-1)] {
			return Statement{}
		}
	}
	if start == i || c.subject(start).isSubordinate() {
		return Statement{} // "--prune sees that old files are gone"
	}
	s.taken = c.takenBefore(start)
	s.counts = s.taken.has(names)
	return s
}

// isOffered reports whether the words name something that users rely on. Where they do not say, the note's filing
// decides, unless the verb is so common that it needs proof.
func (j judge) isOffered(thing clause, needsProof bool) bool {
	noun := thing.noun()
	switch {
	case len(thing) == 0, j.isCleanup(thing):
		return false
	case thing.has(outdated) && !usages[noun]:
		return true
	case internal[noun]:
		return false
	case offered[noun]:
		return true
	case thing.has(internal):
		return false
	case needsProof:
		return j.Breaking && thing.has(names)
	}
	return j.Breaking || j.advises || !j.Fix && thing.has(names)
}

// isCleanup matches "a redundant rule" and "unused helpers", but not "the unused --port flag".
func (j judge) isCleanup(thing clause) bool {
	isNamed := thing.has(names)
	if thing.has(needless) || thing.find("private") >= 0 {
		return !j.Breaking || !isNamed
	}
	isMarked := j.Breaking || isNamed
	return thing.word(0) == "unused" && !isMarked && !settings[thing.noun()]
}

// ending judges "no longer", whose second word is at i.
func (j judge) ending(c clause, i int) Statement {
	start, verb := c.verbStart(i-1), i+1
	for c.word(verb) == "be" || c.word(verb) == "a" || adverbs[c.word(verb)] {
		verb++
	}
	text, subject := c.word(verb), c.subject(start)
	s := Statement{Verb: Removes, Series: c.seriesAfter(verb), Unserved: text == "served"}
	var thing clause
	switch {
	case subject.isSubordinate():
		return Statement{}
	case text == "use" && c.word(i-2) == "can" && c.object(verb).hasCode():
		s.taken, s.counts = c.takenAfter(verb+1), true
		return s
	case relyingVerbs[text]:
		s.counts = j.Breaking && c.object(verb).has(outdated)
		return s
	case offeredStates[text]:
		thing = subject.lastConjunct().head()
	case offeringVerbs[text]:
		thing = slices.Concat(c.object(verb), subject.head())
	default:
		return Statement{}
	}
	switch {
	case offeringVerbs[text] && !strings.HasPrefix(text, "exist"):
		s.taken = c.takenAfter(verb + 1)
	case s.Unserved && c.word(verb+1) == "from": // "Timer is no longer served from jobs/v1beta1"
		s.taken = slices.Concat(c.takenBefore(start), c.takenAfter(verb+2))
	case !partialEndings[text]:
		s.taken = c.takenBefore(start)
	}
	s.counts = plainEndings[text] || strongEndings[text] && thing.has(names) || j.isOffered(thing, true)
	if series := c[verb:].firstSeries(); c.word(start-1) == "will" && (series != "" || c[verb:].namesRelease()) {
		s.Verb, s.Series = Plans, series
	}
	return s
}

// rename judges "rename a to b", "a is replaced by b" and "a -> b". What is only replaced may be internal, or may stay.
func (j judge) rename(c clause, i int) Statement {
	start := c.verbStart(i)
	s := Statement{Verb: Renames, counts: strings.HasPrefix(c.word(i), "renam") || j.Breaking || j.Effect == Removed}
	switch {
	case c.isPlanned(i), doubts[c.word(start-1)], c.subject(start).isSubordinate():
		return Statement{}
	case c.word(i) == token.Arrow, c[start:i].has(formsOfBe), towards[c.word(i+1)]:
		s.taken = c.takenBefore(start)
	case c.opens(i), c.word(i) == "replaces":
		s.taken = c.takenAfter(i + 1)
	}
	return s
}

// restoration judges "Restore the --old flag" and "The plugins have been restored".
func (c clause) restoration(i int) Statement {
	switch start := c.verbStart(i); {
	case c.isPlanned(i), doubts[c.word(start-1)], c.subject(start).isSubordinate():
	case c[start:i].has(formsOfBe):
		return Statement{Verb: Restores, taken: c.takenBefore(start)}
	case c.opens(i):
		return Statement{Verb: Restores, taken: c.takenAfter(i + 1)}
	}
	return Statement{}
}
