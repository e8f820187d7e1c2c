package subject

import (
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/scan"
)

var (
	gateWords = setOf("feature-gate feature-gates featuregate featuregates --feature-gate --feature-gates feature-flag feature-flags")
	// What may stand between a name and "feature gate", and the other way round.
	beforeGateWords = setOf("alpha beta ga experimental deprecated kubeadm kubelet specific kubeadm-specific )")
	afterGateWords  = setOf(": = ( called named")
	// Beside these, a name is that of an API type or a part of the program.
	typeWords = setOf(`api apis object objects resource resources field fields type types kind controller controllers
		plugin plugins admission annotation annotations profile profiles spec struct interface addon add-on option
		policy condition predicate priority version image`)
	maturityWords = setOf("alpha beta ga stable generally")
	// A name alone means the gate only in a sentence with one of these.
	switchWords = setOf(`alpha beta ga stable graduated graduates promote promoted enable enabled enabling disable disabled
		turned lock locked gate gates feature-gate feature-gates --feature-gates renamed`)
	notGates = setOf("featuregate featuregates feature-gate feature-gates true false alpha beta ga stable enabled disabled")
)

// findGates reports every word that looks like a gate; "feature gate" beside a list of them makes it sure.
func (r *reader) findGates() {
	t := r.tokens
	announced := t.announcedGates()
	matures := sync.OnceValue(func() bool { return t.hasAny(maturityWords) })
	t.lists(looksLikeGate, func(start, end int) {
		named := announced[start] || t.followsGateWords(start) || t.precedesGateWords(start, end)
		isFeature := t.word(end) == "feature" || t.word(end) == "features" || t.word(start-1) == "feature" ||
			maturityWords[t.word(end)] && t.word(end+1) == "feature"
		var said []statement
		if named || isFeature || t.sentence(start).hasAny(gateNouns) {
			said = t.retirements(start, end)
		}
		for i := start; i < end; i++ {
			if !looksLikeGate(t[i]) {
				continue
			}
			isCamel := isCamelCase(t[i].text)
			var e evidence
			switch {
			case named:
				e = sure
			case isCamel && isFeature && (matures() || len(said) > 0), isCamel && matures() && t.graduatesAlone(start, end):
				e = staged
			case isFeature || t.word(i+1) == "=" || t.graduatesPlugin(end):
				e = likely
			case typeWords[t.word(end)] || !isCamel:
				e = contrary
			case t.sentence(i).hasAny(switchWords):
				e = bare
			default:
				continue
			}
			r.add(Gate, t[i].text, i, e).said = said
		}
	})
}

var (
	gateNouns   = setOf("gate gates feature-gate feature-gates --feature-gates")
	moveVerbs   = setOf("graduate graduates graduated promote promotes promoted")
	beforeStage = setOf("is are has have been now graduates graduated promoted to")
)

// graduatesAlone fits "Promote PodSchedulingReadiness to beta" and "NodeVolumeDetach is now beta". An API type may
// graduate too, so the name must be long.
func (t tokens) graduatesAlone(start, end int) bool {
	const fewestHumps = 3
	humps := 0
	for i := 1; i < len(t[start].text); i++ {
		if scan.IsUpper(t[start].text[i-1]) && scan.IsLower(t[start].text[i]) {
			humps++
		}
	}
	stage := t.skip(end, 1, beforeStage)
	leads := start == 0 || moveVerbs[t.word(start-1)]
	return leads && end == start+1 && stage > end && maturityWords[t.word(stage)] && humps >= fewestHumps
}

var pluginWords = setOf("admission plugin")

// graduatesPlugin fits what follows X in "the X plugin has graduated". A plugin that is named like a gate is what
// the gate switches on, and they mature together.
func (t tokens) graduatesPlugin(i int) bool {
	if !pluginWords[t.word(i)] {
		return false
	}
	verb := t.word(t.skip(t.skip(i, 1, pluginWords), 1, smallWords))
	return strings.HasPrefix(verb, "graduate") || verb == "promoted"
}

