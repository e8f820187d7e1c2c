package commit

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/fence"
	"github.com/annals/annals/generator/notes"
)

// note returns nil for a unit that readers need not know of.
func (r Reader) note(u *Unit) *notes.Note {
	title := r.withoutEmails(u.title())
	s := readSubject(title)
	var note *notes.Note
	switch fenced, hidden := u.fenced(); {
	case hidden || r.skips(u):
		return nil
	case fenced.Text != "":
		note, s.internal = changelog.ReadNote(r.withoutEmails(fenced.Text), r.Repository.URL), false
		if stated := kinds.OfTag(fenced.Type); !stated.IsZero() {
			note.Kinds, note.ActionRequired = stated.Kinds, note.ActionRequired || stated.Breaking
		}
	case strings.TrimSpace(title) == "" || isRelease(title, s) || isBranchMerge(title) || u.promotesBranch():
		return nil
	default:
		note = &notes.Note{Text: subjectAsTyped(s.text)}
	}
	note.Source, note.Component = notes.Position{File: r.Name}, cmp.Or(s.scope, note.Component)
	note.ActionRequired = note.ActionRequired || s.breaking
	if len(note.Kinds) == 0 {
		note.Kinds = slices.Clip(s.kinds)
	}
	r.addReferences(u, note)
	isBump := u.isBump(title, note.Authors)
	if isBump {
		note.Kinds = []string{notes.KindDependency}
	}
	r.addBreaking(u, note, isBump)
	switch {
	case !s.internal:
	case u.fixesSecurity(s):
		note.Kinds = append(note.Kinds, notes.KindSecurity)
	case !note.ActionRequired:
		note.Section = internalSection
	}
	return note
}

// skips reports whether a configured pattern matches the unit's title, with or without the number of its PR.
func (r Reader) skips(u *Unit) bool {
	return slices.ContainsFunc(r.Skip, func(pattern *regexp.Regexp) bool {
		return pattern.MatchString(u.title()) || len(u.Inner) == 0 && pattern.MatchString(Subject(u.Commit))
	})
}

// securityWords matches Renovate's "[SECURITY]", "security update" and "vulnerability".
var securityWords = regexp.MustCompile(`(?i)\[security\]|\bsecurity (?:fix|update|patch|issue|advisor)|\bvulnerab`)

// fixesSecurity reports whether the subject says so, or one of the unit's commits names a vulnerability as fixed.
func (u *Unit) fixesSecurity(s subject) bool {
	mayMatch := scan.ContainsFold(s.text, "security") || scan.ContainsFold(s.text, "vulnerab")
	if s.scope == "security" || mayMatch && securityWords.MatchString(s.text) {
		return kinds.IsSecurityFix(&notes.Note{Text: s.text, Kinds: []string{notes.KindSecurity}})
	}
	return slices.ContainsFunc(u.Commits(), func(commit *repo.Commit) bool {
		return kinds.IsSecurityFix(&notes.Note{Text: commit.Message})
	})
}

// isBranchMerge recognizes a merge that was squashed, or that went through a PR.
func isBranchMerge(title string) bool {
	return strings.HasPrefix(title, "Merge ") && (mergeTitle.MatchString(title) || gitMergeTitle.MatchString(title))
}

// promotesBranch recognizes the merge of a branch such as beta, all of whose commits are in pre-releases already.
func (u *Unit) promotesBranch() bool {
	return len(u.Commit.Parents) > 1 && len(u.Inner) == 0 && longLivedBranch.MatchString(u.branch)
}

var gitMergeTitle = regexp.MustCompile(`^Merge (?:remote-tracking )?(?:branch|tag) '`)

// title returns the title of the PR. For a merge that does not give it, that is the subject of its first commit.
func (u *Unit) title() string {
	switch {
	case len(u.Inner) > 0 && (u.Title == "" || u.Title == Subject(u.Commit)):
		return Subject(u.Inner[len(u.Inner)-1])
	case u.Title == "":
		return Subject(u.Commit)
	}
	return u.Title
}

