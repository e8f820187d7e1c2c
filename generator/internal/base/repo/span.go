package repo

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/version"
)

// Span is what a tag, or the head of the checkout, adds to the releases that it builds on.
type Span struct {
	// Tag has no name for the head.
	Tag Tag
	Tip *Commit
	// Commits are newest first.
	Commits []*Commit
	// Bases are the nearest releases that it contains, highest first.
	Bases []*Span
}

// Spans returns a span for each version among the tags of one product, lowest first.
//
// A release builds on the lower tags among its ancestors. Where tags are made on release branches, those alone would
// give each series the whole trunk again. So it also builds on the release below it in its series, and on the start of
// the series before.
func (h *History) Spans(tags []Tag) []*Span {
	tags = slices.DeleteFunc(slices.Clone(tags), func(tag Tag) bool { return h.Find(tag.Commit) == nil })
	slices.SortStableFunc(tags, func(a, b Tag) int {
		return cmp.Or(version.Compare(a.Version, b.Version), -strings.Compare(a.Name, b.Name)) // v1.0 before 1.0
	})
	tags = slices.CompactFunc(tags, func(a, b Tag) bool { return version.Compare(a.Version, b.Version) == 0 })
	w := h.newWalker()
	spans := make([]*Span, len(tags))
	for i, tag := range tags {
		spans[i] = &Span{Tag: tag, Tip: h.Find(tag.Commit)}
		w.fill(spans[i], assumedBase(tag, spans[:i]))
		w.released[spans[i].Tip] = spans[i]
	}
	return spans
}

// Since returns what a commit adds to all the tags.
func (h *History) Since(tip *Commit, tags []Tag) *Span {
	var released []*Span
	for _, tag := range tags {
		if commit := h.Find(tag.Commit); commit != nil {
			released = append(released, &Span{Tag: tag, Tip: commit})
		}
	}
	span := &Span{Tip: tip}
	h.newWalker().fill(span, released)
	span.Bases = nil
	return span
}

func assumedBase(tag Tag, lower []*Span) []*Span {
	for _, span := range slices.Backward(lower) {
		startsEarlierSeries := !span.Tag.Version.IsPatch() && span.Tag.Date <= tag.Date
		if span.Tag.Version.Series() == tag.Version.Series() || startsEarlierSeries {
			return []*Span{span}
		}
	}
	return nil
}

// mark is what a walk knows of a commit.
type mark uint8

const (
	unseen mark = iota
	fresh
	old
)

// walker separates fresh commits from old ones as git does for a range: newest first, until no fresh one is waiting.
type walker struct {
	*History
	released map[*Commit]*Span
	// marks are by Commit.Index, and all unseen between walks.
	marks []mark
	// waiting counts the fresh commits that the walk has not reached, and first and last bound the marks.
	waiting, first, last int
}

func (h *History) newWalker() *walker {
	return &walker{History: h, released: map[*Commit]*Span{}, marks: make([]mark, len(h.Commits))}
}

func (w *walker) fill(span *Span, assumed []*Span) {
	w.first, w.last = span.Tip.Index, span.Tip.Index
	w.set(span.Tip, fresh)
	for _, base := range assumed {
		w.set(base.Tip, old)
	}
	span.Bases = assumed
	for i := w.first; w.waiting > 0; i++ {
		if w.marks[i] == unseen {
			continue
		}
		commit := w.Commits[i]
		if base := w.released[commit]; base != nil && w.marks[i] == fresh {
			span.Bases = append(span.Bases, base)
			w.set(commit, old)
		}
		if w.marks[i] == fresh {
			span.Commits = append(span.Commits, commit)
			w.waiting--
		}
		for _, parent := range commit.Parents {
			w.set(parent, w.marks[i])
		}
	}
	clear(w.marks[w.first : w.last+1])
	slices.SortFunc(span.Bases, func(a, b *Span) int { return version.Compare(b.Tag.Version, a.Tag.Version) })
}

// set never makes an old commit fresh.
func (w *walker) set(commit *Commit, to mark) {
	was := w.marks[commit.Index]
	switch {
	case was >= to:
		return
	case to == fresh:
		w.waiting++
	case was == fresh:
		w.waiting--
	}
	w.marks[commit.Index] = to
	w.first, w.last = min(w.first, commit.Index), max(w.last, commit.Index)
}