// looksLikeGate accepts UpperCamelCase, dotted.lowerCamel and, in quotes, anything more than a lower-case word.
func looksLikeGate(t token) bool {
	switch name := t.text; {
	case len(name) < 4 || t.partial || !scan.IsUpper(name[0]) && !scan.IsLower(name[0]):
		return false
	case t.quoted:
		return (name != t.lower || strings.ContainsAny(name, "._-")) && !strings.Contains(name, "/") && !notGates[t.lower]
	case name == t.lower:
		return false
	case scan.IsLower(name[0]):
		return strings.Contains(name, ".") && !strings.Contains(name, "/")
	default:
		return isCamelCase(name) && !notGates[t.lower]
	}
}

// isCamelCase wants two capitals and two small letters, and is not fooled by "GAed".
func isCamelCase(name string) bool {
	upper, lower := 0, 0
	for i := range len(name) {
		switch c := name[i]; {
		case scan.IsUpper(c):
			upper++
		case scan.IsLower(c):
			lower++
		case c == '.' && scan.IsLower(name[0]):
			upper++
		case !scan.IsDigit(c):
			return false
		}
	}
	return upper >= 2 && lower >= 2 && (lower > 2 || !strings.HasSuffix(name, "ed"))
}

// gateWordsAt returns the number of tokens of "feature gate", in any spelling, that start at i.
func (t tokens) gateWordsAt(i int) int {
	switch word := t.word(i); {
	case word == "feature":
		switch t.word(i + 1) {
		case "gate", "gates", "flag", "flags":
			return 2
		}
	case len(word) >= len("featuregate") && gateWords[word]:
		return 1
	}
	return 0
}

func (t tokens) followsGateWords(start int) bool {
	i := t.skip(start-1, -1, afterGateWords)
	isGatedAs := t.word(i-1) == "gated" && (t.word(i) == "as" || t.word(i) == "by")
	return isGatedAs || t.gateWordsAt(i) == 1 || t.gateWordsAt(i-1) == 2
}

func (t tokens) precedesGateWords(start, end int) bool {
	i := t.skip(end, 1, beforeGateWords)
	size := t.gateWordsAt(i)
	if size == 0 {
		return (t.word(i) == "gate" || t.word(i) == "gates") && isCamelCase(t[start].text)
	}
	// In "the `my-server` feature gate FastPath", the first name is the owner.
	ownsNext := i+size < len(t) && looksLikeGate(t[i+size])
	isProgram := t[start].text == t[start].lower && strings.Contains(t[start].text, "-") && strings.Contains(t.word(i+size-1), "gate")
	// So is one name before a plural: "the ProxyConfiguration feature gates".
	ownsSeveral := end == start+1 && !t[start].quoted && strings.HasSuffix(t.word(i+size-1), "s")
	return !ownsNext && !isProgram && !ownsSeveral && !strings.HasPrefix(t.word(i), "--")
}

var lineStarts = set{newline: true}

// announcedGates marks the lists after "these feature gates are gone:", on the same line or one to a line.
func (t tokens) announcedGates() map[int]bool {
	var starts map[int]bool
	spoken := false
	for i := range t {
		switch size := t.gateWordsAt(i); {
		case size > 0:
			spoken = strings.HasSuffix(t.word(i+size-1), "s")
		case t[i].text == stop, t[i].text == newline:
			spoken = false
		case t[i].text == ":" && spoken:
			spoken = false
			for at := t.skip(i+1, 1, lineStarts); at < len(t) && looksLikeGate(t[at]) && isCamelCase(t[at].text); {
				end := t.listEnd(at, looksLikeGate)
				if next := t.word(end); next != "" && next != newline && next != stop {
					break
				}
				if starts == nil {
					starts = map[int]bool{}
				}
				starts[at] = true
				at = t.skip(end, 1, lineStarts)
			}
		}
	}
	return starts
}
