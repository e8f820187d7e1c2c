package notehtml

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/view"
)

// maxListed bounds the notes of a change that name each other, or the work would grow with their square.
const maxListed = 60

// IsCrowded reports whether a change has too many notes for each to name the others.
func IsCrowded(change *catalog.Change) bool { return len(change.Entries) > maxListed }

// elsewhere says in which other releases the note's change shipped. It names one, and counts several.
// The count leads to the page of the note's PR, which lists them. Without a PR it unfolds them.
func (l *line) elsewhere() {
	others, inferred := l.w.otherReleases(l.e)
	key := "also_in"
	if inferred {
		key = "likely_also_in"
	}
	switch {
	case len(others) == 0:
	case len(others) == 1:
		text := l.w.Words.Text(key+"_one", "Version", l.w.VersionText(others[0].Release))
		l.Link("elsewhere", view.Link{Text: text, URL: l.w.NoteLink(others[0]).URL})
		l.Raw(" ")
	case len(l.e.PRs) > 0:
		l.Link("elsewhere", view.Link{Text: l.w.Words.Count(key+"_many", len(others)), URL: l.w.PRLink(l.e.Release, l.e.PRs[0]).URL})
		l.Raw(" ")
	default:
		links := make([]view.Link, len(others))
		for i, other := range others {
			links[i] = view.Link{Text: l.w.VersionText(other.Release), URL: l.w.NoteLink(other).URL}
		}
		l.fold(l.w.Words.Count(key+"_many", len(others)), links)
	}
}

// otherReleases returns a note of each other release that has the change of e, highest first. A pre-release is left
// out if its series has the change in a final release. inferred is set if only the wording ties one of them to e.
func (w *Writer) otherReleases(e *catalog.Entry) (others []*catalog.Entry, inferred bool) {
	change := w.Catalog.ChangeOf(e)
	if len(change.Entries) == 1 || IsCrowded(change) {
		return nil, false
	}
	hasFinal := func(series *catalog.Series) bool {
		return slices.ContainsFunc(change.Entries, func(e *catalog.Entry) bool { return e.Release.Series == series && !e.Release.Prerelease })
	}
	for _, other := range slices.Backward(change.Entries) {
		isListed := len(others) > 0 && others[len(others)-1].Release == other.Release
		if isListed || other.Release == e.Release || other.Release.Prerelease && hasFinal(other.Release.Series) {
			continue
		}
		others = append(others, other)
		inferred = inferred || w.Catalog.TiedByText(e, other) && w.Catalog.ConfirmedBy(e, other) == ""
	}
	return others, inferred
}
