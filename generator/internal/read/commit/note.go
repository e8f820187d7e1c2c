package commit

import (
	"cmp"
	"regexp"
	"slices"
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

var (
	breakingFooter = regexp.MustCompile(`(?m)^BREAKING[ -]CHANGES?:\s*`)
	// nextFooter matches the line that ends a footer: "Signed-off-by: …", "Closes #12", or the next part of a squash.
	nextFooter = regexp.MustCompile(`(?m)^(?:\w+(?:-\w+)+: |(?i:refs?|closes|fixes|resolves):? #?\d|` +
		`BREAKING[ -]CHANGE|\(cherry picked|-{5,}$|\* \w+(?:\(.*\))?!?: )`)
	closedIssue = regexp.MustCompile(`(?i)\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? #(\d+)\b`)
)

// note returns nil for a unit that readers need not know of.
func (r Reader) note(u *Unit) *notes.Note {
	title := r.withoutEmails(u.title())
	s := readSubject(title)
	var note *notes.Note
	switch fenced, hidden := u.fenced(); {
	case hidden:
		return nil
	case fenced.Text != "":
		note = changelog.ReadNote(r.withoutEmails(fenced.Text), r.Repository.Address)
		if stated := kinds.OfTag(fenced.Type); !stated.IsZero() {
			note.Kinds, note.ActionRequired = stated.Kinds, note.ActionRequired || stated.Breaking
		}
	case strings.TrimSpace(title) == "" || isRelease(title, s) || isBranchMerge(title):
		return nil
	default:
		note = &notes.Note{Text: subjectAsTyped(s.text)}
	}
	note.Source, note.Component = notes.Position{File: r.Name}, cmp.Or(s.scope, note.Component)
	note.ActionRequired = note.ActionRequired || s.breaking
	if len(note.Kinds) == 0 {
		note.Kinds = slices.Clip(s.kinds)
	}
	r.addBreaking(u, note)
	r.addReferences(u, note)
	if u.isBump(title, note.Authors) {
		note.Kinds = []string{notes.KindDependency}
	}
	return note
}

// isBranchMerge recognizes a merge that was squashed, or that went through a PR.
func isBranchMerge(title string) bool {
	return strings.HasPrefix(title, "Merge ") && (mergeTitle.MatchString(title) || gitMergeTitle.MatchString(title))
}

var gitMergeTitle = regexp.MustCompile(`^Merge (?:remote-tracking )?(?:branch|tag) '`)

// title falls back on the first commit of a merge that gives none.
func (u *Unit) title() string {
	switch {
	case len(u.Inner) > 0 && (u.Title == "" || u.Title == u.Commit.Subject()):
		return u.Inner[len(u.Inner)-1].Subject()
	case u.Title == "":
		return u.Commit.Subject()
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

// addBreaking flags a note of which any commit breaks something, and adds what the commits say of it.
func (r Reader) addBreaking(u *Unit, note *notes.Note) {
	for _, commit := range u.Inner {
		note.ActionRequired = note.ActionRequired || readSubject(commit.Subject()).breaking
	}
	for _, commit := range u.Commits() {
		if !strings.Contains(commit.Message, "BREAKING") {
			continue
		}
		for _, footer := range breakingFooter.Split(commit.Body(), -1)[1:] {
			note.ActionRequired = true
			footer, _, _ = strings.Cut(footer, "```release-note")
			if text := bodyAsTyped(r.withoutEmails(nextFooter.Split(footer, 2)[0])); !strings.Contains(note.Text, text) {
				note.Text += "\n\n" + text
			}
		}
	}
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
	for _, commit := range u.Commits() {
		for _, issue := range ClosedIssues(commit) {
			if scan.Number(issue) != u.PR {
				note.Refs = scan.AddOnce(note.Refs, notes.Ref{Type: notes.RefIssue, ID: issue})
			}
		}
	}
	for _, tracker := range r.Trackers {
		addTickets(note, u.Title, tracker)
	}
	note.Refs = append(note.Refs, notes.Ref{Type: notes.RefCommit, ID: u.Commit.Hash})
}

// ClosedIssues returns the numbers that a commit says it fixes. It tries its pattern only on the few words around each.
func ClosedIssues(commit *repo.Commit) (issues []string) {
	message := commit.Message
	const before, after = len(" resolves: "), len("#1234567890 ")
	for at := 0; ; at++ {
		next := strings.IndexByte(message[at:], '#')
		if next < 0 {
			return issues
		}
		if at += next; at > 0 && message[at-1] == ' ' {
			issues = append(issues, scan.Submatches(closedIssue, message[max(0, at-before):min(len(message), at+after)])...)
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
