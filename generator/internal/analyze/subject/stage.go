package subject

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/token"
)

// statement says that a subject is at a stage.
type statement struct {
	stage string
	// series is set if the note says when: "GA since 1.25".
	series string
	// weak is set if the note only calls the gate so, as in "the alpha WarmCache gate", and back if it moves it back.
	weak, back bool
	// partial is set for a removal from only a part of the project.
	partial bool
}

// restored is not a stage of its own: it takes back an earlier removal.
const restored = "restored"

// The patterns match a simplified note: its words in lower case, without the small ones. {gate} stands for the gate in
// question, {name} for its name where the note does not call it a gate, and {other} for any other gate. A plan ("{gate}
// will be removed") matches none.
const (
	maturity = `(?P<stage>alpha|beta|ga)`
	moves    = `(?:graduat|promot|mov|advanc|upgrad|bump|transition|switch|mark|updat)(?:e|es|ed|ing|s)?`
	// when may follow a stage: "since release 1.25".
	when = `(?: (?:in|since|as of|from|with) (?:kubernetes |k8s |release |version )?v?(?P<version>\d+\.\d+)\S*)? `
	// was describes the gate as it was before: "the alpha WarmCache".
	was = `(?:(?:alpha|beta|ga|deprecated|experimental|unused|obsolete|locked|graduated|following) )*`
	// within stays in one sentence; the dot of a version ends none.
	within = `(?:[^.;:]|\.\d)*?`
	// apposition says more of the gate before its verb: "WarmCache support in the proxy".
	apposition = `(?:\( [^()]*\) |(?:admission )?plugin |support |controllers? |endpoint |` +
		`(?:support )?(?:for|in|by|to|and) (?:[\w-]+ ){1,8}?)?`
	// clause leads from the gate over one more predicate: "WarmCache on by default and".
	clause = `(?:(?:enabled|disabled|on|off|locked|deprecated|ga|unconditionally) (?:[^.;:,]{0,40}? )?and )?`
)

// phrasing is one way to state a stage.
type phrasing struct {
	// statement lacks its stage where the pattern's group gives it.
	statement
	pattern *regexp.Regexp
	// dated is set if it holds only with a version.
	dated bool
}

// compilePhrase lets {this} match both {gate} and {name}.
func compilePhrase(pattern string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(pattern, "{this}", "{(?:gate|name)}"))
}

func phrase(pattern string) phrasing { return phrasing{pattern: compilePhrase(pattern)} }

// attribute is a phrasing that holds whatever is around it: "you may enable the beta WarmCache".
func attribute(stage, pattern string) phrasing {
	return phrasing{statement: statement{stage: stage, weak: true}, pattern: compilePhrase(pattern)}
}

// phrasings are ordered by certainty. Removals and deprecations are left to package effect.
var phrasings = sync.OnceValue(func() []phrasing {
	// "WarmCache is moved back to alpha"
	back := phrase(` {this} (?:(?:` + moves + ` )?back|reverted|demoted|downgraded|returned)(?: back)? (?:from \w+ )?to ` + maturity + when)
	// "Demote WarmCache to alpha"
	backward := phrase(` (?:(?:revert|demot|downgrad)\w* {this} (?:back )?|` + moves + ` {this} back )(?:from \w+ )?to ` + maturity + when)
	back.back, backward.back = true, true
	// "WarmCache (GA since 1.25)"
	since := phrase(` {this} (?:[(,] |that |which )*(?:` + moves + ` (?:and locked )?to |became |went )?` + maturity + when)
	since.dated = true
	return []phrasing{
		back, backward,
		// "WarmCache graduates to beta"
		phrase(` {this} ` + was + apposition + clause + `(?:` + moves + `|goes|going|reached|reaches) ` +
			`(?:from \w+ )?(?:to |as |into )?` + maturity + when),
		// "Promote WarmCache to beta"
		phrase(` ` + moves + ` (?:of )?` + was + `(?:{other} to \w+ (?:\( [^()]*\) )?(?:, )?and )?{this} ` +
			apposition + `(?:from \w+ )?(?:to|as) ` + maturity + when),
		since,
		// "WarmCache is beta"
		phrase(` {this} (?:\) |\( [^()]*\) |support |controllers |endpoint )?` + clause +
			`(?:\( |, |to |(?:added |introduced )?(?:in|as) |at |enabled by default as )?` +
			maturity + when + `(?:[.,;:()]|$|(?:and|with|stage|state|status|level|enabled|disabled|on|off|release) )`),
		// "The following beta gates: WarmCache"
		attribute("", ` following `+maturity+` (?:[^.;:]|\.\d)*: {this} `),
		// "the alpha WarmCache"
		attribute("", ` `+maturity+` (?:\) |, |level |\( [^()]*\) )?{this} `),
	}
})

// loosePhrasings do not name the gate, so they hold only for a note with one gate and one stage.
var loosePhrasings = sync.OnceValue(func() []phrasing {
	return []phrasing{
		phrase(` (?:graduat|promot)(?:e|es|ed|ing) (?:` + within + ` )?to ` + maturity + when),
		phrase(` (?:now|this) (?:available )?(?:in |as )?` + maturity + when),
		phrase(`^ (?:[\w-]+ ){1,6}` + maturity + when + `[.,]`),
		attribute(Alpha, ` alpha `),
	}
})

