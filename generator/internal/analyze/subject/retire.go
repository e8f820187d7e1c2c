package subject

import (
	"slices"
	"strings"
)

// This file reads whether a name is what a note removes or deprecates, and not only near such a word:
// "Remove --old" and "--old is deprecated" say so; "Remove the check of --old" and "use --new instead" do not.

var (
	removalVerbs     = setOf("remove removes removed removing removal drop drops dropped delete deletes deleted retire retired")
	deprecationVerbs = setOf("deprecate deprecates deprecating deprecation deprecated")
	beings           = setOf("is are was were has have been")
	adverbs          = setOf("now also finally completely entirely fully formally officially marked as being both all")
	// sortNouns say what a name is, and so may stand between it and its verb.
	sortNouns = setOf(`flag flags option options argument arguments arg args parameter parameters switch cli command line command-line
		metric metrics prometheus counter gauge histogram feature features gate gates feature-gate feature-gates featuregate
		api apis version versions group alpha beta ga deprecated`)
	// partNouns name a part or an aspect of the thing, which stays.
	partNouns = setOf(`value values default defaults label labels bucket buckets usage use check checks validation warning warnings
		field fields shorthand restriction requirement dependency reference references test tests documentation prefix suffix`)
	// prepositions before a name make it something other than the subject or the object.
	prepositions = setOf(`from in on at to with when if by via instead use using uses favor favour as of for under without into
		set sets setting pass passing unless while where because since than replaced replaces add adds added`)
	// turns end what a sentence says of its subject.
	turns = setOf(`when if because so but use please instead while where until unless once by
		favor favour`, stop, newline, ";", ":")
	sentenceEnds = setOf("", stop, newline, ";", ":")
	endedVerbs   = setOf("supported served available specified exists exist accepted recognized recognised exposed reported emitted")
	pluralNouns  = setOf("following these flags options arguments metrics gates feature-gates features apis versions")
)

// longestAside bounds the tokens between a name and its verb.
const longestAside = 28

// retirements returns what a text says of the end of the list of names from start to end.
func (t tokens) retirements(start, end int) []statement {
	after := t.skip(end, 1, sortNouns)
	// "--mode default value", "--mode empty default value"
	isPart := partNouns[t.word(after)] && t.word(after-1) != "deprecated" || t.word(after+1) == "default" && t.word(after+2) == "value"
	hasValue := t.word(end) == "=" || t.word(start+1) == "="
	// In "the --feature-gates flags are removed" one name stands for several settings of it.
	isAttribute := end == start+1 && t.word(end) == "flags" && !joiners[t.word(start-1)] && beings[t.word(end+1)]
	isAdvice := t.word(after) == "from" && t.word(after+1) == "your" // "Remove --old from your scripts"
	if isPart || hasValue || isAttribute || isAdvice || t.word(start-1) == arrow {
		return nil
	}
	stage, isSubject := t.verbBefore(start)
	if stage == Removed || stage == Deprecated && !t.isPredicateNext(after) {
		return append([]statement{{stage: stage}}, t.datedAside(end)...)
	}
	if isSubject || stage != "" {
		if found := t.verbsAfter(end); len(found) > 0 {
			return found
		}
	}
	return t.announcement(start)
}

// isPredicateNext tells "Deprecated flag --old is removed" from "Deprecated flag --old".
func (t tokens) isPredicateNext(i int) bool { return beings[t.word(i)] || t.word(i) == "will" }

