package markdown

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/dates"
	"github.com/annals/annals/generator/internal/kinds"
	"github.com/annals/annals/generator/notes"
)

const isoFix = "Write it as YYYY-MM-DD; until then the release has no date."

type datedRelease struct {
	release *notes.Release
	date    foundDate
}

// dateWords matches the words that may stand before a release's date.
var dateWords = regexp.MustCompile(`^((this )?(version |release )?(was )?(published|released|release date|release|date|发布日期|发布时间|发布于|日期|リリース日|公開日)( on| at)?)?$`)

// dateUnder reads the date in the first line of the block under a release's heading.
// The second result says that the block holds nothing else.
func dateUnder(b *block) (foundDate, bool) {
	text, single := b.text, b.kind != heading
	switch b.kind {
	case quote, list:
		for b.kind == list && len(b.children) > 0 {
			b, single = b.children[0], false
		}
		text, single = b.opening(), single && len(b.children) == 1
	case paragraph, heading:
	default:
		return foundDate{}, false
	}
	line, more, _ := strings.Cut(text, "\n")
	if len(line) > 200 {
		return foundDate{}, false
	}
	line = plain(line)
	match, found := dates.Find(line)
	if !found {
		return foundDate{}, false
	}
	before, after := strings.Join(kinds.Words(line[:match.Start]), " "), kinds.Words(line[match.End:])
	if !dateWords.MatchString(before) || before == "" && len(after) > 0 {
		return foundDate{}, false
	}
	return foundDate{match, line[match.Start:match.End], b.line}, single && more == "" && len(after) == 0 && !strings.Contains(text, "](")
}

// isBadges reports whether a block is a line of pictures, which a date may stand under.
func isBadges(b *block) bool {
	return b.kind == paragraph && strings.HasPrefix(strings.TrimPrefix(b.text, "["), "![")
}

// dropDateBullet removes the first bullet of a list if it is a date and no more, and others follow.
func dropDateBullet(l *block) {
	if l.kind != list || len(l.children) < 2 || len(l.children[0].children) != 1 {
		return
	}
	if _, whole := dateUnder(l.children[0].children[0]); whole {
		l.children = l.children[1:]
	}
}

// settleDates gives the releases their dates. Whether 03/04/2024 is in March follows from the file's other dates.
func (r *reader) settleDates() {
	seen := map[dates.Order]bool{}
	for _, d := range r.dated {
		seen[d.date.Order()] = true
	}
	for _, d := range r.dated {
		order := dates.Unknown
		switch {
		case seen[dates.MonthFirst] && !seen[dates.DayFirst]:
			order = dates.MonthFirst
		case seen[dates.DayFirst] && !seen[dates.MonthFirst]:
			order = dates.DayFirst
		}
		var ok bool
		if d.release.Date, ok = d.date.Date(order); ok {
			continue
		}
		d.release.Title = strings.TrimSpace(d.release.Title + " " + d.date.text)
		if d.date.Ambiguous() {
			r.report(codeAmbiguousDate, d.date.line, isoFix,
				"%s can be read with the day or the month first, and the file's other dates do not settle which", d.date.text)
		} else {
			r.report(codeInvalidDate, d.date.line, "Correct it; until then the release has no date.", "%s is not a day of the calendar", d.date.text)
		}
	}
}
