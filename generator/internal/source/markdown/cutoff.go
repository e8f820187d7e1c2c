package markdown

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// brokenTrailer matches every beginning of krel's trailer. Its groups are the parts that are whole: the number,
// the PR's address, the author, the closing parenthesis, and the SIGs before the last comma or bracket.
var brokenTrailer = regexp.MustCompile(`^\(\[#(?:\d*|(\d+)\](?:\([^()\s]*|\(([^()\s]*)\)` +
	`(?:, ?(?:\[ ?(?:@(?:[\w-]*|([\w-]+)\](?:\([^()\s]*|\([^()\s]*\)` +
	`(?:(\))(?: \[(?:SIG ([\w ,-]*)(?:\]|(?:,| and )[\w -]*)|[\w ]*))?)?)?))?)?)?)?)$`)

// cutTrailer reads a trailer that the end of the text breaks off, or that an ellipsis follows.
func (r *reader) cutTrailer(text string) *trailer {
	stem := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(text, "..."), "…"), " ")
	if stem == text && (strings.HasSuffix(text, "))") || strings.HasSuffix(text, "]") && !strings.ContainsAny(text[strings.LastIndexByte(text, '[')+1:], "#@")) {
		return nil
	}
	start := strings.LastIndex(stem, "([#")
	if start < 0 {
		return nil
	}
	parts := brokenTrailer.FindStringSubmatch(stem[start:])
	if parts == nil {
		return nil
	}
	t := &trailer{bare: strings.TrimRight(stem[:start], " \t\n"), sigs: sigNames(parts[5]), strength: strong, krel: true, cut: true}
	if m, ok := r.mentionOfLink("#"+parts[1], parts[2]); ok && parts[2] != "" {
		t.mentions = append(t.mentions, m)
	} else if isNumber(parts[1]) {
		t.mentions = append(t.mentions, mention{Ref: notes.Ref{Type: notes.RefPR, ID: parts[1]}})
	}
	if parts[3] != "" {
		t.mentions = append(t.mentions, mention{Ref: notes.Ref{Type: refAuthor, ID: parts[3]}})
	}
	// A closing parenthesis that is merely forgotten cuts nothing off.
	t.cut = stem != text || parts[3] == "" || parts[4] != "" || !strings.HasSuffix(stem, ")")
	return t
}

// breaksOff reports whether a note that lacks the trailer of its neighbours stops in mid-sentence. In a fragment,
// which may be cut anywhere, it is enough that a wrapped text has no full stop.
func breaksOff(text string, fragment bool) bool {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	if strings.HasSuffix(text, "...") || strings.HasSuffix(text, "…") || strings.HasSuffix(text, ",") || dangles(text) {
		return true
	}
	return fragment && lastLine != text && lastWord(text) != "" && !bulletLine.MatchString(lastLine)
}

func (r *reader) reportCutOff(line int) {
	r.report(codeCutOff, line, "Restore its end from the PR; what is there is shown.", "this note is cut off")
}

func (r *reader) reportOrphan(b *block) {
	what := "text"
	if b.kind == indentedCode || b.kind == fencedCode {
		what = "code"
	}
	r.report(codeOrphan, b.line, "Move it into its note, before the trailer, or delete it; it is shown by itself.",
		"this %s belongs to no note", what)
}
