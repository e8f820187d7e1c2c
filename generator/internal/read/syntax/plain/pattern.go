package plain

import (
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

const shortestRule = 3

// pattern is what the titles of one file have in common.
type pattern struct {
	indent       int
	marker, lead string
}

func (t *title) pattern() pattern { return pattern{t.at.Indent, t.marker, t.Lead} }

func (t *title) isBullet() bool { return bullets[t.marker] }

var bullets = scan.Set("- * + o •")

// evidence counts what speaks for a line being a title, apart from its words. An underline and a date count twice.
func (t *title) evidence() int {
	count := 0
	for _, sign := range []bool{t.apart, t.underlined, t.underlined, t.Dated, t.Dated, t.Previous != ""} {
		if sign {
			count++
		}
	}
	return count
}

// readsAsTitle is false for a line of a wrapped sentence that happens to start with a version.
func (t *title) readsAsTitle() bool {
	if t.underlined {
		return true
	}
	if t.Wordy {
		return t.apart && !unicode.IsLower(compose.RuneAt(t.Rest, 0)) && (t.Dated || strings.Count(t.Rest, " ") < maxNameWords)
	}
	endsSentence := strings.HasSuffix(t.at.Text, ".") || strings.HasSuffix(t.at.Text, ".)") || strings.HasSuffix(t.at.Text, ",")
	return t.apart || t.Dated || !endsSentence && strings.Count(t.Rest, " ") < 3
}

// findTitles returns the lines that start releases.
func findTitles(lines []line, clues syntax.Clues) []*title {
	candidates := findCandidates(lines, clues)
	model := commonest(candidates, lines)
	if model == nil {
		// A file for one release names it in its first lines.
		if len(candidates) > 0 && candidates[0].isFirstIn(lines) {
			return candidates[:1]
		}
		return nil
	}
	titles := slices.DeleteFunc(candidates, func(t *title) bool { return !t.follows(model) })
	if len(titles) > 1 && titles[0].isFirstIn(lines) && titles[0].namesSeriesOf(titles[1]) {
		titles = titles[1:]
	}
	for i, l := range slices.Backward(lines[:titles[0].index]) {
		if t := parseTitle(l, clues); t != nil && t.isUnreleasedAbove(model) {
			t.index = i
			return slices.Insert(titles, 0, t)
		}
	}
	return titles
}

// isUnreleasedAbove reports whether a line such as "Unreleased" is set as a title, in a file whose titles are like the model.
func (t *title) isUnreleasedAbove(model *title) bool {
	return t.Unreleased && !t.Wordy && t.at.Indent <= model.at.Indent && (!t.isBullet() || t.marker == model.marker)
}

func findCandidates(lines []line, clues syntax.Clues) (candidates []*title) {
	for i, l := range lines {
		if !scan.HasDigit(l.Text) {
			continue
		}
		t := parseTitle(l, clues)
		if t == nil || t.Unreleased {
			continue
		}
		above := compose.At(lines, i-1)
		t.index, t.apart, t.underlined = i, isWordless(above), isUnderlined(lines[i:])
		if t.readsAsTitle() {
			candidates = append(candidates, t)
		}
	}
	return candidates
}

func isUnderlined(lines []line) bool {
	below := compose.At(lines, 1)
	return below.IsRule(shortestRule) && !lines[0].IsRule(shortestRule)
}

// firstLines is how many lines of text may stand above the title of a file's only release.
const firstLines = 3

func (t *title) isFirstIn(lines []line) bool {
	above := slices.DeleteFunc(slices.Clone(lines[:t.index]), isWordless)
	return len(above) <= firstLines && t.apart && !t.isBullet() || len(above) == 0 && t.Project == ""
}

// maxOutdented is the share of a text that may start to the left of its titles.
const maxOutdented = 0.05

// commonest returns a title of the pattern with the most evidence, or nil if none repeats.
// A pattern among the notes, such as "* Version 1.2 of a library", is set further in than much of the text.
func commonest(candidates []*title, lines []line) *title {
	type tally struct {
		first    *title
		versions map[string]bool
		score    int
	}
	tallies := map[pattern]*tally{}
	outdented := outdentedShare(lines)
	var best *tally
	for _, t := range candidates {
		if tallies[t.pattern()] == nil {
			tallies[t.pattern()] = &tally{first: t, versions: map[string]bool{}}
		}
		own := tallies[t.pattern()]
		namesLibrary := t.isBullet() && t.Project != "" && !t.Dated
		isAmongNotes := outdented(t.at.Indent) > maxOutdented && (t.isBullet() || !t.apart)
		if own.versions[t.Version] || namesLibrary || isAmongNotes {
			continue
		}
		own.versions[t.Version] = true
		own.score += 1 + t.evidence()
		if len(own.versions) > 1 && (best == nil || own.score > best.score) {
			best = own
		}
	}
	if best == nil {
		return firstOfUnlike(candidates)
	}
	return best.first
}

// firstOfUnlike returns the first of titles that share no pattern, if two of them need none to be sure.
func firstOfUnlike(candidates []*title) *title {
	isDoubtful := func(t *title) bool { return !t.apart || t.Wordy || t.isBullet() || t.at.Indent > 0 }
	sure := slices.DeleteFunc(slices.Clone(candidates), isDoubtful)
	if len(sure) < 2 || sure[0].Version == sure[1].Version || sure[0].Project != "" && sure[1].Project != "" {
		return nil
	}
	return sure[0]
}

// outdentedShare returns a function that says which share of the text starts to the left of a column.
func outdentedShare(lines []line) func(column int) float64 {
	var indents []int
	for _, l := range lines {
		if !l.IsBlank() {
			indents = append(indents, l.Indent)
		}
	}
	slices.Sort(indents)
	return func(column int) float64 {
		count, _ := slices.BinarySearch(indents, column)
		return float64(count) / float64(len(indents))
	}
}

// isKin reports whether two names can be those of one project, as "widget" and "Widget-ng" can.
func isKin(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	return a == b || strings.HasPrefix(a, b+"-") || strings.HasPrefix(b, a+"-")
}

// namesSeriesOf reports whether a line is the title of a whole file, as "Widget 2.5 release notes" is above a dated 2.5.1.
func (t *title) namesSeriesOf(next *title) bool {
	return !t.Dated && next.Dated && strings.HasPrefix(next.Version, t.Version+".")
}

// follows reports whether a line is a title in a file whose titles are like the model. Habits change over the years.
func (t *title) follows(model *title) bool {
	isFurtherIn := t.at.Indent > model.at.Indent+1
	hasFormula := t.Lead != strings.ToLower(t.Project)
	switch {
	case t.pattern() == model.pattern():
		return true
	case (t.isBullet() || t.marker == "(") && t.marker != model.marker:
		return t.isBullet() && t.at.Indent == 0 && t.apart && t.Project == "" && hasFormula && t.Dated && !t.Wordy
	case isFurtherIn:
		return t.Lead == model.Lead && t.Lead != "" && t.evidence() > 0
	case t.Project == "" || isKin(t.Project, model.Project) || t.Previous != "" || t.underlined && t.Dated:
		return t.evidence() > 0 && (t.apart || t.underlined || t.Lead == model.Lead || hasFormula && t.Dated)
	}
	// Another name may be the project's own, or that of a library in a note.
	isSetAlike := t.marker == model.marker && t.underlined == model.underlined && t.Dated == model.Dated
	isBareName := !strings.Contains(t.Project, " ") && t.Dated
	return t.apart && !t.Wordy && (isSetAlike || t.isBullet()) && (hasFormula || t.underlined || isBareName)
}
