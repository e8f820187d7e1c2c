package credit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// Strength says how sure it is that a trailer closes a note.
type Strength uint8

// The strengths.
const (
	None Strength = iota
	// Weak is any reference at the end of a text.
	Weak
	// Strong is a PR with its author, or the opening that changesets writes.
	Strong
)

// Trailer is the references that end a note's text, or open it.
type Trailer struct {
	// Bare is the text without the trailer.
	Bare     string
	SIGs     []string
	Strength Strength
	// Closes marks the form ([#1](…), [@a](…)), after which krel writes nothing more.
	Closes bool
	// CutOff says that the trailer breaks off.
	CutOff bool

	mentions []mention
	// picked are the PRs whose own trailers came with the text.
	picked []int
}

// endTrailer reads the trailer that text ends with. The second result is where the search ended.
func (r *Reader) endTrailer(text string) (*Trailer, int) {
	units, stopped := r.lastUnits(text)
	start := trailerStart(units)
	if start < 0 {
		return nil, stopped
	}
	start += sentencePart(text, units[start:])
	if start == len(units) {
		return nil, stopped
	}
	return newTrailer(text, units[start:]), stopped
}

func namesNumber(units []token) bool {
	return slices.ContainsFunc(units, func(t token) bool { return t.mention.isNumbered() || namesNumber(t.inside) })
}

// credits reports whether a group has the form (#1, @a), and whether its PR is a link.
func credits(brackets token) (found, linked bool) {
	for i := 2; i < len(brackets.inside); i++ {
		if brackets.inside[i].shape != author || brackets.inside[i-1].shape != comma {
			continue
		}
		if at := slices.IndexFunc(brackets.inside[:i], func(t token) bool { return t.mention.isNumbered() }); at >= 0 {
			return true, brackets.inside[at].mention.linked
		}
		break
	}
	return false, false
}

func newTrailer(text string, units []token) *Trailer {
	t := &Trailer{Strength: Weak, mentions: make([]mention, 0, 2)}
	quoted, units := splitQuoted(units)
	for _, unit := range units {
		found, linked := credits(unit)
		if found || namesNumber(unit.inside) && include(unit.inside, author) {
			t.Strength, t.Closes = Strong, t.Closes || linked
		}
	}
	t.collect(units, "")
	t.retypeSquashed(units)
	cut := units[0].start
	for _, unit := range quoted {
		if found, _ := credits(unit); found && unit.inside[1].mention.isNumbered() {
			t.picked = append(t.picked, scan.Number(unit.inside[1].mention.ID))
		}
		if unit.shape == sigList && unit.end == quoted[len(quoted)-1].end && isSubset(unit.sigs, t.SIGs) {
			cut = unit.start
		}
	}
	t.Bare = closeSentence(text[:cut], text[units[len(units)-1].start:])
	return t
}

// splitQuoted parts the trailer from unlinked numbers before it. Those came with the text of another PR.
func splitQuoted(units []token) (quoted, own []token) {
	credited := false
	for i, unit := range slices.Backward(units) {
		if credited && slices.ContainsFunc(unit.inside, func(t token) bool { return t.mention.isNumbered() && !t.mention.linked }) {
			next := i + 1 + slices.IndexFunc(units[i+1:], func(t token) bool { return t.shape == group })
			return units[:next], units[next:]
		}
		found, _ := credits(unit)
		credited = credited || found
	}
	return nil, units
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(name string) bool { return !slices.Contains(all, name) })
}

// collect gathers the mentions. After a word such as "issue" or "closes", numbers have the type forced.
func (t *Trailer) collect(units []token, forced string) {
	for _, unit := range units {
		switch m := unit.mention; {
		case unit.shape == wordIssue || unit.shape == wordCloses:
			forced = notes.RefIssue
		case unit.shape == wordPR:
			forced = notes.RefPR
		case m.Type != "":
			if forced != "" && m.isNumbered() && !m.linked {
				m.Type, m.hashSign = forced, false
			}
			t.mentions = append(t.mentions, m)
		default:
			t.SIGs = append(t.SIGs, unit.sigs...)
			t.collect(unit.inside, "")
		}
	}
}

// retypeSquashed handles the tools that link the PR of "text (#1) (abc1234)" or "by @a in #1 abc1234" as if it were an issue.
func (t *Trailer) retypeSquashed(units []token) {
	if len(units) < 2 || units[0].shape != group && units[0].shape != wordBy {
		return
	}
	commit := slices.IndexFunc(t.mentions, func(m mention) bool { return m.Type == notes.RefCommit })
	if commit < 1 || t.mentions[commit-1].Type != notes.RefIssue || !t.mentions[commit-1].linked {
		return
	}
	if !slices.ContainsFunc(t.mentions, func(m mention) bool { return m.Type == notes.RefPR }) {
		t.mentions[commit-1].Type = notes.RefPR
	}
}

// closeSentence drops what joined the text to its trailer, and gives it the full stop that stood after that.
func closeSentence(text, last string) string {
	text = strings.TrimRight(text, " \t\n")
	for _, joint := range []string{"<br>", "<br/>", "<br />", "&nbsp;-&nbsp;", " --", " -", " –", " —", " &", ","} {
		text = strings.TrimRight(strings.TrimSuffix(text, joint), " \t\n")
	}
	final, _ := utf8.DecodeLastRuneInString(text)
	last = strings.TrimSpace(last)
	isStop := last == "." || last == "。" || last == ":"
	isClosed := text == "" || strings.ContainsRune(".!?:。", final) || strings.HasSuffix(text, "```")
	if isStop && !isClosed {
		return text + last
	}
	return text
}

func (t *Trailer) add(other *Trailer) {
	t.mentions = append(t.mentions, other.mentions...)
	t.SIGs = append(t.SIGs, other.SIGs...)
	t.picked = append(t.picked, other.picked...)
	t.Strength, t.Closes, t.CutOff = max(t.Strength, other.Strength), t.Closes || other.Closes, t.CutOff || other.CutOff
}
