package catalog

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/forge"
)

// maxNotesOfIssue bounds the comparisons for one note. An issue that more notes cite counts as a tracking issue.
const maxNotesOfIssue = 24

// joinByIssue joins the notes that describe one fix of an issue in several releases. It is stricter than joinByPR, since an
// issue is often fixed twice, and a note that is joined by mistake is left out of the upgrade that brings it.
func (j *joiner) joinByIssue() {
	for _, citing := range j.notesByIssue() {
		j.joinAmong(citing, j.sameWords)
		if !j.isTracking(citing) {
			j.joinAmong(citing, j.alike)
			j.joinAmong(citing, func(a, b *Entry) bool { return !otherKinds(a, b) && slices.Equal(a.Issues(), b.Issues()) })
		}
	}
}

// notesByIssue returns the notes of each issue that has several, lowest release first.
// Where issues and PRs share their numbers, one note may cite as an issue what another has as its PR.
func (j *joiner) notesByIssue() (lists [][]*Entry) {
	places := map[prKey]int{}
	for _, entry := range slices.Backward(j.Entries) {
		for _, number := range entry.Issues() {
			key := j.keyOf(entry, number)
			if _, known := places[key]; !known {
				places[key], lists = len(lists), append(lists, nil)
			}
			lists[places[key]] = append(lists[places[key]], entry)
		}
	}
	for _, entry := range j.Entries {
		if at, known := places[j.keyOf(entry, entry.FirstPR())]; known && !forge.Of(entry.Release.Release).NumbersApart() {
			lists[at] = append(lists[at], entry)
		}
	}
	for i, list := range lists {
		slices.SortFunc(list, func(a, b *Entry) int { return b.Index - a.Index })
		lists[i] = slices.Compact(list)
	}
	return slices.DeleteFunc(lists, func(list []*Entry) bool { return len(list) < 2 })
}

// isTracking reports whether one release or lineage has notes of an issue that describe different work.
func (j *joiner) isTracking(citing []*Entry) bool {
	if len(citing) > maxNotesOfIssue {
		return true
	}
	for i, later := range citing {
		for _, earlier := range citing[:i] {
			inOneLineage := earlier.Release == later.Release || j.shippedBefore(earlier, later)
			if inOneLineage && !j.sameWords(earlier, later) && !j.mayRepeat(later, earlier) {
				return true
			}
		}
	}
	return false
}

// joinAmong joins each note with the earlier ones that agree with it, as far as their releases allow.
func (j *joiner) joinAmong(citing []*Entry, agree func(a, b *Entry) bool) {
	for i, later := range citing {
		for _, earlier := range slices.Backward(citing[max(0, i-maxNotesOfIssue):i]) {
			a, b := j.rootOf(earlier), j.rootOf(later)
			if a != b && agree(earlier, later) && j.mayBeOneFix(a, b) {
				j.join(a, b)
			}
		}
	}
}

func (j *joiner) sameWords(a, b *Entry) bool {
	texts := j.derived.texts()
	return texts[a.Index].Key == texts[b.Index].Key
}

func (j *joiner) alike(a, b *Entry) bool {
	texts := j.derived.texts()
	return texts[a.Index].Resembles(texts[b.Index]) && !otherKinds(a, b)
}

func (j *joiner) mayBeOneFix(a, b int32) bool {
	if len(j.members[a])*len(j.members[b]) > maxComparisons {
		return false
	}
	for _, x := range j.members[a] {
		if slices.ContainsFunc(j.members[b], func(y *Entry) bool { return !j.mayRepeat(x, y) }) {
			return false
		}
	}
	return true
}

// mayRepeat reports whether the higher of two notes can repeat the lower, judging only by their releases.
func (j *joiner) mayRepeat(high, low *Entry) bool {
	if high.Index > low.Index {
		high, low = low, high
	}
	otherPRs := len(high.PRs) > 0 && len(low.PRs) > 0 && high.FirstPR() != low.FirstPR()
	switch {
	case high.Release == low.Release:
		return false
	case !j.Contains(high.Release, low.Release):
		return true // parallel branches
	case otherPRs:
		return false
	case low.Release.Prerelease && high.Release.Series == low.Release.Series:
		return true
	case j.sameWords(high, low):
		return !j.derived.texts()[low.Index].SaysNothing()
	}
	// A fix that is backported during the work on the next series is listed there too.
	opensNextSeries := low.Release.Parsed.IsPatch() && !high.Release.Parsed.IsPatch() && j.follows(high.Release, low.Release.Series)
	return opensNextSeries && j.alike(high, low)
}
