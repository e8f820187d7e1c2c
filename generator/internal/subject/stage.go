package subject

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/version"
)

// statement says that a gate is at a stage.
type statement struct {
	stage string
	// series is set if the note says when: "GA since 1.25".
	series string
}

// The patterns read a note's gist: its words in lower case, less the small ones, with G for the gate in question,
// F for that gate where it is not called one, and H for other gates. A future ("G will be removed") fits none.
const (
	maturity = `(?P<stage>alpha|beta|ga)`
	moves    = `(?:graduat|promot|mov|advanc|upgrad|bump|transition|switch|mark|updat)(?:e|es|ed|ing|s|ion)?`
	when     = `(?: (?:in|since|as of|from|with) (?:kubernetes |k8s |release |version )?v?(?P<version>\d+\.\d+)\S*)? `
	was      = `(?:(?:alpha|beta|ga|deprecated|experimental|unused|obsolete|locked|graduated|following) )*`
	// within stays in one sentence; the dot of a version ends none.
	within = `(?:[^.;:]|\.\d)*?`
	aside  = `(?:\( [^()]*\) |, [^,;]* , |(?:, )?(?:that|which) ` + within + ` |for (?:\w+ ){1,3})?`
	// clause leads from the gate over one more predicate: "G on by default and".
	clause = `(?:(?:enabled|disabled|on|off|locked|deprecated|ga|unconditionally) (?:[^.;:,]{0,40}? )?and )?`
)

// phrasing is one way to state a stage.
type phrasing struct {
	// stage is empty where the pattern's group gives it.
	stage string
	// needs holds words of which the gist must have one; it spares running the pattern.
	needs   []string
	pattern *regexp.Regexp
	// certain is set for an attribute, which holds whatever is around it: "you may enable the beta G".
	certain bool
}

func (p phrasing) unhedged() phrasing {
	p.certain = true
	return p
}

func phrase(stage string, needs []string, pattern string) phrasing {
	return phrasing{stage: stage, needs: needs, pattern: regexp.MustCompile(pattern)}
}

// phrasings are ordered by weight: "removed the GA gate" tells of a removal.
var phrasings = sync.OnceValue(func() []phrasing {
	removal, deprecation := []string{"remov", "drop", "delet"}, []string{"deprecat"}
	return []phrasing{
		phrase(Removed, removal, ` (?:remov|dropp?|delet)(?:e|es|ed|ing|s|al of)? `+was+`(?:: )?G (?:[.,;:(]|$|(?:and|as|that|which|since|because|after|for) )`),
		phrase(Removed, removal, ` G `+was+aside+clause+`(?:removed|dropped)`+when),
		phrase(Removed, removal, ` removed`+when+within+`: G `),
		phrase(Removed, []string{"no longer"}, ` G `+aside+`unconditionally enabled (?:, )?and can no longer be specified `),
		phrase("", maturities, ` [GF] `+was+`(?:\( [^()]*\) |support |(?:admission )?plugin )?`+clause+`(?:`+moves+`|goes|going|reached|reaches) (?:from \w+ )?(?:to |as |into )?`+maturity+when),
		phrase("", maturities, ` `+moves+` (?:of )?`+was+`(?:H to \w+ (?:\( [^()]*\) )?(?:, )?and )?[GF] (?:\( [^()]*\) |support )?(?:from \w+ )?(?:to|as) `+maturity+when),
		phrase("", maturities, ` [GF] (?:\) |\( [^()]*\) )?`+clause+`(?:\( |, |to |in |as |at |enabled by default as )?`+maturity+when+`(?:[.,;:()]|$|(?:and|with|stage|state|status|level|enabled|disabled|on|off) )`),
		phrase(Deprecated, deprecation, ` G `+was+clause+`(?:marked (?:as )?)?deprecated`+when),
		phrase(Deprecated, deprecation, ` deprecat(?:e|es|ed|ing) `+was+`G `),
		phrase("", maturities, ` following `+maturity+` (?:[^.;:]|\.\d)*: [GF] `).unhedged(),
		phrase("", maturities, ` `+maturity+` (?:\) |level |\( [^()]*\) )?[GF] `).unhedged(),
	}
})

