package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// mention is a PR, issue, commit, ticket or person that a note names.
type mention struct {
	notes.Ref
	// linked says that the source gives the address.
	linked bool
	// shown is the number in a link's text, if it differs from that of its address.
	shown string
}

// refAuthor is the type of a mention of a person, beside the model's types.
const refAuthor = "author"

func (m mention) isNumbered() bool { return m.Type == notes.RefPR || m.Type == notes.RefIssue }

var (
	ticketName   = regexp.MustCompile(`^[A-Z][A-Z0-9]{1,15}-\d{1,9}$`)
	notTickets   = wordSet("CVE CWE GH RFC PEP KEP UTF SHA ISO GO")
	labelCleaner = strings.NewReplacer("`", "", `\`, "", "*", "")
)

// mentionOfLink reads a link whose text is no more than the name of what it leads to.
func (r *reader) mentionOfLink(label, url string) (mention, bool) {
	label = cleanLabel(label)
	if link, ok := parseForgeLink(url); ok && (label == url || isReferenceLabel(label, link)) {
		m := r.mentionOfForge(link, url)
		if shown := labelNumber(label); m.isNumbered() && shown != "" && shown != link.id {
			m.shown = shown
		}
		return m, true
	}
	if name, ok := profileName(label, url); ok {
		return mention{Ref: notes.Ref{Type: refAuthor, ID: name}, linked: true}, true
	}
	if prefix, _, _ := strings.Cut(label, "-"); len(prefix) < len(label) && !notTickets[prefix] && ticketName.MatchString(label) {
		return mention{Ref: notes.Ref{Type: notes.RefTicket, ID: label, URL: url}, linked: true}, true
	}
	if number, found := strings.CutPrefix(label, "#"); found && isNumber(number) {
		return mention{Ref: notes.Ref{Type: notes.RefIssue, ID: number, URL: url}, linked: true}, true
	}
	return mention{}, false
}

func cleanLabel(label string) string {
	if strings.ContainsAny(label, "`\\*") {
		label = labelCleaner.Replace(label)
	}
	return strings.TrimSpace(label)
}

func (r *reader) mentionOfForge(link forgeLink, url string) mention {
	m := mention{Ref: notes.Ref{Type: link.sort, ID: link.id, URL: url}, linked: true}
	if !strings.EqualFold(link.name, r.ownName) {
		m.Repository = link.name
	}
	return m
}

func isReferenceLabel(label string, link forgeLink) bool {
	switch label = cleanLabel(label); link.sort {
	case notes.RefCommit:
		if short, found := strings.CutPrefix(label, "<samp>("); found { // changelogithub
			return strings.HasPrefix(link.id, strings.TrimSuffix(short, ")</samp>"))
		}
		return isHex(label[strings.IndexByte(label, '@')+1:]) || strings.EqualFold(label, "commit")
	case notes.RefPR, notes.RefIssue:
		return labelNumber(label) != "" || label == "merge request"
	}
	return false
}

// labelNumber returns the number of a label such as #12, !12, GH-12, PR #12 or owner/name#12.
func labelNumber(label string) string {
	prefix := strings.TrimRight(label, "0123456789")
	number := label[len(prefix):]
	if !isNumber(number) {
		return ""
	}
	switch word := strings.ToLower(strings.TrimRight(prefix, "#!-/ ")); word {
	case "", "gh", "pr", "mr", "issue", "pull", "pull request":
		return number
	default:
		if strings.ContainsAny(prefix[len(prefix)-1:], "#!") && !strings.Contains(word, " ") {
			return number
		}
	}
	return ""
}

// profileName returns the handle in [@ada](…), or in [ada](https://github.com/ada).
func profileName(label, url string) (string, bool) {
	name, marked := strings.CutPrefix(label, "@")
	if !isHandle(name) {
		return "", false
	}
	path := strings.TrimPrefix(repositoryName(url), "apps/")
	if marked {
		return name, !strings.Contains(path, "/") || strings.HasSuffix(path, "/"+name) && !strings.Contains(url, "npmjs")
	}
	return name, strings.Contains(url, "git") && strings.EqualFold(path, strings.TrimSuffix(name, "[bot]"))
}

