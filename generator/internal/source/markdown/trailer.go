package markdown

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/notes"
)

// strength says how sure it is that a trailer closes a note.
type strength uint8

const (
	none strength = iota
	// weak is any reference at the end of a text.
	weak
	// strong is a PR with its author, or the opening that changesets writes.
	strong
)

// trailer is what the end of a text says about its note.
type trailer struct {
	// bare is the text without the trailer.
	bare     string
	mentions []mention
	sigs     []string
	picked   []int
	strength strength
	// krel marks the form ([#1](…), [@a](…)), after which krel writes nothing more.
	krel bool
	cut  bool
}

// trailerShape matches the runs of tokens that make a trailer; see token for the letters.
var trailerShape = regexp.MustCompile(`(?:` +
	`w?bf?A(?:[,&]+A)*(?:ip?N(?:&N)*)?|Aip?N|` + // by @a and @b in #1
	`G,?cN(?:,?N)*|` + // (abc1234), closes #1 #2
	`(?:[pu]?N(?:,?[pu]?N)*|G)(?:,?A)*|` + // #1, #2 and (#1) @a
	`[S,.-])+$`)

// danglers are words that leave a sentence open, so that a reference after them is part of it.
var danglers = wordSet(`a about after also an and are as at because before but by close closed closes fix fixed fixes fixing for
	from in including into is of on or per ref refs resolve resolved resolves revert reverted reverts see since than that the to
	until via when which with`)

// endTrailer reads the trailer that text ends with. The second result is where the search ended.
func (r *reader) endTrailer(text string) (*trailer, int) {
	units, stopped := r.lastUnits(text)
	shape := shapes(units)
	start := 0
	if usual := strings.TrimPrefix(shape, "."); usual == "" {
		return nil, stopped
	} else if usual != "G" && usual != "GS" {
		at := trailerShape.FindStringIndex(shape)
		if at == nil {
			return nil, stopped
		}
		start = at[0]
	}
	start += sentencePart(text, units[start:], shape[start:])
	if start == len(units) {
		return nil, stopped
	}
	return newTrailer(text, units[start:]), stopped
}

// sentencePart counts the first units that still belong to the sentence.
func sentencePart(text string, units []token, shape string) int {
	count := len(shape) - len(strings.TrimLeft(shape, ",.-"))
	if count == len(units) {
		return count
	}
	before := text[:units[count].start]
	run := len(shape) - count - len(strings.TrimLeft(shape[count:], "puN,"))
	switch {
	case count == 0 && run > 1 && units[1].mention.linked && text[units[0].start:units[0].end] != "PR" && shape[0] != shapeNumber:
		return 1 + sentencePart(text, units[1:], shape[1:]) // "fix a caching issue [#1]"
	case count == 0 && shape[0] == shapeCredit && lastWord(before) != "":
		return 1 + sentencePart(text, units[1:], shape[1:]) // "that was contributed by @a"
	case count == 0 && shape[0] == shapeIssue, run > 0 && (dangles(before) || endsWith(before, ":") || count == 0 && !endsWith(before, ")") && namesNumber(units[run:])):
		return count + run + sentencePart(text, units[count+run:], shape[count+run:])
	case count == 0 && strings.HasPrefix(shape, "Ai") && dangles(before) && lastWord(before) != "from":
		return 1 // "support for @layer in #1"
	case shape[count] == shapeBy && !strings.ContainsAny(shape[count:], "NG") && strings.HasSuffix(lastWord(before), "ed"):
		return len(units) // "reported by @a"
	case shape[count] == shapeGroup && before != "" && isAlphanumeric(before[len(before)-1]) && !namesNumber(units[count:count+1]):
		return len(units) // "call(@a)"
	}
	return count
}

func dangles(text string) bool {
	word := lastWord(text)
	return danglers[word] && (len(word) > 1 || endsWith(text, " a"))
}

func endsWith(text, suffix string) bool {
	return strings.HasSuffix(strings.TrimRight(text, " \t\n"), suffix)
}

func namesNumber(units []token) bool {
	return slices.ContainsFunc(units, func(t token) bool { return t.mention.isNumbered() || namesNumber(t.inside) })
}

// credits reports whether a group has the form (#1, @a), and whether its PR is a link.
func credits(group token) (found, linked bool) {
	for i := 2; i < len(group.inside); i++ {
		if group.inside[i].shape != shapeAuthor || group.inside[i-1].shape != shapeComma {
			continue
		}
		if at := slices.IndexFunc(group.inside[:i], func(t token) bool { return t.mention.isNumbered() }); at >= 0 {
			return true, group.inside[at].mention.linked
		}
		break
	}
	return false, false
}

