package credit

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// Where says in which lines of a text a weak trailer counts. A strong one counts at the end of any.
type Where struct{ FirstLine, LastLine bool }

// FindTrailer returns the trailers at the ends of a text's lines as one, or nil.
func (r *Reader) FindTrailer(text string, weakIn Where) *Trailer {
	var found []*Trailer
	// pieces is what stays of the text, last first. All before kept is yet to be added.
	var pieces []string
	kept := len(text)
	for end := len(text); end > 0; {
		isLast := end == len(text)
		t, stopped := r.lineTrailer(text[:end], isLast)
		lineStart := strings.LastIndexByte(text[:stopped], '\n')
		endsFirstLine := lineStart < 0 && len(found) == 0 && !scan.ContinuesSentence(text[end:])
		weakCounts := weakIn.LastLine && isLast || weakIn.FirstLine && endsFirstLine
		if t != nil && (t.Strength == Strong || weakCounts) {
			found, pieces = append(found, t), append(pieces, setApart(text[end:kept]))
			kept = commonPrefix(t.Bare, text)
			pieces = append(pieces, t.Bare[kept:])
			lineStart = strings.LastIndexByte(text[:kept], '\n')
		}
		end = lineStart
	}
	if len(found) == 0 {
		return nil
	}
	if len(found) == 1 && pieces[0] == "" {
		return found[0]
	}
	pieces = append(pieces, text[:kept])
	slices.Reverse(pieces)
	slices.Reverse(found)
	for _, t := range found[1:] {
		found[0].add(t)
	}
	found[0].Bare = strings.Join(pieces, "")
	return found[0]
}

// setApart makes a paragraph of the lines after a trailer, which was all that kept them from running into the line above.
func setApart(rest string) string {
	if strings.HasPrefix(rest, "\n") && strings.TrimSpace(rest) != "" && !scan.ContinuesSentence(rest) {
		return "\n" + rest
	}
	return rest
}

// commonPrefix returns how much of bare is the start of text: all of it, but for a full stop that was moved.
func commonPrefix(bare, text string) int {
	for _, mark := range []string{".", "。", ":"} {
		if strings.HasSuffix(bare, mark) && !strings.HasPrefix(text[len(bare)-len(mark):], mark) {
			return len(bare) - len(mark)
		}
	}
	return len(bare)
}

func (r *Reader) lineTrailer(text string, last bool) (*Trailer, int) {
	if last {
		if t := cutTrailer(text); t != nil {
			return t, len(t.Bare)
		}
	}
	return r.endTrailer(text)
}

// EndsNote is a quick test for a line that ends with a trailer that closes its note.
func EndsNote(line string) bool {
	return (strings.HasSuffix(line, "))") || strings.HasSuffix(line, "]")) && strings.Contains(line, "), [@")
}
