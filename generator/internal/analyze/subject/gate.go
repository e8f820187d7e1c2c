package subject

import (
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
)

var (
	gateWords = token.SetOf("feature-gate feature-gates featuregate featuregates --feature-gate --feature-gates feature-flag feature-flags")
	// What may stand between a name and "feature gate", and the other way round.
	beforeGateWords = token.SetOf("alpha beta ga experimental deprecated kubeadm kubelet specific kubeadm-specific )")
	afterGateWords  = token.SetOf(": = ( called named")
	// Beside these, a name is that of an API type or a part of the program.
	typeWords = token.SetOf(`api apis object objects resource resources field fields type types kind controller controllers
		plugin plugins admission annotation annotations profile profiles spec struct interface addon add-on option
		policy condition predicate priority version image`)
	maturityWords = token.SetOf("alpha beta ga stable generally")
	// A name alone means the gate only in a sentence with one of these.
	switchWords = token.SetOf(`alpha beta ga stable graduated graduates promote promoted enable enabled enabling disable disabled
		turned lock locked gate gates feature-gate feature-gates --feature-gates renamed`)
	notGates = token.SetOf("featuregate featuregates feature-gate feature-gates true false alpha beta ga stable enabled disabled")
)

// findGates reports every word that looks like a gate; "feature gate" beside a list of them makes it sure.
func (r *reader) findGates() {
	t := r.tokens
	announced := announcedGates(t)
	matures := sync.OnceValue(func() bool { return t.HasAny(maturityWords) })
	eachList(t, looksLikeGate, func(start, end int) {
		named := announced[start] || followsGateWords(t, start) || precedesGateWords(t, start, end)
		isFeature := t.Word(end) == "feature" || t.Word(end) == "features" || t.Word(start-1) == "feature" ||
			maturityWords[t.Word(end)] && t.Word(end+1) == "feature"
		isCalledGate := named || isFeature || sentenceAround(t, start).HasAny(gateNouns)
		for i := start; i < end; i++ {
			if !looksLikeGate(t[i]) {
				continue
			}
			var said []statement
			if isCalledGate {
				said = r.said(i)
			}
			isCamel := isCamelCase(t[i].Text)
			var e evidence
			switch {
			case named:
				e = sure
			case isCamel && isFeature && (matures() || len(said) > 0), isCamel && matures() && graduatesAlone(t, start, end):
				e = staged
			case isFeature || t.Word(i+1) == "=" || graduatesPlugin(t, end):
				e = likely
			case typeWords[t.Word(end)] || !isCamel:
				e = contrary
			case sentenceAround(t, i).HasAny(switchWords):
				e = bare
			default:
				continue
			}
			r.add(Gate, t[i].Text, i, e).said = said
		}
	})
}

var (
	gateNouns   = token.SetOf("gate gates feature-gate feature-gates --feature-gates")
	moveVerbs   = token.SetOf("graduate graduates graduated promote promotes promoted")
	beforeStage = token.SetOf("is are has have been now graduates graduated promoted to")
)

// graduatesAlone matches "Promote PodSchedulingReadiness to beta" and "NodeVolumeDetach is now beta". An API type may
// graduate too, so the name must be long.
func graduatesAlone(t token.List, start, end int) bool {
	const minHumps = 3
	humps := 0
	for i := 1; i < len(t[start].Text); i++ {
		if scan.IsUpper(t[start].Text[i-1]) && scan.IsLower(t[start].Text[i]) {
			humps++
		}
	}
	stage := t.Skip(end, 1, beforeStage)
	leads := start == 0 || moveVerbs[t.Word(start-1)]
	return leads && end == start+1 && stage > end && maturityWords[t.Word(stage)] && humps >= minHumps
}

var pluginWords = token.SetOf("admission plugin")

// graduatesPlugin matches what follows X in "the X plugin has graduated". A plugin that is named like a gate is what
// the gate switches on, and they mature together.
func graduatesPlugin(t token.List, i int) bool {
	if !pluginWords[t.Word(i)] {
		return false
	}
	verb := t.Word(t.Skip(t.Skip(i, 1, pluginWords), 1, smallWords))
	return strings.HasPrefix(verb, "graduate") || verb == "promoted"
}

// looksLikeGate accepts UpperCamelCase, dotted.lowerCamel and, in quotes, anything more than a lower-case word.
func looksLikeGate(t token.Token) bool {
	switch name := t.Text; {
	case len(name) < 4 || t.Partial || !scan.IsUpper(name[0]) && !scan.IsLower(name[0]):
		return false
	case t.Quoted:
		return (name != t.Lower || strings.ContainsAny(name, "._-")) && !strings.Contains(name, "/") && !notGates[t.Lower]
	case name == t.Lower:
		return false
	case scan.IsLower(name[0]):
		return strings.Contains(name, ".") && !strings.Contains(name, "/")
	default:
		return isCamelCase(name) && !notGates[t.Lower]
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
func gateWordsAt(t token.List, i int) int {
	switch word := t.Word(i); {
	case word == "feature":
		switch t.Word(i + 1) {
		case "gate", "gates", "flag", "flags":
			return 2
		}
	case len(word) >= len("featuregate") && gateWords[word]:
		return 1
	}
	return 0
}

func followsGateWords(t token.List, start int) bool {
	i := t.Skip(start-1, -1, afterGateWords)
	isGatedAs := t.Word(i-1) == "gated" && (t.Word(i) == "as" || t.Word(i) == "by")
	return isGatedAs || gateWordsAt(t, i) == 1 || gateWordsAt(t, i-1) == 2
}

func precedesGateWords(t token.List, start, end int) bool {
	i := t.Skip(end, 1, beforeGateWords)
	size := gateWordsAt(t, i)
	if size == 0 {
		return (t.Word(i) == "gate" || t.Word(i) == "gates") && isCamelCase(t[start].Text)
	}
	// In "the `my-server` feature gate FastPath", the first name is the owner.
	ownsNext := i+size < len(t) && looksLikeGate(t[i+size])
	isProgram := t[start].Text == t[start].Lower && strings.Contains(t[start].Text, "-") && strings.Contains(t.Word(i+size-1), "gate")
	// So is one name before a plural: "the ProxyConfiguration feature gates".
	ownsSeveral := end == start+1 && !t[start].Quoted && strings.HasSuffix(t.Word(i+size-1), "s")
	return !ownsNext && !isProgram && !ownsSeveral && !strings.HasPrefix(t.Word(i), "--")
}

var lineStarts = set{token.Newline: true}

// announcedGates marks the lists after "these feature gates are gone:", on the same line or one to a line.
func announcedGates(t token.List) map[int]bool {
	var starts map[int]bool
	spoken := false
	for i := range t {
		switch size := gateWordsAt(t, i); {
		case size > 0:
			spoken = strings.HasSuffix(t.Word(i+size-1), "s")
		case t[i].Text == token.Stop, t[i].Text == token.Newline:
			spoken = false
		case t[i].Text == ":" && spoken:
			spoken = false
			for at := t.Skip(i+1, 1, lineStarts); at < len(t) && looksLikeGate(t[at]) && isCamelCase(t[at].Text); {
				end := listEnd(t, at, looksLikeGate)
				if next := t.Word(end); next != "" && next != token.Newline && next != token.Stop {
					break
				}
				if starts == nil {
					starts = map[int]bool{}
				}
				starts[at] = true
				at = t.Skip(end, 1, lineStarts)
			}
		}
	}
	return starts
}