// loosePhrasings do not name the gate, so they hold only for a note with one gate and one stage.
var loosePhrasings = sync.OnceValue(func() []phrasing {
	return []phrasing{
		phrase("", maturities, ` (?:graduat|promot)\w+ (?:`+within+` )?to `+maturity+when),
		phrase("", maturities, ` (?:now|this) (?:available )?(?:in |as )?`+maturity+when),
		phrase(Alpha, []string{Alpha}, ` (?:(?:add|introduc)\w* (?:as |in )?alpha|alpha support|\( alpha \)|alpha under) `),
	}
})

var (
	maturities = []string{" alpha ", " beta ", " ga "}
	smallWords = setOf(`the a an is are was were has have been being also both new its their associated feature features
		gate gates flag flags kubeadm specific kubeadm-specific currently officially finally completely already still ed`)
	synonyms = map[string]string{"stable": GA, "gaed": GA, "ga-ed": GA, "alpha-level": Alpha, "beta-level": Beta, newline: ";"}
	// These put what follows in the future, deny it, or make it a condition.
	hedges = setOf("will would should must may can be not never until once when before if plan planned planning revert reverted reverts")
	future = regexp.MustCompile(` (?:will|not|be removed) `)
)

// readStatements returns what a text states of each gate, the weightiest first.
func readStatements(text string, gates []string) map[string][]statement {
	t := split(unescape(text), nil)
	found := make(map[string][]statement, len(gates))
	all := setOf("", gates...)
	for _, gate := range gates {
		gist := t.gist(gate, all)
		found[gate] = match(phrasings(), strings.ReplaceAll(gist, " now ", " "))
		if len(found[gate]) == 0 && len(gates) == 1 && strings.Contains(gist, " G ") && countIn(gist, maturities) == 1 {
			found[gate] = match(loosePhrasings(), gist)
		}
	}
	return found
}

func match(phrasings []phrasing, gist string) []statement {
	var found []statement
	for _, p := range phrasings {
		if countIn(gist, p.needs) == 0 {
			continue
		}
		at := p.pattern.FindStringSubmatchIndex(gist)
		if at == nil || !p.certain && (isHedged(gist[:at[0]]) || future.MatchString(gist[at[0]:at[1]])) {
			continue
		}
		group := func(name string) string { return string(p.pattern.ExpandString(nil, "$"+name, gist, at)) }
		found = append(found, statement{p.stage + group("stage"), group("version")})
	}
	return found
}

func (t tokens) gist(gate string, gates set) string {
	isGate := func(word token) bool { return gates[word.text] }
	announced := t.announcedGates()
	words := []string{""}
	for i := 0; i < len(t); i++ {
		word := t[i].lower
		switch {
		case isGate(t[i]):
			end := t.listEnd(i, isGate)
			for announced[i] && announced[t.skip(end, 1, lineStarts)] {
				end = t.listEnd(t.skip(end, 1, lineStarts), isGate)
			}
			switch {
			case !slices.ContainsFunc(t[i:end], func(word token) bool { return word.text == gate }):
				word = "H"
			case announced[i] || t.followsGateWords(i) || t.precedesGateWords(i, end):
				word = "G"
				if next := t.word(end); (next == Alpha || next == Beta) && t.precedesGateWords(i, end) {
					word, end = next+" G", end+1
				}
			default:
				word = "F"
			}
			i = end - 1
		case word == "generally" && t.word(i+1) == "available", word == "general" && t.word(i+1) == "availability":
			word = GA
			i++
		case smallWords[word], gateWords[word], word == newline && words[len(words)-1] == ":":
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

// stageIn picks the first statement that does not tell of another series.
func stageIn(release *catalog.Release, statements []statement) string {
	for _, s := range statements {
		if named, ok := version.Parse(s.series); !ok || named.Series() == release.Parsed.Series() {
			return s.stage
		}
	}
	return ""
}

// firstOfEachStage lets a final release stand for its pre-releases, if it repeats what they state.
func firstOfEachStage(events []Event) []Event {
	var first []Event
	for _, event := range events {
		if event.Stage == "" {
			continue
		}
		i := slices.IndexFunc(first, func(e Event) bool { return e.Stage == event.Stage })
		if i < 0 {
			first = append(first, event)
		} else if completes(event.Release, first[i].Release) {
			first[i] = event
		}
	}
	slices.SortStableFunc(first, func(a, b Event) int { return b.Release.Index - a.Release.Index })
	return first
}

// completes reports whether final is the x.y.0 that the pre-release leads to.
func completes(final, prerelease *catalog.Release) bool {
	return prerelease.Prerelease && final.Series == prerelease.Series && final.Stable() && !final.Parsed.IsPatch()
}
