package notehtml

import (
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
)

// summaryLength is how many bytes of a note a list or a title shows.
const summaryLength = 140

// Excerpt is the start of a note, as plain text.
func (w *Writer) Excerpt(e *catalog.Entry) string {
	return markup.Shorten(w.Text(e).Plain, summaryLength)
}

// Summary is Excerpt for a list. It ends with the first paragraph if that is a title, which would run into the next.
func (w *Writer) Summary(e *catalog.Entry) string {
	text := w.Text(e).Plain
	if opening, _, hasMore := strings.Cut(e.Text, "\n\n"); hasMore {
		if title := markup.Plain(opening); title != "" && strings.TrimRight(title, ".:") == title {
			text = title
		}
	}
	return markup.Shorten(text, summaryLength)
}