// fenced joins the release-note fences of the unit's own commit, or else those of its inner ones.
func (u *Unit) fenced() (joined fence.Note, hidden bool) {
	found := fence.Notes(u.Commit.Message)
	if len(found) == 0 {
		for _, commit := range slices.Backward(u.Inner) {
			found = append(found, fence.Notes(commit.Message)...)
		}
	}
	var texts []string
	for _, note := range found {
		if note.SaysNone() {
			hidden = true
		} else if note.Text != "" {
			texts, joined.Type = scan.AddOnce(texts, note.Text), cmp.Or(joined.Type, note.Type)
		}
	}
	joined.Text = strings.Join(texts, "\n\n")
	return joined, hidden && len(texts) == 0
}

// addBreaking flags a note if any of its commits breaks something, and adds what the commits say about that.
// The list in the body of a bot's update is the dependency's changelog, not that of a squash.
func (r Reader) addBreaking(u *Unit, note *notes.Note, isBump bool) {
	var texts []string
	for _, commit := range u.Commits() {
		subject, body := split(commit)
		subjects := []string{subject}
		if !isBump && strings.Contains(body, "!: ") {
			subjects = append(subjects, scan.Submatches(squashedBreaking, body)...)
		}
		for _, line := range subjects {
			line, _ = cutNumber(line)
			if s := readSubject(line); s.breaking {
				note.ActionRequired = true
				if line != u.title() {
					texts = append(texts, subjectAsTyped(r.withoutEmails(s.text)))
				}
			}
		}
		for _, footer := range breakingFooters(body) {
			note.ActionRequired, texts = true, append(texts, bodyAsTyped(r.withoutEmails(footer)))
		}
	}
	seen := map[string]bool{"": true, note.Text: true}
	paragraphs := []string{note.Text}
	for _, text := range texts {
		if !seen[text] && !strings.Contains(note.Text, text) {
			seen[text], paragraphs = true, append(paragraphs, text)
		}
	}
	note.Text = strings.Join(paragraphs, "\n\n")
}

func (r Reader) addReferences(u *Unit, note *notes.Note) {
	if u.PR != 0 {
		note.PRs = []int{u.PR}
	}
	for _, picked := range u.PickOf() {
		note.CherryPickOf = scan.AddOnce(note.CherryPickOf, picked)
	}
	for _, handle := range u.authors(r.Repository) {
		note.Authors = scan.AddOnce(note.Authors, handle)
	}
	var issues []string
	if u.issue != 0 {
		issues = append(issues, strconv.Itoa(u.issue))
	}
	for _, commit := range u.Commits() {
		issues = append(issues, ClosedIssues(commit)...)
	}
	for _, issue := range issues {
		if scan.Number(issue) != u.PR || r.Repository.NumbersApart() {
			note.Refs = scan.AddOnce(note.Refs, notes.Ref{Type: notes.RefIssue, ID: issue})
		}
	}
	for _, tracker := range r.Trackers {
		addTickets(note, u.Title, tracker)
	}
	note.Refs = append(note.Refs, notes.Ref{Type: notes.RefCommit, ID: u.Commit.Hash})
}

// closingWords matches the end of the text before the first number of "Closes #5" or "fixing issues #5 and #6".
var closingWords = regexp.MustCompile(`(?i)\b(?:fix(?:e[sd]|ing)?|(?:clos|resolv)(?:e[sd]?|ing)|implement(?:s|ed|ing)?):? (?:issues? )?$`)

// issueList matches "#5" and "#5, #6 and #7".
var issueList = regexp.MustCompile(`^#\d+\b(?:(?:, *| +|,? +and +)#\d+\b)*`)

// ClosedIssues returns the numbers of the issues that a commit says it fixes.
// For speed, it tries its patterns only around each "#".
func ClosedIssues(commit *repo.Commit) (issues []string) {
	message := commit.Message
	const before = len(" implementing: issues ")
	for at := 0; ; at++ {
		next := strings.IndexByte(message[at:], '#')
		if next < 0 {
			return issues
		}
		if at += next; at > 0 && message[at-1] == ' ' && closingWords.MatchString(message[max(0, at-before):at]) {
			issues = append(issues, scan.Submatches(number, issueList.FindString(message[at:]))...)
		}
	}
}

func addTickets(note *notes.Note, title string, tracker config.Tracker) {
	for _, reference := range markup.References(title) {
		if ticket := title[reference.Start:reference.End]; reference.Type == markup.Ticket && reference.Scope == tracker.Prefix {
			note.Tickets = scan.AddOnce(note.Tickets, ticket)
		}
	}
}
