package effect

// warningClass stands for Python's and Node's DeprecationWarning.
const warningClass = "deprecationwarning"

// deprecation judges a word such as "deprecated" at i. As an adjective ("the deprecated flag") it is no news.
func (c clause) deprecation(i int) Statement {
	start := c.verbStart(i)
	s := Statement{Verb: Deprecates, Series: c.seriesAfter(i)}
	isActive := false
	switch text := c.word(i); {
	case doubts[c.word(start-1)]:
		return Statement{}
	case text == "deprecation", text == warningClass:
		s.counts = c.announcesDeprecation(i)
		if !s.counts || c.word(i+1) != "of" {
			return s
		}
		isActive = true
	case text == "deprecate", text == "deprecates", text == "deprecating":
		s.counts, isActive = true, true
	case c.word(i-1) == "be":
		return Statement{Verb: Plans, counts: true}
	case c.word(i-1) == "as":
		// "Mark it as deprecated", but not "support for marking a version as deprecated"
		s.counts = c[:i].find("marking") < 0 || c.opens(c.find("marking"))
	case c.isPassive(start, i), c.word(i-1) == "and" && c[:i].has(formsOfBe):
		endsSentence := i == len(c)-1 && c.word(start-1) == "which" && c.word(start) != "was" // ", which is deprecated."
		s.counts = c.word(i-1) == "now" || endsSentence || !c.subject(start).isSubordinate()
	case c.word(i-1) == "to" && c.word(i+1) == "stage":
		s.counts, start = true, i-1
	case text != "obsolete":
		// "Deprecated the --old flag", but not "Deprecated flag --old is removed"
		isActive = c.opens(i) && (c.word(i+1) == "the" || !c[i:].has(formsOfBe) && c[i:].find("longer") < 0)
		s.counts = isActive || c.word(i+1) == "in" && c.word(i+2) == "favor" || c.word(i-1) == "marked"
	}
	switch {
	case isActive && !prepositions[c.word(i+1)] || c.word(i+1) == "of":
		s.taken = c.takenAfter(i + 1)
	case s.counts || s.Series != "": // an aside may give the date: "--old (deprecated in 1.8)"
		s.taken = c.takenBefore(start)
	default:
		return Statement{}
	}
	return s
}

// announcesDeprecation matches "Deprecation of X", "DEPRECATION: X" and "Add a deprecation warning".
func (c clause) announcesDeprecation(i int) bool {
	if c.word(i) == warningClass || warningWords[c.word(i+1)] && c.word(i+2) != ":" {
		comesWithOne := c.word(i-2) == "with" && !c[:i].has(fixVerbs) // "It still works, with a deprecation warning"
		return (c[:i].has(addingVerbs) || comesWithOne) && !c[:i].has(doubts)
	}
	return c.opens(i) || c.word(i+1) == "of" && c[:i].has(addingVerbs)
}
