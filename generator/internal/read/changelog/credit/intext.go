package credit

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// lookBack is how many bytes before a mention are read to tell what it is.
const lookBack = 40

func tail(text string, length int) string { return text[max(0, len(text)-length):] }

// otherWork are the words after which a number is not the note's own.
const otherWork = `revert\w*|regress\w*|introduc\w*|caused|broken|since|follow[- ]?up`

// These match the words that stand before a mention.
var (
	pickedBefore = regexp.MustCompile(`(?i)(cherry[- ]?pick(ed)?|backport(ed)?)( of| from)?( pr)?:? ?$`)
	// listedBefore matches the numbers that stand before another in "#11, #12 and #13".
	listedBefore = regexp.MustCompile(`((#\d+|\[#\d+\]\([^()\s]*\))(,|,? and)? )+$`)
	prBefore     = regexp.MustCompile(`(?i)\b(PRs?|pull requests?|MR) $`)
	issueBefore  = regexp.MustCompile(`(?i)\b(fix(e[sd])?|close[sd]?|resolve[sd]?|issues?):? $`)
	// foreignBefore marks a PR as other work than the note's own.
	foreignBefore = regexp.MustCompile(`(?i)\b(` + otherWork + `|see|related|fix for)\b[^.]*$|\b(in|by) (PR )?$`)
	// otherWorkBefore is foreignBefore for a note that has no other PR, in which "see PR #1" names its own.
	otherWorkBefore = regexp.MustCompile(`(?i)\b(` + otherWork + `)\b[^.,]*$`)
	// groupBefore matches the start of a group of numbers that stands in mid-text, or after a full name.
	groupBefore = regexp.MustCompile(`\s\((\p{Lu}[\pL.'-]*( \p{Lu}[\pL.'-]*){1,3}, )?(#\d+,? )*$`)
	// revertBefore matches git's subject of a revert, which quotes that of the reverted commit.
	revertBefore = regexp.MustCompile(`(?i)\brevert\w*:? +["“][^"”]*$`)
	// authorBefore matches "thanks to", an opening bracket, a dash, and the "and" after the link of another author.
	authorBefore = regexp.MustCompile(`(?i)(\b(by|from|thanks|thanks to|credits?:?)|\) ?(,|&|and)|\(| [-–—]),? ?$`)
)

// readText finds what the text itself links or names, outside code.
func (r *resolver) readText() {
	text := r.note.Text
	if !strings.Contains(text, "://") && !strings.Contains(text, "#") && len(r.Trackers) == 0 {
		return
	}
	done := 0
	for _, s := range syntax.Outermost(text) {
		r.readWords(done, s.Start)
		if s.IsLink() {
			r.readLink(s)
		}
		done = s.End
	}
	r.readWords(done, len(text))
}

func (r *resolver) readLink(s syntax.Span) {
	if m, ok := mentionOfLink(s.Label, s.URL); ok {
		r.recordInText(m, s.Start)
	} else if link, ok := forge.ParseLink(s.URL); ok && link.Sort == notes.RefPR {
		r.recordInText(mentionOfForge(link, s.URL), s.Start)
	}
}

func (r *resolver) readWords(start, end int) {
	text := r.note.Text[:end]
	for at := start; at < end; at++ {
		if !r.mayStartMention(text[at:]) || at > start && scan.IsAlphanumeric(text[at-1]) {
			continue
		}
		wordEnd := scan.AddressEnd(text, at)
		if m, ok := r.mentionOfWord(text[at:wordEnd]); ok && m.Type != notes.RefCommit {
			r.recordInText(m, at)
		}
		at = wordEnd - 1
	}
}

// mayStartMention is a quick test for a number, a URL or the name of a ticket.
func (r *resolver) mayStartMention(text string) bool {
	switch first := text[0]; first {
	case '#':
		return true
	case 'h':
		return strings.HasPrefix(text, "http")
	default:
		return len(r.Trackers) > 0 && 'A' <= first && first <= 'Z'
	}
}

// recordInText records a mention as far as the words before it tell what it is to the note.
func (r *resolver) recordInText(m mention, at int) {
	m = m.in(r.repository)
	note := r.note
	before := tail(note.Text[:at], lookBack)
	switch {
	case m.Type == refAuthor:
		if authorBefore.MatchString(before) {
			r.record(m)
		}
	case !m.isNumbered():
		r.record(m)
	case m.Repository == "" && isPicked(note, at):
		note.CherryPickOf = scan.AddOnce(note.CherryPickOf, scan.Number(m.ID))
	case (!m.linked || r.credited) && issueBefore.MatchString(before):
		m.Type = notes.RefIssue
		r.record(m)
	case !m.linked:
		r.recordBareNumber(m, at)
	case m.isOwn(notes.RefPR) && (r.credited && foreignBefore.MatchString(before) || isReverted(note.Text[:at])):
		note.Refs = scan.AddOnce(note.Refs, m.Ref)
	default:
		r.record(m)
	}
}

// recordBareNumber takes a number without a link for the note's PR, if it has none and the words around it say so.
func (r *resolver) recordBareNumber(m mention, at int) {
	text := r.note.Text
	if r.credited || isReverted(text[:at]) {
		return
	}
	before := tail(text[:at], lookBack)
	// In "see #12 (@ada)" the author, who has left the text by now, shows whose work the number is.
	standsBeforeAuthor := len(r.note.Authors) > 0 && strings.TrimRight(text[at:], ".") == "#"+m.ID && scan.LastWord(before) == "see"
	switch {
	case groupBefore.MatchString(before):
		r.record(m)
	case (prBefore.MatchString(before) || standsBeforeAuthor) && !otherWorkBefore.MatchString(before):
		m.Type = notes.RefPR
		r.record(m)
	}
}

func isReverted(before string) bool {
	const maxSubjectLength = 300
	before = tail(before, maxSubjectLength)
	return scan.ContainsFold(before, "revert") && revertBefore.MatchString(before)
}

// isPicked is true of each number in "Cherry pick of #11 and #12".
func isPicked(note *notes.Note, at int) bool {
	const maxListLength = 1000
	before := note.Text[:at]
	if len(note.CherryPickOf) > 0 {
		before = listedBefore.ReplaceAllString(tail(before, maxListLength), "")
	}
	return pickedBefore.MatchString(tail(before, lookBack))
}
