package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/forge"
	"github.com/annals/annals/generator/internal/kinds"
	"github.com/annals/annals/generator/notes"
)

// SplitTrailer reads one note's Markdown: its text, the fields of its trailer, its component and its flag.
// Links to other repositories than the given one are references, not PRs.
func SplitTrailer(text, repository string) *notes.Note {
	r := &reader{}
	text = strings.TrimSpace(text)
	if repository == "" {
		repository = findRepository(text, "")
	}
	r.setRepository(forge.At(repository, ""))
	note := &notes.Note{Text: text}
	if t := r.findTrailer(text, false, true); t != nil && (t.bare != "" || t.strength == strong) {
		note.Text = t.bare
		r.apply(note, t)
	}
	r.readText(note, &topic{})
	return note
}

func (r *reader) apply(note *notes.Note, t *trailer) {
	for _, m := range t.mentions {
		r.record(note, m)
	}
	for _, sig := range t.sigs {
		note.SIGs = addOnce(note.SIGs, sig)
	}
	for _, number := range t.picked {
		if !slices.Contains(note.PRs, number) {
			note.CherryPickOf = addOnce(note.CherryPickOf, number)
		}
	}
	if t.cut {
		r.reportCutOff(note.Source.Line)
	}
}

// readText fills the fields that a note's own words and its headings give.
func (r *reader) readText(note *notes.Note, under *topic) {
	var p prefixes
	p, note.Text = readPrefixes(note.Text)
	if strings.HasPrefix(note.Text, "Updated dependencies") {
		p.hinted = []string{notes.KindDependency}
	}
	note.Kinds = kinds.Union(p.tagged, under.Kinds...)
	if len(p.hinted) > 0 && (len(note.Kinds) == 0 || slices.Equal(note.Kinds, []string{notes.KindOther})) {
		note.Kinds = p.hinted
	}
	note.ActionRequired = p.breaking || under.Breaking
	if note.Component = under.component; len(p.components) > 0 && note.Component == "" {
		note.Component = p.components[0]
	}
	if len(p.components) > 1 {
		note.Areas = p.components
	}
	if len(note.SIGs) == 0 {
		note.SIGs = slices.Clone(under.sigs)
	}
	r.readMentions(note)
}

var (
	// These match the words that stand before a mention.
	pickedBefore = regexp.MustCompile(`(?i)(cherry[- ]?pick(ed)?|backport(ed)?)( of| from)?( pr)?:? ?$`)
	issueBefore  = regexp.MustCompile(`(?i)\b(fix(e[sd])?|close[sd]?|resolve[sd]?|issues?):? $`)
	// foreignBefore marks a PR as other work than the note's own.
	foreignBefore = regexp.MustCompile(`(?i)\b(revert\w*|regress\w*|introduc\w*|caused|broken|since|see|follow[- ]?up|related|fix for)\b[^.]*$|\b(in|by) (PR )?$`)
	// groupBefore matches the start of a group of numbers that stands in mid-text, or after a full name.
	groupBefore = regexp.MustCompile(`\s\((\p{Lu}[\pL.'-]*( \p{Lu}[\pL.'-]*){1,3}, )?(#\d+,? )*$`)
	// revertBefore matches git's subject of a revert, which quotes that of the reverted commit.
	revertBefore = regexp.MustCompile(`(?i)\brevert\w*:? +["“][^"”]*$`)
	authorBefore = regexp.MustCompile(`(?i)(\b(by|from|thanks|thanks to|credits?:?)|\) ?(,|&|and)|\(| [-–—]),? ?$`)
)

// readMentions finds what the text itself links or names, outside code.
func (r *reader) readMentions(note *notes.Note) {
	text := note.Text
	if !strings.Contains(text, "://") && !strings.Contains(text, "#") && len(r.in.Trackers) == 0 {
		return
	}
	credited, done := len(note.PRs) > 0, 0
	for _, s := range append(outermost(text), span{start: len(text), end: len(text)}) {
		r.readWords(note, done, s.start, credited)
		if done = s.end; !s.isLink() {
			continue
		}
		m, ok := r.mentionOfLink(s.label, s.url)
		if link, isForge := parseForgeLink(s.url); !ok && isForge && link.sort == notes.RefPR {
			m, ok = r.mentionOfForge(link, s.url), true
		}
		if ok {
			r.recordInText(note, m, s.start, credited)
		}
	}
}

func (r *reader) readWords(note *notes.Note, start, end int, credited bool) {
	text := note.Text[:end]
	for at := start; at < end; at++ {
		if c := text[at]; c != '#' && c != 'h' && (c < 'A' || c > 'Z' || len(r.in.Trackers) == 0) || at > start && isAlphanumeric(text[at-1]) {
			continue
		}
		if text[at] == 'h' && !strings.HasPrefix(text[at:], "http") {
			continue
		}
		stop := urlEnd(text, at)
		if m, ok := r.mentionOfWord(text[at:stop]); ok && m.Type != notes.RefCommit {
			r.recordInText(note, m, at, credited)
		}
		at = stop - 1
	}
}

// recordInText records a mention as far as the words before it tell what it is to the note.
func (r *reader) recordInText(note *notes.Note, m mention, at int, credited bool) {
	before := note.Text[max(0, at-40):at]
	ownPR := m.Type == notes.RefPR && m.Repository == ""
	switch {
	case m.Type == refAuthor:
		if authorBefore.MatchString(before) {
			r.record(note, m)
		}
	case m.isNumbered() && m.Repository == "" && pickedBefore.MatchString(before):
		note.CherryPickOf = addOnce(note.CherryPickOf, atoi(m.ID))
	case m.isNumbered() && (!m.linked || credited) && issueBefore.MatchString(before):
		m.Type = notes.RefIssue
		r.record(note, m)
	case m.isNumbered() && !m.linked:
		if !credited && groupBefore.MatchString(before) && !isReverted(note.Text[:at]) {
			r.record(note, m)
		}
	case ownPR && (credited && foreignBefore.MatchString(before) || isReverted(note.Text[:at])):
		note.Refs = addOnce(note.Refs, m.Ref)
	default:
		r.record(note, m)
	}
}

func isReverted(before string) bool {
	before = before[max(0, len(before)-300):]
	return strings.Contains(before, "evert") && revertBefore.MatchString(before)
}

// retypeBreaking handles release-please, which lists a breaking change a second time without its commit. That copy
// does not show that its number, linked as an issue, is a PR.
func retypeBreaking(list []*notes.Note) {
	var prs map[int]bool
	for _, note := range list {
		if !note.ActionRequired || len(note.PRs) > 0 || len(note.Refs) != 1 {
			continue
		}
		if prs == nil {
			prs = map[int]bool{}
			for _, other := range list {
				for _, number := range other.PRs {
					prs[number] = true
				}
			}
		}
		if ref := note.Refs[0]; ref.Type == notes.RefIssue && ref.Repository == "" && ref.URL != "" && prs[atoi(ref.ID)] {
			note.PRs, note.Refs = []int{atoi(ref.ID)}, nil
		}
	}
}
