package effect

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// removal judges a word such as "remove" at i.
func (r reader) removal(c clause, i int) Effect {
	start := c.verbStart(i)
	everyday := everydayVerbs[c[i]]
	switch {
	case c.isPlanned(i):
		return c.plan(i)
	case doubts[c.word(start-1)], c.word(start-1) == "be":
		return None
	case participles[c[i]] && c.isPassive(start, i):
		return removedIf(r.tellsOfLoss(c, start, i))
	case c[i] == "removal" && c.word(i+1) == "of" && i <= 2:
		return removedIf(r.isOffered(c.object(i), false))
	case c.opens(i) && !advice[c.word(i+1)] && !joiners[c.word(i+1)] && !backstage[c[len(c)-1]]:
		needsProof := everyday || c[i] == "removing" && !r.breaking || c.word(i-1) == "and" && !r.breaking
		return removedIf(r.isOffered(c.object(i), needsProof) || !needsProof && r.namesWholePart(c, i))
	case strings.HasSuffix(c[i], "s") && c.word(i+1) == "support":
		return Removed // "Version 3 drops support for"
	}
	return None
}

// namesWholePart fits "Remove rescheduler" and "Remove the code for the deprecated store".
func (r reader) namesWholePart(c clause, verb int) bool {
	isOneWord := verb == len(c)-2 && !r.mends && !internal[c[verb+1]]
	return isOneWord || c.object(verb).noun() == "code" && c[verb:].has(outdated)
}

var (
	pastAuxiliaries = scan.Set("was were been")
	// "Delete any old files before you upgrade"
	advice = scan.Set("any your")
	// "Remove the token from the logs"
	backstage = scan.Set("logs errors messages dependencies tests docs documentation")
	// "the verbs get, delete and patch"
	joiners = scan.Set("and or ,")
)

// tellsOfLoss judges a passive, whose auxiliaries are from start to the participle at i.
// "The field has been removed" is news; "the field is dropped when it is empty" tells of behaviour.
func (r reader) tellsOfLoss(c clause, start, i int) bool {
	subject := c.subject(start)
	isNews := c[start:i].has(pastAuxiliaries) || start == i
	switch {
	case subject.isCircumstance():
		return false
	case isNews:
		return r.isOffered(subject.head(), everydayVerbs[c[i]])
	case c[i:].has(behaviours), everydayVerbs[c[i]] && !subject.has(supportWords):
		return false
	}
	return r.isOffered(subject.head(), !r.advises) || slices.Equal(subject, clause{codeName})
}

var (
	behaviours   = scan.Set("when whenever if unless during")
	supportWords = scan.Set("support deprecated")
)

func removedIf(holds bool) Effect {
	if holds {
		return Removed
	}
	return None
}

// isPassive fits "is removed", "is deprecated and removed", and a short "`old()` removed".
func (c clause) isPassive(start, i int) bool {
	switch {
	case c.word(start-1) == "we":
		return false
	case c[start:i].has(beings), c.word(i-1) == "now" && start > 1:
		return true
	case c.word(start-1) == "and":
		return c.word(start-2) == "deprecated"
	}
	const longestSubject = 5
	hasSubject := start > 0 && !openers[c[start-1]] && i <= longestSubject
	hasNoObject := i == len(c)-1 || c[i+1] == "," || c[i+1] == "("
	return hasSubject && hasNoObject
}

var beings = scan.Set("is are was were been being got")

// isPlanned fits "will be removed", "to be removed" and "scheduled for removal".
func (c clause) isPlanned(i int) bool {
	before := c[max(0, i-4):i]
	return before.has(futures) || c.word(i-1) == "be" && c.word(i-2) == "to" || c[i] == "removal" && c.word(i-1) == "for"
}

// plan takes a removal that is announced for a later release as a deprecation. "Old pods will be deleted" is none.
func (c clause) plan(i int) Effect {
	if !c[max(0, i-3):i].has(doubts) && c[i:].namesRelease() {
		return Deprecated
	}
	return None
}

var releaseWords = scan.Set(versionName + " future release releases version versions soon eventually later next")

func (c clause) namesRelease() bool { return c[:min(len(c), 8)].has(releaseWords) }

// isOffered reports whether the words name something that users rely on. Where they do not say, the note's kind
// decides, unless the verb is so common that it needs proof.
func (r reader) isOffered(thing clause, needsProof bool) bool {
	noun := thing.noun()
	switch {
	case len(thing) == 0, r.isDeadWeight(thing):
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
		return r.breaking && thing.has(names)
	}
	return r.breaking || r.advises || !r.mends && thing.has(names)
}