var (
	maturities = []string{" alpha ", " beta ", " ga "}
	smallWords = token.SetOf(`the a an is are was were has have been being also both new its their associated feature features
		gate gates flag flags kubeadm specific kubeadm-specific currently officially finally completely still ed`)
	synonyms = map[string]string{"stable": GA, "gaed": GA, "ga-ed": GA, "alpha-level": Alpha, "beta-level": Beta, token.Newline: ";"}
	// These put what follows in the future, deny it, or make it a condition.
	hedges = token.SetOf(`will would should must may can be not never until once when before if plan planned planning
		revert reverted reverts already`)
	// "Fix a leak in the alpha WarmCache" does not bring the gate.
	changesOldThing = regexp.MustCompile(`^ (?:\S+ : )?(?:fix|chang|extend|renam|if )`)
	future          = regexp.MustCompile(` (?:will|not|be removed|already|plans?|planning|should|may) `)
)

// readStatements returns the stages that a text states for each gate, the most certain first. named are the gates that it
// names exactly, and spelled those that it writes in words or ambiguously.
func readStatements(text string, named, spelled []string) map[string][]statement {
	gates := slices.Concat(named, spelled)
	all := token.SetOf("", gates...)
	t := newSpellings(gates).joined(token.Split(token.Unescape(text), nil), all)
	found := make(map[string][]statement, len(gates))
	for _, gate := range gates {
		gist := gistOf(t, gate, all)
		found[gate] = match(phrasings(), strings.ReplaceAll(gist, " now ", " "))
		isAlone := len(gates) == 1 || len(named) == 1 && gate == named[0]
		switch {
		case len(found[gate]) > 0 || !isAlone || countIn(gist, maturities) != 1:
		case slices.Contains(named, gate) && (strings.Contains(gist, " {gate} ") || t.HasAny(featureWords)):
			found[gate] = match(loosePhrasings(), gist)
		case strings.HasPrefix(gist, " alpha ") && strings.Contains(gist[:min(len(gist), longestLead)], " {name} "):
			found[gate] = []statement{{stage: Alpha, weak: true}} // "[alpha] Add warm caches"
		}
	}
	return found
}

const longestLead = 48

var featureWords = token.SetOf("feature features")

func match(phrasings []phrasing, gist string) []statement {
	var found []statement
	for _, p := range phrasings {
		at := p.pattern.FindStringSubmatchIndex(gist)
		if at == nil {
			continue
		}
		holdsAnyway := p.weak || p.back
		if !holdsAnyway && (isHedged(gist[:at[0]]) || future.MatchString(gist[at[0]:at[1]])) {
			continue
		}
		group := func(name string) string { return string(p.pattern.ExpandString(nil, "$"+name, gist, at)) }
		said := p.statement
		said.stage, said.series = said.stage+group("stage"), group("version")
		isOldNews := (said.weak || said.stage == Alpha && !said.back) && changesOldThing.MatchString(gist)
		if !isOldNews && (said.series != "" || !p.dated) {
			found = append(found, said)
		}
	}
	return found
}

// gistOf returns the simplified note that the patterns match.
func gistOf(t token.List, gate string, gates set) string {
	isGate := func(word token.Token) bool { return gates[word.Text] }
	announced := announcedGates(t)
	words := []string{""}
	for i := 0; i < len(t); i++ {
		word := t[i].Lower
		switch {
		case isGate(t[i]):
			end := listEnd(t, i, isGate)
			for announced[i] && announced[t.Skip(end, 1, lineStarts)] {
				end = listEnd(t, t.Skip(end, 1, lineStarts), isGate)
			}
			switch {
			case !slices.ContainsFunc(t[i:end], func(word token.Token) bool { return word.Text == gate }):
				word = "{other}"
			case announced[i] || followsGateWords(t, i) || precedesGateWords(t, i, end):
				word = "{gate}"
				if next := t.Word(end); (next == Alpha || next == Beta) && precedesGateWords(t, i, end) {
					word, end = next+" {gate}", end+1
				}
			default:
				word = "{name}"
			}
			i = end - 1
		case word == "generally" && t.Word(i+1) == "available", word == "general" && t.Word(i+1) == "availability":
			word = GA
			i++
		case smallWords[word], gateWords[word], word == token.Newline && words[len(words)-1] == ":":
			continue
		case synonyms[word] != "":
			word = synonyms[word]
		}
		words = append(words, word)
	}
	return strings.Join(words, " ") + " "
}

// isHedged looks at the last words before a statement, within its clause.
func isHedged(before string) bool {
	words := strings.Fields(before[strings.LastIndexAny(before, ".,;:")+1:])
	return slices.ContainsFunc(words[max(0, len(words)-3):], func(word string) bool { return hedges[word] })
}

func countIn(text string, parts []string) int {
	count := 0
	for _, part := range parts {
		if strings.Contains(text, part) {
			count++
		}
	}
	return count
}
