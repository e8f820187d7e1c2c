// Package credit reads the references of a note: PRs, issues, commits, tickets, authors and SIGs.
// It records them as they are written, and resolves them once the repository is known.
package credit

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// Reader finds references. It is not safe for concurrent use.
type Reader struct {
	Trackers []config.Tracker
	// units and tokens are the buffers of lastUnits.
	units  []token
	tokens [32]token
}

// mention is a PR, issue, commit, ticket or person that a note names, as it is written:
// its Repository is set whenever the text names one, even the project's own.
type mention struct {
	notes.Ref
	// linked says that the source gives the URL.
	linked bool
	// hashSign says that only a # marks the number, which makes it a PR except on GitLab and Azure DevOps.
	hashSign bool
	// shown is the number in a link's text, if it differs from that of its URL.
	shown string
}

// refAuthor is the type of a mention of a person, beside the model's types.
const refAuthor = "author"

func (m mention) isNumbered() bool { return m.Type == notes.RefPR || m.Type == notes.RefIssue }

var (
	ticketName   = regexp.MustCompile(`^[A-Z][A-Z0-9]{1,15}-\d{1,9}$`)
	notTickets   = scan.Set("CVE CWE GH RFC PEP KEP UTF SHA ISO GO")
	labelCleaner = strings.NewReplacer("`", "", `\`, "", "*", "")
)

// mentionOfLink reads a link whose text is no more than the name of what it leads to.
func mentionOfLink(label, url string) (mention, bool) {
	label = CleanLabel(label)
	if link, ok := forge.ParseLink(url); ok && (label == url || isReferenceLabel(label, link)) {
		m := mentionOfForge(link, url)
		if shown := labelNumber(label); m.isNumbered() && shown != "" && shown != link.ID {
			m.shown = shown
		}
		return m, true
	}
	if match := scan.MatchIf(strings.HasPrefix(url, "../"), relativeURL, url); match != nil && labelNumber(label) != "" {
		return mentionOfOwn(match[1], match[2]), true
	}
	if name, ok := profileName(label, url); ok {
		return mention{Ref: notes.Ref{Type: refAuthor, ID: name}, linked: true}, true
	}
	if prefix, _, _ := strings.Cut(label, "-"); len(prefix) < len(label) && !notTickets[prefix] && ticketName.MatchString(label) {
		return mention{Ref: notes.Ref{Type: notes.RefTicket, ID: label, URL: url}, linked: true}, true
	}
	if number, found := strings.CutPrefix(label, "#"); found && scan.IsNumber(number) {
		return mention{Ref: notes.Ref{Type: notes.RefIssue, ID: number, URL: url}, linked: true}, true
	}
	return mention{}, false
}

// CleanLabel returns a short text without its code marks and emphasis.
func CleanLabel(label string) string {
	if strings.ContainsAny(label, "`\\*") {
		label = labelCleaner.Replace(label)
	}
	return strings.TrimSpace(label)
}

// relativeURL matches ../../pull/12, which a forge resolves to the repository that shows the file.
var relativeURL = regexp.MustCompile(`^(?:\.\./)+(?:-/)?(pulls?|merge_requests|issues)/([1-9]\d{0,8})(?:$|[/#?])`)

func mentionOfOwn(folder, id string) mention {
	m := mention{Ref: notes.Ref{Type: notes.RefPR, ID: id}, linked: true}
	if folder == "issues" {
		m.Type = notes.RefIssue
	}
	return m
}

func mentionOfForge(link forge.Link, url string) mention {
	return mention{Ref: notes.Ref{Type: link.Sort, Repository: link.Name, ID: link.ID, URL: url}, linked: true}
}

func isReferenceLabel(label string, link forge.Link) bool {
	switch label = CleanLabel(label); link.Sort {
	case notes.RefCommit:
		if short, found := strings.CutPrefix(label, "<samp>("); found { // changelogithub
			return strings.HasPrefix(link.ID, strings.TrimSuffix(short, ")</samp>"))
		}
		return scan.IsHex(label[strings.IndexByte(label, '@')+1:]) || strings.EqualFold(label, "commit")
	case notes.RefPR, notes.RefIssue:
		return labelNumber(label) != "" || label == "merge request"
	}
	return false
}

// labelNumber returns the number of a label such as #12, !12, GH-12, PR #12 or owner/name#12.
func labelNumber(label string) string {
	prefix := strings.TrimRight(label, "0123456789")
	number := label[len(prefix):]
	if !scan.IsNumber(number) {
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
	path := strings.TrimPrefix(strings.TrimSuffix(forge.Name(url), "/"), "apps/")
	if marked {
		return name, !strings.Contains(path, "/") || strings.HasSuffix(path, "/"+name) && !strings.Contains(url, "npmjs")
	}
	return name, strings.Contains(url, "git") && strings.EqualFold(path, strings.TrimSuffix(name, "[bot]"))
}

func isHandle(name string) bool {
	name = strings.TrimSuffix(name, "[bot]")
	for i := range len(name) {
		isJoint := i > 0 && strings.IndexByte("-_.", name[i]) >= 0
		if !scan.IsAlphanumeric(name[i]) && !isJoint {
			return false
		}
	}
	return name != "" && len(name) <= 64
}

// mentionOfWord reads #12, GH-12, !12, owner/name#12, @ada, a hash, a configured ticket or a bare URL.
func (r *Reader) mentionOfWord(word string) (mention, bool) {
	word = strings.TrimPrefix(word, `\`)
	if url := strings.Trim(word, "<>"); strings.HasPrefix(url, "http") {
		link, ok := forge.ParseLink(url)
		return mentionOfForge(link, url), ok && link.IsReference()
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
	return mentionOfNumber(word)
}

func isHash(word string) bool {
	return scan.IsHex(word) && len(word) <= 40 && !scan.IsDigits(word) && strings.ContainsAny(word, "0123456789")
}

func (r *Reader) mentionOfTicket(word string) (mention, bool) {
	for _, tracker := range r.Trackers {
		if url, number := tracker.Link(word); scan.IsDigits(number) {
			return mention{Ref: notes.Ref{Type: notes.RefTicket, ID: word, URL: url}}, true
		}
	}
	return mention{}, false
}

func mentionOfNumber(word string) (mention, bool) {
	prefix := strings.TrimRight(word, "0123456789")
	m := mention{Ref: notes.Ref{Type: notes.RefPR, ID: word[len(prefix):]}, hashSign: prefix == "#"}
	if !scan.IsNumber(m.ID) {
		return m, false
	}
	switch strings.ToLower(prefix) {
	case "#", "!", "gh-", "gh#", "pr#", "pr-":
		return m, true
	}
	m.Repository = strings.TrimRight(prefix, "#!")
	owner, name, _ := strings.Cut(m.Repository, "/")
	return m, len(m.Repository) == len(prefix)-1 && isHandle(owner) && isHandle(name)
}
