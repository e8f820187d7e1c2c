package credit

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// Mismatch is a link to one PR whose text is the number of another.
type Mismatch struct{ Linked, Shown string }

// resolver fills the fields of one note.
type resolver struct {
	*Reader
	repository forge.Repository
	note       *notes.Note
	// credited says that a trailer has given the note a PR.
	credited   bool
	mismatches []Mismatch
}

// Resolve gives a note the references of its trailers and of its text, as they read in a repository.
func (r *Reader) Resolve(note *notes.Note, trailers []*Trailer, repository forge.Repository) []Mismatch {
	res := resolver{Reader: r, repository: repository, note: note}
	for _, t := range trailers {
		for _, m := range t.mentions {
			res.record(m.in(repository))
		}
		for _, picked := range t.picked {
			if !slices.Contains(note.PRs, picked) {
				note.CherryPickOf = scan.AddOnce(note.CherryPickOf, picked)
			}
		}
	}
	res.credited = len(note.PRs) > 0
	res.readText()
	return res.mismatches
}

// in returns what a mention means in a repository.
func (m mention) in(repository forge.Repository) mention {
	if m.Repository != "" && repository.IsNamed(m.Repository) {
		m.Repository = ""
	}
	if m.hashSign && repository.NumbersApart() {
		m.Type = notes.RefIssue
	}
	return m
}

func (m mention) isOwn(refType string) bool { return m.Type == refType && m.Repository == "" }

// record adds a mention to the fields of the note.
func (r *resolver) record(m mention) {
	note := r.note
	switch {
	case m.Type == refAuthor:
		note.Authors = scan.AddOnce(note.Authors, m.ID)
	case m.isOwn(notes.RefPR):
		note.PRs = scan.AddOnce(note.PRs, scan.Number(m.ID))
	case m.isOwn(notes.RefIssue) && len(note.PRs) > 0 && note.PRs[0] == scan.Number(m.ID):
		// conventional-changelog says of a PR that it closes itself.
	default:
		if m.Type == notes.RefTicket {
			note.Tickets = scan.AddOnce(note.Tickets, m.ID)
		}
		note.Refs = scan.AddOnce(note.Refs, m.Ref)
	}
	if m.shown == "" {
		return
	}
	note.Refs = scan.AddOnce(note.Refs, notes.Ref{Type: notes.RefIssue, Repository: m.Repository, ID: m.shown})
	if m.Type == notes.RefPR {
		r.mismatches = append(r.mismatches, Mismatch{Linked: m.ID, Shown: m.shown})
	}
}
