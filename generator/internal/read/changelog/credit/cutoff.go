package credit

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// Each of these matches every beginning of the rest of krel's trailer, ([#1](…), [@ada](…)) [SIG A and B], from one place on.
const (
	fromSIGs   = `(?: \[(?:SIG ([\w ,-]*)(?:\]|(?:,| and )[\w -]*)|[\w ]*))?`
	fromCloser = `(?:(\))` + fromSIGs + `)?`
	fromHandle = `(?:[\w-]*|([\w-]+)\](?:\([^()\s]*|\([^()\s]*\)` + fromCloser + `)?)`
	fromComma  = `(?:, ?(?:\[ ?(?:@` + fromHandle + `)?)?)?`
	fromNumber = `(?:\d*|(\d+)\](?:\([^()\s]*|\(([^()\s]*)\)` + fromComma + `)?)`
)

// brokenTrailer has as groups the parts that are whole: the number, the PR's URL, the author,
// the closing parenthesis, and the SIGs before the last comma or bracket.
var brokenTrailer = regexp.MustCompile(`^\(\[#` + fromNumber + `$`)

// cutTrailer reads a trailer that the end of the text breaks off, or that an ellipsis follows.
func cutTrailer(text string) *Trailer {
	stem := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(text, "..."), "…"), " ")
	start := strings.LastIndex(stem, "([#")
	if start < 0 || stem == text && endsWhole(text) {
		return nil
	}
	parts := brokenTrailer.FindStringSubmatch(stem[start:])
	if parts == nil {
		return nil
	}
	id, address, handle, closed, sigs := parts[1], parts[2], parts[3], parts[4] != "", parts[5]
	t := &Trailer{Bare: strings.TrimRight(stem[:start], " \t\n"), SIGs: SIGNames(sigs), Strength: Strong, Closes: true}
	if m, ok := mentionOfLink("#"+id, address); ok && address != "" {
		t.mentions = append(t.mentions, m)
	} else if scan.IsNumber(id) {
		t.mentions = append(t.mentions, mention{Ref: notes.Ref{Type: notes.RefPR, ID: id}})
	}
	if handle != "" {
		t.mentions = append(t.mentions, mention{Ref: notes.Ref{Type: refAuthor, ID: handle}})
	}
	lacksOnlyParenthesis := stem == text && handle != "" && !closed && strings.HasSuffix(stem, ")")
	t.CutOff = !lacksOnlyParenthesis
	return t
}

// endsWhole reports whether a text ends as a whole trailer does: with its parentheses, or with a list of SIGs.
func endsWhole(text string) bool {
	lastBracket := text[strings.LastIndexByte(text, '[')+1:]
	return strings.HasSuffix(text, "))") || strings.HasSuffix(text, "]") && !strings.ContainsAny(lastBracket, "#@")
}

// BreaksOff reports whether a note that lacks the trailer of its neighbours stops in mid-sentence. In an excerpt,
// which may be cut anywhere, it is enough that a wrapped text has no full stop.
func BreaksOff(text string, inExcerpt bool) bool {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	if strings.HasSuffix(text, "...") || strings.HasSuffix(text, "…") || strings.HasSuffix(text, ",") || dangles(text) {
		return true
	}
	return inExcerpt && lastLine != text && scan.LastWord(text) != "" && !syntax.StartsBullet(lastLine)
}
