package markdown

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/kinds"
	"github.com/annals/annals/generator/notes"
)

// note writes a bullet, reads it back, and adds a hint for whatever came out differently.
func (w *writer) note(note *notes.Note) {
	if w.page {
		w.put(item, indent(w.pageText(note), "- ", "  "))
		return
	}
	text := indent(w.noteText(note), "- ", "  ")
	shown, isDependency := w.readBack(text)
	if shown == nil {
		// As a bullet the text would fall apart, so it is shown as code.
		text = indent(indent(note.Text, "    ", "    "), "- \n  ", "  ")
		if shown, _ = w.readBack(text); shown == nil {
			text, shown = "- …", &notes.Note{Text: "…"}
		}
	}
	want := noteFields{Note: *note}
	want.ID, want.Section, want.Source = "", nil, shown.Source
	if want.Text != shown.Text {
		want.Shown = checksum(shown.Text)
	}
	if !reflect.DeepEqual(*shown, want.Note) || isDependency {
		if f := difference(noteFields{Note: *shown}, want); len(f) > 0 || isDependency {
			text += "\n  " + formatHint(hintNote, f)
		}
	}
	w.put(item, text)
}

// pageText returns a note's text with its flag and its whole trailer, without parsing it.
func (w *writer) pageText(note *notes.Note) string {
	text, gap := note.Text, " "
	if strings.Contains(text, "\n") {
		gap = "\n\n" // it may end in code or a list
	}
	if note.ActionRequired && !strings.Contains(strings.ToLower(text), "action required") {
		text = actionMark + text
	}
	return strings.TrimRight(text+gap+w.trailerOf(note, &notes.Note{}), " \n")
}

// readBack returns the note that a bullet is read as, or nil if it is not read as one bullet.
func (w *writer) readBack(text string) (note *notes.Note, isDependency bool) {
	blocks := w.parse(text + "\n  " + formatHint(hintNote, nil))
	if len(blocks) != 1 || blocks[0].kind != list || len(blocks[0].children) != 1 || w.reachesOut(text) {
		return nil, false
	}
	bullet := blocks[0].children[0]
	if _, found := cutNoteHint(bullet); !found {
		return nil, false
	}
	_, isDependency = parseDependency(bullet, w.under)
	return w.shownNote(bullet, w.under), isDependency
}

// noteText returns a note's text with the tags and the trailer that show its fields.
func (w *writer) noteText(note *notes.Note) string {
	told := &notes.Note{Text: note.Text}
	w.readText(told, w.under)
	text := strings.ReplaceAll(note.Text, "\r", "")
	blocks := w.parse(text)
	if len(blocks) > 0 && blocks[0].kind == paragraph {
		if tag := strings.ToUpper(strings.Join(note.Kinds, "/")); len(told.Kinds) == 0 && !kinds.OfTag(tag).IsZero() {
			text = "[" + tag + "] " + text
		}
		if note.ActionRequired && !told.ActionRequired {
			text = actionMark + text
		}
	}
	trailer := w.trailerOf(note, told)
	switch {
	case trailer == "" || len(blocks) == 0:
		return text + trailer
	case blocks[len(blocks)-1].kind == paragraph:
		return text + " " + trailer
	}
	return text + "\n\n" + trailer
}

// trailerOf writes the fields of a note, unless its text has already told all of them.
func (w *writer) trailerOf(note, told *notes.Note) string {
	var parts []string
	for i, number := range note.PRs {
		if !slices.Contains(told.PRs, number) || i == 0 && (len(note.Authors) > len(told.Authors) || len(note.SIGs) > len(told.SIGs)) {
			parts = append(parts, linkTo("#"+strconv.Itoa(number), w.repository.PullRequest(strconv.Itoa(number))))
		}
	}
	for _, ref := range note.Refs {
		if !slices.ContainsFunc(told.Refs, func(r notes.Ref) bool { return r.ID == ref.ID }) && !slices.Contains(told.PRs, atoi(ref.ID)) {
			parts = append(parts, refText(ref))
		}
	}
	for _, author := range note.Authors {
		if !slices.Contains(told.Authors, author) {
			parts = append(parts, linkTo("@"+author, w.profileURL(author)))
		}
	}
	trailer := ""
	if len(parts) > 0 {
		trailer = "(" + strings.Join(parts, ", ") + ")"
	}
	if !slices.Equal(note.SIGs, told.SIGs) && len(note.SIGs) > 0 {
		trailer = strings.TrimSpace(trailer + " [SIG " + sigList(note.SIGs) + "]")
	}
	return trailer
}

func (w *writer) profileURL(author string) string {
	if strings.HasSuffix(author, "]") {
		return "" // the brackets of a bot's name would end the link's text
	}
	return w.repository.User(author)
}

func refText(ref notes.Ref) string {
	switch {
	case ref.Type == notes.RefTicket || ref.Type == notes.RefCommit && ref.URL == "":
		return linkTo(ref.ID, ref.URL)
	case ref.Type == notes.RefCommit:
		return linkTo(ref.ID[:min(len(ref.ID), 7)], ref.URL)
	case ref.Type == notes.RefIssue && ref.URL == "":
		return "issue " + ref.Repository + "#" + ref.ID
	}
	return linkTo(ref.Repository+"#"+ref.ID, ref.URL)
}

func sigList(sigs []string) string {
	names := make([]string, len(sigs))
	for i, sig := range sigs {
		names[i] = kinds.SIGName(sig)
	}
	last := len(names) - 1
	return strings.TrimPrefix(strings.Join(names[:last], ", ")+" and "+names[last], " and ")
}
