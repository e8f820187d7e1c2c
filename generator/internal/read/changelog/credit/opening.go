package credit

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// The references without a link that may open a note. Each group is the reference alone.
const (
	numberOrTicket = `[#!]\d+|[A-Z]+-\d+`
	shortHash      = `[0-9a-f]{7,40}`

	bracketedOpening = `\[(` + numberOrTicket + `|` + shortHash + `)\](?::| -)? ` // "[#1]: "
	numberOpening    = `(` + numberOrTicket + `)(?::| -)? `                       // "#1 - ", "WG-1 "
	hashOpening      = `(` + shortHash + `)(?::| -) `                             // "abc1234: "
	listOpening      = `(#\d+)[,/]`                                               // "#1,"
	namedOpening     = `((?:GH|PR) ?#\d+): `                                      // "GH #1: "
)

var bareOpening = regexp.MustCompile(
	`^(?:` + bracketedOpening + `|` + numberOpening + `|` + hashOpening + `|` + listOpening + `|` + namedOpening + `)`)

// findOpening reads the references that stand before a note's text, as changesets, lerna, Node.js and YouTrack
// write them. It is a trailer in all but place.
func (r *Reader) findOpening(text string) *Trailer {
	t := &Trailer{Strength: Weak, Bare: text}
	for {
		rest := t.Bare
		if len(t.mentions) > 0 {
			rest = strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(rest, ",/ \n"), "Thanks"), " \n")
		}
		m, after, ok := r.firstMention(rest)
		if !ok || m.Type == refAuthor && len(t.mentions) == 0 {
			break
		}
		if m.Type == refAuthor || m.Type == notes.RefCommit {
			t.Strength = Strong
		}
		t.mentions, t.Bare = append(t.mentions, m), after
	}
	rest := strings.TrimPrefix(t.Bare, "!")
	if after, found := strings.CutPrefix(rest, ", "); found {
		rest = " " + after
	}
	if len(t.mentions) == 0 || rest != "" && !strings.ContainsAny(rest[:1], " :\n") {
		return nil
	}
	rest = strings.TrimLeft(rest, " \n")
	for _, joint := range []string{"- ", "-\n", ": ", "– ", "— "} {
		rest = strings.TrimLeft(strings.TrimPrefix(rest, joint), " ")
	}
	if t.Bare = rest; rest == "-" {
		t.Bare = ""
	}
	return t
}

// firstMention reads the reference that text starts with, which may stand in brackets of its own.
func (r *Reader) firstMention(text string) (m mention, rest string, ok bool) {
	inner := strings.TrimPrefix(text, `\`)
	bracketed := strings.HasPrefix(inner, "[[")
	if bracketed {
		inner = inner[1:]
	}
	if link, found := syntax.FirstLink(inner); found {
		m, ok = mentionOfLink(link.Label, link.URL)
		if rest = inner[link.End:]; bracketed {
			rest, found = strings.CutPrefix(strings.TrimPrefix(rest, `\`), "]")
		}
		return m, rest, ok && found
	}
	word, _, _ := strings.Cut(text[:min(len(text), 48)], " ")
	if !scan.HasDigit(word) && word != "GH" && word != "PR" {
		return m, "", false
	}
	match := bareOpening.FindStringSubmatch(text)
	if match == nil {
		return m, "", false
	}
	m, ok = r.mentionOfWord(strings.ReplaceAll(strings.Join(match[1:], ""), " ", ""))
	return m, text[len(match[0])-1:], ok
}
