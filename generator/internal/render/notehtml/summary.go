package notehtml

import (
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
)

// SummaryLength is how many characters of a note a list or a title shows.
const SummaryLength = 140

// Summary is the start of a note. It ends with the first paragraph if that is a title, which would run into the next.
func (w *Writer) Summary(e *catalog.Entry) string {
	text := w.Text(e).Plain
	if opening, _, hasMore := strings.Cut(e.Text, "\n\n"); hasMore {
		if title := markup.Plain(opening); title != "" && strings.TrimRight(title, ".:") == title {
			text = title
		}
	}
	return markup.Shorten(text, SummaryLength)
}