func newTrailer(text string, units []token) *trailer {
	t := &trailer{strength: weak, mentions: make([]mention, 0, 2)}
	quoted, units := splitQuoted(units)
	for _, unit := range units {
		found, linked := credits(unit)
		if found || namesNumber(unit.inside) && strings.ContainsRune(shapes(unit.inside), shapeAuthor) {
			t.strength, t.krel = strong, t.krel || linked
		}
	}
	t.collect(units, "")
	t.retypeSquashed(units)
	cut := units[0].start
	for _, unit := range quoted {
		if found, _ := credits(unit); found && unit.inside[1].mention.isNumbered() {
			t.picked = append(t.picked, atoi(unit.inside[1].mention.ID))
		}
		if unit.shape == shapeSIGs && unit.end == quoted[len(quoted)-1].end && isSubset(unit.sigs, t.sigs) {
			cut = unit.start
		}
	}
	t.bare = closeSentence(text[:cut], text[units[len(units)-1].start:])
	return t
}

// splitQuoted parts the trailer from unlinked numbers before it. Those came with the text of another PR.
func splitQuoted(units []token) (quoted, own []token) {
	credited := false
	for i, unit := range slices.Backward(units) {
		if credited && slices.ContainsFunc(unit.inside, func(t token) bool { return t.mention.isNumbered() && !t.mention.linked }) {
			next := i + 1 + slices.IndexFunc(units[i+1:], func(t token) bool { return t.shape == shapeGroup })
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
func (t *trailer) collect(units []token, forced string) {
	for _, unit := range units {
		switch m := unit.mention; {
		case unit.shape == shapeIssue || unit.shape == shapeCloses:
			forced = notes.RefIssue
		case unit.shape == shapePR:
			forced = notes.RefPR
		case m.Type != "":
			if forced != "" && m.isNumbered() && !m.linked {
				m.Type = forced
			}
			t.mentions = append(t.mentions, m)
		default:
			t.sigs = append(t.sigs, unit.sigs...)
			t.collect(unit.inside, "")
		}
	}
}

// retypeSquashed handles the tools that link the PR of "text (#1) (abc1234)" or "by @a in #1 abc1234" as if it were an issue.
func (t *trailer) retypeSquashed(units []token) {
	if len(units) < 2 || units[0].shape != shapeGroup && units[0].shape != shapeBy {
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
	if last = strings.TrimSpace(last); text != "" && (last == "." || last == "。" || last == ":") && !strings.ContainsRune(".!?:。", final) && !strings.HasSuffix(text, "```") {
		return text + last
	}
	return text
}

// findTrailer returns the trailers at the ends of a text's lines as one. The last line may have a weak one if
// weakAtEnd is set, and the first if weakInFirstLine is; elsewhere only a strong one counts.
func (r *reader) findTrailer(text string, weakInFirstLine, weakAtEnd bool) *trailer {
	var found []*trailer
	var pieces []string
	kept := len(text)
	for end := len(text); end > 0; {
		t, stopped := r.lineTrailer(text[:end], end == len(text))
		lineStart := strings.LastIndexByte(text[:stopped], '\n')
		weakCounts := weakAtEnd && end == len(text) || weakInFirstLine && lineStart < 0 && len(found) == 0 && !continuesSentence(text[end:])
		if t != nil && (t.strength == strong || weakCounts) {
			found, pieces = append(found, t), append(pieces, setApart(text[end:kept]))
			kept = commonPrefix(t.bare, text)
			pieces = append(pieces, t.bare[kept:])
			lineStart = strings.LastIndexByte(text[:kept], '\n')
		}
		end = lineStart
	}
	if len(found) == 0 {
		return nil
	}
	if len(found) == 1 && pieces[0] == "" {
		return found[0]
	}
	pieces = append(pieces, text[:kept])
	slices.Reverse(pieces)
	slices.Reverse(found)
	for _, t := range found[1:] {
		found[0].add(t)
	}
	found[0].bare = strings.Join(pieces, "")
	return found[0]
}

// setApart makes a paragraph of the lines after a trailer, which was all that kept them from running into the line above.
func setApart(rest string) string {
	if strings.HasPrefix(rest, "\n") && strings.TrimSpace(rest) != "" && !continuesSentence(rest) {
		return "\n" + rest
	}
	return rest
}

// commonPrefix returns how much of bare is the start of text: all of it, but for a full stop that was moved.
func commonPrefix(bare, text string) int {
	for _, stop := range []string{".", "。", ":"} {
		if strings.HasSuffix(bare, stop) && !strings.HasPrefix(text[len(bare)-len(stop):], stop) {
			return len(bare) - len(stop)
		}
	}
	return len(bare)
}

func continuesSentence(rest string) bool {
	rest = strings.TrimLeft(rest, " \n")
	return rest != "" && rest[0] >= 'a' && rest[0] <= 'z'
}

func (r *reader) lineTrailer(text string, last bool) (*trailer, int) {
	if last {
		if t := r.cutTrailer(text); t != nil {
			return t, len(t.bare)
		}
	}
	return r.endTrailer(text)
}

func (t *trailer) add(other *trailer) {
	t.mentions = append(t.mentions, other.mentions...)
	t.sigs = append(t.sigs, other.sigs...)
	t.picked = append(t.picked, other.picked...)
	t.strength, t.krel, t.cut = max(t.strength, other.strength), t.krel || other.krel, t.cut || other.cut
}
