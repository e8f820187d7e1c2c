// Package announce writes one release for a place outside the site, such as the body of a GitHub release or an e-mail.
package announce

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/render/export"
	"github.com/annals/annals/generator/notes"
)

var limitTooLow = diag.Define("limit-too-low", diag.Error)

// Announcement is a release and how it is to be written.
type Announcement struct {
	Release *notes.Release
	Lead    Lead
	// Page is the absolute URL of the release on the site, or empty if the site's host is not known.
	Page string
	// File is the escaped path in the repository of the file that holds the release, or empty if none does.
	File string
	// AsText asks for plain text, not Markdown.
	AsText bool
	// Limit is the maximum number of characters, or 0 for none.
	Limit int
}

// cut is an offset at which the Markdown may end, with the number of notes before it.
type cut struct{ offset, notes int }

// writer is the export.Style of an announcement.
type writer struct {
	export.Writer
	repository forge.Repository
	cuts       []cut
}

// Write returns the release without its heading: the lead, what needs action, then its sections, then its tables.
func (a Announcement) Write() (string, error) {
	release := a.WithAbsoluteLinks()
	hadNotes := len(release.Notes) > 0
	release.Notes = slices.DeleteFunc(slices.Clone(release.Notes), (*notes.Note).IsInternal)
	w := &writer{repository: forge.Of(release), cuts: []cut{{}}}
	w.Release(arrange(release), w)
	w.Release(tablesOf(release), w)
	markdown := w.String()
	if hadNotes && strings.TrimSpace(markdown) == "" {
		markdown = "This release has only internal changes."
	}
	lead := a.leadAbove(markdown)
	if whole := a.finish(lead + strings.TrimLeft(markdown, "\n")); a.Limit == 0 || a.fits(whole) {
		return whole, nil
	}
	upTo := func(c cut) string {
		return a.finish(lead + strings.TrimLeft(markdown[:c.offset], "\n") + "\n" + a.moreNotesLine(len(release.Notes)-c.notes))
	}
	fitting, _ := slices.BinarySearchFunc(w.cuts, true, func(c cut, _ bool) int {
		if a.fits(upTo(c)) {
			return -1
		}
		return 1
	})
	if fitting == 0 {
		return "", limitTooLow.At("", 0, "--limit %d leaves no room to say where the notes are", a.Limit).
			WithFix("Allow at least %d characters.", utf8.RuneCountInString(upTo(cut{})))
	}
	return upTo(w.cuts[fitting-1]), nil
}

func (a Announcement) fits(text string) bool { return utf8.RuneCountInString(text) <= a.Limit }

func (a Announcement) finish(markdown string) string {
	if a.AsText {
		markdown = plainText(markdown)
	}
	if markdown = strings.Trim(markdown, "\n"); markdown == "" {
		return ""
	}
	return markdown + "\n"
}

// moreNotesLine ends a release that was cut, and says where the rest is.
func (a Announcement) moreNotesLine(left int) string {
	place := "in " + export.Escape(a.Release.Source.File)
	if url := a.fullNotesURL(); url != "" {
		place = "at <" + url + ">"
	}
	switch left {
	case 0:
		return "The rest is " + place + "."
	case 1:
		return "1 more note is " + place + "."
	}
	return fmt.Sprintf("%d more notes are %s.", left, place)
}

// Note writes a bullet. A note that needs action gets no mark, since it stands under "Action required".
func (w *writer) Note(note *notes.Note) {
	text, gap := note.Text, " "
	if strings.Contains(text, "\n\n") || strings.HasSuffix(text, "```") {
		gap = "\n\n" // it may end in code or a list
	}
	if note.Component != "" && !namesComponent(note) {
		text = "**" + export.Escape(note.Component) + ":** " + text
	}
	text = strings.TrimRight(text+gap+export.Trailer(note, redundantRefs(note), w.repository), " \n")
	w.Put(syntax.Item, syntax.Indent(text, "- ", "  "))
	w.cuts = append(w.cuts, cut{offset: w.Len(), notes: len(w.cuts)})
}

// namesComponent reports whether a reader sees the note's component in its first words or in a heading above it.
func namesComponent(note *notes.Note) bool {
	label, _, isLabelled := strings.Cut(note.Text, ":")
	if !isLabelled {
		label, _, _ = strings.Cut(note.Text, " ")
	}
	return strings.Contains(strings.ToLower(label+" "+strings.Join(note.Section, " ")), strings.ToLower(note.Component))
}

// redundantRefs returns the references that a note's trailer can omit: those that its text links, and commits beside a PR.
func redundantRefs(note *notes.Note) *notes.Note {
	redundant := &notes.Note{}
	for _, ref := range note.Refs {
		isLinked := ref.URL != "" && strings.Contains(note.Text, "("+ref.URL+")")
		if isLinked || ref.Type == notes.RefCommit && len(note.PRs) > 0 {
			redundant.Refs = append(redundant.Refs, ref)
		}
	}
	return redundant
}