// verbBefore returns the stage if the name at start is the object of a verb, or else whether it may be a subject.
func (t tokens) verbBefore(start int) (stage string, isSubject bool) {
	const mostWords = 9
	for i := start - 1; i >= max(0, start-mostWords); i-- {
		switch word := t.word(i); {
		case sentenceEnds[word] && (word != ":" || !sortNouns[t.word(i-1)]):
			return "", true
		case commandWords[word] && !t.opensClause(i) && !beforeOrders[t.word(i-1)]:
			return "", false // "widget delete --all"
		case removalVerbs[word] && !beings[t.word(t.skip(i-1, -1, adverbs))] || word == "removed" && t.word(i-2) == "we":
			return t.unlessHedged(i, Removed), false
		case word == "of" && t.word(i-1) == "rid":
			return t.unlessHedged(i-2, Removed), false
		case offeringVerbs[word] && t.word(i-1) == "longer" && t.word(i-3) != "will":
			return t.unlessHedged(i, Removed), false
		case deprecationVerbs[word] && (word != "deprecated" || t.opensClause(i)):
			return t.unlessHedged(i, Deprecated), false
		case word == "of" && (t.word(i-1) == "removal" || t.word(i-1) == "deprecation"):
		case (word == "for" || word == "of") && t.word(i-1) == "support":
		case word == "and" && t.word(i-1) == ",", word == "," && i < start-1 && !t.sentenceBefore(i).hasAny(removalVerbs):
			return "", true
		case prepositions[word], partNouns[word]:
			return "", false
		case beings[word]:
			return "", t[i:start].hasAny(joiners) || t.word(start-1) == ":"
		}
	}
	return "", start <= mostWords
}

var (
	commandWords = setOf("remove removing delete drop")
	beforeOrders = setOf(", ) and also required")
	// "The agent no longer accepts --old"
	offeringVerbs = setOf("accepts supports serves recognizes recognises")
)

func (t tokens) opensClause(i int) bool {
	before := t.word(i - 1)
	return i == 0 || sentenceEnds[before] || before == "we" || before == "and" && !t.sentenceBefore(i).hasAny(removalVerbs)
}

// sentenceBefore returns the tokens of the sentence that stand before i.
func (t tokens) sentenceBefore(i int) tokens {
	start := i
	for start > 0 && t[start-1].text != stop && t[start-1].text != newline {
		start--
	}
	return t[start:i]
}

// adviceWords stand before a verb that tells the reader what to do, or what is planned.
var adviceWords = setOf("to please should must will not can may revert reverts reverted un")

func (t tokens) unlessHedged(verb int, stage string) string {
	isAdvice := adviceWords[t.word(verb-1)] || adviceWords[t.word(verb-2)] && t.word(verb-2) != "to"
	if isAdvice || t.sentenceBefore(verb).hasAny(conditions) {
		return ""
	}
	return stage
}

var conditions = setOf("if when")

// verbsAfter reads "is deprecated", "has been removed", ", deprecated since 1.2, is removed" and "is no longer served".
func (t tokens) verbsAfter(end int) []statement {
	var found []statement
	hasVerb, depth := false, 0
	for i := end; i < min(len(t), end+longestAside); i++ {
		word := t.word(i)
		switch {
		case word == "(":
			depth++
		case word == ")":
			depth--
		case turns[word] && depth <= 0, word == "now" && !hasVerb && !t.isParticipleNext(i):
			return found
		case hasVerb && t.startsOtherSubject(i), !hasVerb && otherPredicates[word]:
			return found
		case beings[word]:
			hasVerb = true
		case word == "deprecated" && !t.isPlanOrDenial(i):
			found = append(found, statement{stage: Deprecated, series: t.seriesAfter(i)})
		case (word == "removed" || word == "dropped") && !t.isPlanOrDenial(i) && depth <= 0:
			found = append([]statement{{stage: Removed, series: t.seriesAfter(i)}}, found...)
		case (goneWords[word] || t.isNotAnymore(i)) && t.isBarePredicate(end, i):
			found = append([]statement{{stage: Removed, series: t.seriesAfter(i)}}, found...)
		case word == "longer" && t.word(i-2) != "will" && endedVerbs[t.word(t.skip(i+1, 1, beWords))]:
			found = append([]statement{{stage: Removed, series: t.seriesAfter(t.skip(i+1, 1, beWords))}}, found...)
		}
	}
	return found
}

var (
	beWords = setOf("be")
	// otherPredicates show that the sentence says something else of the name: "--all can show deprecated metrics".
	otherPredicates = setOf("can may over than", arrow)
)

// goneWords also tell what a program does to its data ("--prune sees that old files are gone"), so they count only
// right after the name.
var goneWords = setOf("gone deleted retired discontinued withdrawn")

// isNotAnymore fits "not supported anymore".
func (t tokens) isNotAnymore(i int) bool {
	return t.word(i) == "not" && endedVerbs[t.word(i+1)] && t.word(i+2) == "anymore"
}

