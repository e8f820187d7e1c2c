package exact

import (
	"reflect"
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/internal/render/export"
	"github.com/annals/annals/generator/notes"
)

// Note writes a bullet, reads it back, and annotates whatever came out differently.
func (w *writer) Note(note *notes.Note) {
	text := syntax.Indent(w.noteText(note), "- ", "  ")
	shown, isDependency := w.readBack(text)
	if shown == nil {
		// As a bullet the text would fall apart, so it is shown as code.
		text = syntax.Indent(syntax.Indent(note.Text, "    ", "    "), "- \n  ", "  ")
		if shown, _ = w.readBack(text); shown == nil {
			text, shown = "- …", &notes.Note{Text: "…"}
		}
	}
	want := annotation.NoteFields{Note: *note}
	want.ID, want.Section, want.Source = "", nil, shown.Source
	if want.Text != shown.Text {
		want.Shown = annotation.Checksum(shown.Text)
	}
	var fields annotation.Fields
	if !reflect.DeepEqual(*shown, want.Note) {
		fields = annotation.Difference(annotation.NoteFields{Note: *shown}, want)
	}
	if len(fields) > 0 || isDependency {
		text += "\n  " + annotation.Format(annotation.Note, fields)
	}
	w.Put(syntax.Item, text)
}

// readBack returns the note that a bullet is read as, or nil if it is not read as one bullet.
func (w *writer) readBack(text string) (note *notes.Note, isDependency bool) {
	blocks := parseBefore(text, "\n  ", annotation.Note)
	if len(blocks) != 1 || blocks[0].Kind != syntax.List || len(blocks[0].Children) != 1 {
		return nil, false
	}
	return w.proof.Bullet(blocks[0].Children[0])
}

// noteText returns a note's text with the tags and the trailer that show its fields.
func (w *writer) noteText(note *notes.Note) string {
	inText := w.proof.Text(note.Text)
	text := markup.Portable(strings.ReplaceAll(note.Text, "\r", ""))
	blocks, _ := markdown.ParsePiece(text, changelog.Clues)
	if len(blocks) > 0 && blocks[0].Kind == syntax.Paragraph {
		if tag := strings.ToUpper(strings.Join(note.Kinds, "/")); len(inText.Kinds) == 0 && !kinds.OfTag(tag).IsZero() {
			text = "[" + tag + "] " + text
		}
		if note.ActionRequired && !inText.ActionRequired {
			text = annotation.ActionMark + text
		}
	}
	trailer := export.Trailer(note, inText, w.repository)
	switch {
	case trailer == "" || len(blocks) == 0:
		return text + trailer
	case blocks[len(blocks)-1].Kind == syntax.Paragraph:
		return text + " " + trailer
	}
	return text + "\n\n" + trailer
}
