package changelog

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/syntax"
)

const isoFix = "Write it as YYYY-MM-DD; until then the release has no date."

type datedRelease struct {
	draft *Draft
	date  heading.Date
}

// dateWords matches the words that may stand before a release's date.
var dateWords = regexp.MustCompile(`^((this )?(version |release )?(was )?` +
	`(published|released|release date|release|date|发布日期|发布时间|发布于|日期|リリース日|公開日)( on| at)?)?$`)

// takeDate returns a release's date, from its heading or the line under it, and the blocks that say more than that.
func takeDate(c *chapter) (heading.Date, []*syntax.Block) {
	blocks := c.blocks
	if c.head.IsDated() || len(blocks) == 0 {
		return c.head.Date, blocks
	}
	date, whole := dateUnder(blocks[0])
	switch {
	case whole:
		blocks = blocks[1:]
	case date.Text != "":
		dropDateBullet(blocks[0])
	case len(blocks) > 1 && isBadges(blocks[0]):
		date, _ = dateUnder(blocks[1])
	}
	return date, blocks
}

// dateUnder reads the date in the first line of the block under a release's heading.
// The second result says that the block holds nothing else.
func dateUnder(b *syntax.Block) (heading.Date, bool) {
	text, alone := "", false
	switch b.Kind {
	case syntax.Paragraph:
		text, alone = b.Text, true
	case syntax.Heading:
		text = b.Text
	case syntax.Quote:
		text, alone = b.Opening(), len(b.Children) == 1
	case syntax.List:
		text = b.Children[0].Opening()
	}
	line, more, _ := strings.Cut(text, "\n")
	if len(line) > maxVersionLineLength {
		return heading.Date{}, false
	}
	line = syntax.Plain(line)
	match, found := dates.Find(line)
	if !found {
		return heading.Date{}, false
	}
	after := kinds.Words(line[match.End:])
	// In Markdown, words after a bare date make a sentence: "2024-03-01 was a busy day".
	isStated := b.Fact == syntax.StatesDate || opensWithDate(line) && (len(after) == 0 || len(kinds.Words(line[:match.Start])) > 0)
	if !isStated {
		return heading.Date{}, false
	}
	saysMore := more != "" || len(after) > 0 || strings.Contains(text, "](")
	return heading.Date{Match: match, Text: line[match.Start:match.End], Line: b.Line}, alone && !saysMore
}

// opensWithDate reports whether a line starts with a date, perhaps after words such as "Released on".
func opensWithDate(line string) bool {
	match, found := dates.Find(line)
	return found && dateWords.MatchString(strings.Join(kinds.Words(line[:match.Start]), " "))
}

// isBadges reports whether a block is a line of pictures, which a date may stand under.
func isBadges(b *syntax.Block) bool {
	return b.Kind == syntax.Paragraph && strings.HasPrefix(strings.TrimPrefix(b.Text, "["), "![")
}

// dropDateBullet removes the first bullet of a list if it is a date and no more, and others follow.
func dropDateBullet(l *syntax.Block) {
	if l.Kind != syntax.List || len(l.Children) < 2 || len(l.Children[0].Children) != 1 {
		return
	}
	if _, whole := dateUnder(l.Children[0].Children[0]); whole {
		l.Children = l.Children[1:]
	}
}

// assignDates gives the releases their dates. Whether 03/04/2024 is in March follows from the file's other dates.
func (r *reader) assignDates() {
	order := r.provenOrder()
	for _, d := range r.dated {
		release, at := &d.draft.Release, place{d.draft.at.path, cmp.Or(d.date.Line, d.draft.at.line)}
		var ok bool
		if release.Date, ok = d.date.Date(order); ok {
			continue
		}
		release.Title = strings.TrimSpace(release.Title + " " + d.date.Text)
		if d.date.Ambiguous() {
			r.report(codeAmbiguousDate, at, isoFix,
				"%s can be read with the day or the month first, and the file's other dates do not settle which", d.date.Text)
		} else {
			r.report(codeInvalidDate, at, "Correct it; until then the release has no date.", "%s is not a day of the calendar", d.date.Text)
		}
	}
}

func (r *reader) provenOrder() dates.Order {
	seen := map[dates.Order]bool{}
	for _, d := range r.dated {
		seen[d.date.Order()] = true
	}
	switch {
	case seen[dates.MonthFirst] && !seen[dates.DayFirst]:
		return dates.MonthFirst
	case seen[dates.DayFirst] && !seen[dates.MonthFirst]:
		return dates.DayFirst
	}
	return dates.Unknown
}