// isBarePredicate reports whether only words such as "flag is now" stand between a name's end and the word at i.
func (t tokens) isBarePredicate(end, i int) bool {
	verb := t.skip(end, 1, sortNouns)
	isContent := func(word token) bool { return !beings[word.lower] && !adverbs[word.lower] }
	return verb < i && !slices.ContainsFunc(t[verb:i], isContent)
}

func (t tokens) isParticipleNext(i int) bool {
	next := t.word(t.skip(i, 1, adverbs))
	return next == "removed" || next == "deprecated"
}

// startsOtherSubject fits the "and" of "--old is beta and the --older flag is removed".
func (t tokens) startsOtherSubject(i int) bool {
	if t.word(i) != "and" && t.word(i) != "," || i+1 >= len(t) {
		return false
	}
	next := t[i+1]
	if next.lower == "the" || next.lower == "its" {
		return t.gateWordsAt(i+2) == 0 && t.word(i+2) != "flag" && t.word(i+2) != "corresponding"
	}
	return next.quoted || strings.HasPrefix(next.text, "--") || strings.ContainsAny(next.text, "_/") || isCamelCase(next.text)
}

var auxiliaries = setOf("be been being get now also completely entirely fully marked as")

// isPlanOrDenial looks at the words before the participle at i: "will be", "not", "no longer", "the".
func (t tokens) isPlanOrDenial(i int) bool {
	before := t.word(t.skip(i-1, -1, auxiliaries))
	isAdjective := before == "the" || before == "a" || before == "of"
	return t[max(0, i-2):i].hasAny(beWords) || hedges[before] || before == "longer" || isAdjective
}

var (
	dateWords   = setOf("in since as of from with starting")
	beforeDates = setOf("in since as of from with starting the kubernetes k8s release version")
)

// seriesAfter returns the version in "removed in v1.25" and "deprecated since Kubernetes 1.8".
func (t tokens) seriesAfter(verb int) string {
	if word := t.word(t.skip(verb+1, 1, beforeDates)); dateWords[t.word(verb+1)] && isVersion(word) {
		return strings.TrimPrefix(word, "v")
	}
	return ""
}

// datedAside reads "(deprecated in 1.8)" after a name that is removed.
func (t tokens) datedAside(end int) []statement {
	for i := end; i < min(len(t), end+6) && !sentenceEnds[t.word(i)]; i++ {
		if series := t.seriesAfter(i); t.word(i) == "deprecated" && series != "" {
			return []statement{{stage: Deprecated, series: series}}
		}
	}
	return nil
}

// announcement reads the lead of a list, "The following flags are removed:", for a name that begins an item of it.
func (t tokens) announcement(start int) []statement {
	if before := t.word(start - 1); before != newline && before != ":" {
		// Without a colon, only "the following" announces the names, and only the first that come.
		lead := t.sentenceBefore(start)
		isFirst := !slices.ContainsFunc(lead, func(word token) bool { return word.quoted || strings.HasPrefix(word.text, "--") })
		if lead.hasAny(announcingWords) && isFirst && !lead.hasAny(adviceWords) {
			return lead.leadStatements()
		}
		return nil
	}
	for colon := start - 1; colon > 0; colon-- {
		if t.word(colon) != ":" || colon < start-1 && t.word(colon+1) != newline {
			continue
		}
		lead := t.sentenceBefore(colon)
		if lead.hasAny(pluralNouns) {
			return lead.leadStatements()
		}
		if colon < start-1 {
			break
		}
	}
	return nil
}

var announcingWords = setOf("following")

func (t tokens) leadStatements() []statement {
	var found []statement
	for i, word := range t {
		isPassive := beings[t.word(t.skip(i-1, -1, adverbs))]
		switch {
		case partNouns[word.lower] && len(found) == 0:
			return nil
		case t.isPlanOrDenial(i) && t.word(i-1) != "the", word.lower == "removing" && !t.opensClause(i):
		case removalVerbs[word.lower], word.lower == "longer" && endedVerbs[t.word(i+1)] && t.word(i-2) != "will":
			return []statement{{stage: Removed, series: t.seriesAfter(i)}}
		case deprecationVerbs[word.lower] && (isPassive || word.lower != "deprecated" || t.opensClause(i)):
			found = []statement{{stage: Deprecated, series: t.seriesAfter(i)}}
		}
	}
	return found
}