func isHandle(name string) bool {
	name = strings.TrimSuffix(name, "[bot]")
	for i := range len(name) {
		if !isAlphanumeric(name[i]) && (i == 0 || name[i] != '-' && name[i] != '_' && name[i] != '.') {
			return false
		}
	}
	return name != "" && len(name) <= 64
}

func isAlphanumeric(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }

// mentionOfWord reads #12, GH-12, !12, owner/name#12, @ada, a hash, a configured ticket or a bare address.
func (r *reader) mentionOfWord(word string) (mention, bool) {
	word = strings.TrimPrefix(word, `\`)
	if url := strings.Trim(word, "<>"); strings.HasPrefix(url, "http") {
		link, ok := parseForgeLink(url)
		return r.mentionOfForge(link, url), ok && link.sort != forgeCompare && link.sort != forgeTag
	}
	if name, found := strings.CutPrefix(word, "@"); found {
		name = strings.ReplaceAll(name, `\`, "")
		return mention{Ref: notes.Ref{Type: refAuthor, ID: name}}, isHandle(name)
	}
	if hash := strings.Trim(word, "`"); isHash(hash) {
		return mention{Ref: notes.Ref{Type: notes.RefCommit, ID: hash}}, true
	}
	if m, ok := r.mentionOfTicket(word); ok {
		return m, true
	}
	return r.mentionOfNumber(word)
}

func isHash(word string) bool {
	return isHex(word) && len(word) <= 40 && !isDigits(word) && strings.ContainsAny(word, "0123456789")
}

func (r *reader) mentionOfTicket(word string) (mention, bool) {
	for _, tracker := range r.in.Trackers {
		if url, number := tracker.Address(word); isDigits(number) {
			return mention{Ref: notes.Ref{Type: notes.RefTicket, ID: word, URL: url}}, true
		}
	}
	return mention{}, false
}

func (r *reader) mentionOfNumber(word string) (mention, bool) {
	prefix := strings.TrimRight(word, "0123456789")
	m := mention{Ref: notes.Ref{Type: notes.RefPR, ID: word[len(prefix):]}}
	if !isNumber(m.ID) {
		return m, false
	}
	switch strings.ToLower(prefix) {
	case "#":
		if r.repository.IsGitLab() {
			m.Type = notes.RefIssue
		}
		return m, true
	case "!", "gh-", "gh#", "pr#", "pr-":
		return m, true
	}
	name := strings.TrimRight(prefix, "#!")
	owner, rest, found := strings.Cut(name, "/")
	if !found || len(name) != len(prefix)-1 || !isHandle(owner) || !isHandle(rest) {
		return m, false
	}
	if !strings.EqualFold(name, r.ownName) {
		m.Repository = name
	}
	return m, true
}

// record adds a mention to the fields of a note.
func (r *reader) record(note *notes.Note, m mention) {
	if m.shown != "" && m.Type == notes.RefPR {
		r.report(codeMismatch, note.Source.Line, "Correct the text or the address; the note is listed under the PR of the address.",
			"the link to PR %s has the text #%s", m.ID, m.shown)
	}
	switch {
	case m.Type == refAuthor:
		note.Authors = addOnce(note.Authors, m.ID)
	case m.Type == notes.RefPR && m.Repository == "":
		note.PRs = addOnce(note.PRs, atoi(m.ID))
	case m.Type == notes.RefIssue && m.Repository == "" && len(note.PRs) > 0 && note.PRs[0] == atoi(m.ID):
		// conventional-changelog says of a PR that it closes itself.
	default:
		if m.Type == notes.RefTicket {
			note.Tickets = addOnce(note.Tickets, m.ID)
		}
		note.Refs = addOnce(note.Refs, m.Ref)
	}
	if m.shown != "" {
		note.Refs = addOnce(note.Refs, notes.Ref{Type: notes.RefIssue, Repository: m.Repository, ID: m.shown})
	}
}

// addOnce appends a value unless it is among the last few hundred, which keeps a huge list linear.
func addOnce[T comparable](values []T, value T) []T {
	if slices.Contains(values[max(0, len(values)-256):], value) {
		return values
	}
	return append(values, value)
}