// isDeadWeight fits "a redundant rule" and "unused helpers", but not "the unused --port flag".
func (r reader) isDeadWeight(thing clause) bool {
	isNamed := thing.has(names)
	if thing.has(filler) {
		return !r.breaking || !isNamed
	}
	return thing[0] == "unused" && !r.breaking && !isNamed && !settings[thing.noun()]
}

var (
	outdated = scan.Set("deprecated obsolete")
	// "Remove the use of the deprecated API" changes nothing for users.
	usages = nounsOf("use usage call reference mention warning notice message test doc documentation dependency")
	names  = scan.Set(codeName)
	// Users may set these even though the program does not use them.
	settings = nounsOf(flagName + " flag option parameter argument setting field gate")
)

// noun returns the last known noun before any "of": "flag" of "the log flag", "use" of "the use of a flag".
func (c clause) noun() string {
	noun := ""
	for _, word := range c {
		switch {
		case (word == "of" || word == "and") && noun != "":
			return noun
		case offered[word], internal[word]:
			noun = word
		}
	}
	return noun
}

// deprecation judges a word such as "deprecated" at i. As an adjective ("the deprecated flag") it is no news.
func (c clause) deprecation(i int) Effect {
	start := c.verbStart(i)
	holds := false
	switch word := c[i]; {
	case doubts[c.word(start-1)]:
	case word == "deprecation":
		holds = c.announcesDeprecation(i)
	case word == "deprecate", word == "deprecates", word == "deprecating":
		holds = true
	case c.word(i-1) == "as", c.word(i-1) == "be":
		// "Mark it as deprecated" and "will be deprecated", but not "support for marking a version as deprecated"
		holds = !slices.Contains(c[:i], "marking") || c.opens(slices.Index(c, "marking"))
	case c.isPassive(start, i), c.word(i-1) == "and" && c[:i].has(beings):
		endsWithIt := i == len(c)-1 && c.word(start-1) == "which" && c[start] != "was" // ", which is deprecated."
		holds = c.word(i-1) == "now" || endsWithIt || !c.subject(start).isCircumstance()
	case word != "obsolete":
		isOnlyVerb := c.opens(i) && !c[i:].has(beings) && !slices.Contains(c[i:], "longer") // "Deprecated the --old flag."
		holds = isOnlyVerb || c.word(i+1) == "in" && c.word(i+2) == "favor" || c.word(i-1) == "marked"
	}
	if holds {
		return Deprecated
	}
	return None
}

var (
	warningWords = nounsOf("warning notice message")
	mendingVerbs = scan.Set("fix fixed fixes")
	addingVerbs  = scan.Set(`add adds added announce announcing emit emits print prints show shows issue issues raise raises
		start begin`)
)

// announcesDeprecation fits "Deprecation of X", "DEPRECATION: X" and "Add a deprecation warning".
func (c clause) announcesDeprecation(i int) bool {
	if warningWords[c.word(i+1)] && c.word(i+2) != ":" {
		comesWithOne := c.word(i-2) == "with" && !c[:i].has(mendingVerbs) // "It still works, with a deprecation warning"
		return (c[:i].has(addingVerbs) || comesWithOne) && !c[:i].has(doubts)
	}
	return c.opens(i) || c.word(i+1) == "of" && c[:i].has(addingVerbs)
}

// ending judges "no longer", whose second word is at i.
func (r reader) ending(c clause, i int) Effect {
	start, verb := c.verbStart(i-1), i+1
	for c.word(verb) == "be" || c.word(verb) == "a" || adverbs[c.word(verb)] {
		verb++
	}
	subject := c.subject(start)
	var thing clause
	switch word := c.word(verb); {
	case subject.isCircumstance():
		return None
	case offeredStates[word]:
		thing = subject.lastConjunct().head()
	case relyingVerbs[word]:
		return removedIf(r.breaking && c.object(verb).has(outdated))
	case offeringVerbs[word]:
		thing = append(append(thing, c.object(verb)...), subject.head()...)
	default:
		return None
	}
	isLoss := plainEndings[c[verb]] || strongEndings[c[verb]] && thing.has(names) || r.isOffered(thing, true)
	switch {
	case !isLoss:
		return None
	case c.word(start-1) == "will" && c[verb:].namesRelease():
		return Deprecated
	}
	return Removed
}
