package changelog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// candidates are the blocks that may start a release.
type candidates map[*syntax.Block]*heading.Release

// candidate returns what a heading says as that of a release, or nil.
func (r *reader) candidate(b *syntax.Block) *heading.Release {
	if b.StartsRelease() {
		return heading.ParseTitle(b.Plain)
	}
	if b.Kind != syntax.Heading || r.notReleases[b.Plain] {
		return nil
	}
	h := heading.Parse(b.Plain)
	r.notReleases[b.Plain] = h == nil
	return h
}

// findCandidates parses the headings, and decides which of those without a version count.
func (r *reader) findCandidates(blocks []*syntax.Block) candidates {
	found := candidates{}
	for _, b := range blocks {
		if h := r.candidate(b); h != nil {
			found[b] = h
		}
	}
	found.addLoneNumbers(blocks)
	found.decidePosts(blocks)
	found.dropPostsWithinVersions(blocks)
	if r.in.Version != "" {
		maps.DeleteFunc(found, func(_ *syntax.Block, h *heading.Release) bool { return h.ByDate })
	}
	found.dropDatesOpeningVersions(blocks)
	found.dropDatesBetweenVersions(blocks)
	return found
}

// dropDatesOpeningVersions drops a date that stands right under a version's heading, and the dates that go on from it
// as that version's sections.
func (found candidates) dropDatesOpeningVersions(blocks []*syntax.Block) {
	var latest *syntax.Block
	opensWithDate := false
	for i, b := range blocks {
		switch h := found[b]; {
		case h == nil:
		case !h.ByDate:
			latest, opensWithDate = b, false
		case i > 0 && blocks[i-1] == latest, opensWithDate && b.Level > latest.Level:
			opensWithDate = true
			delete(found, b)
		}
	}
}

// dropDatesBetweenVersions drops a date that stands at another level than the versions below it.
// Those above it have no say, or a new release would turn the old ones into its sections.
func (found candidates) dropDatesBetweenVersions(blocks []*syntax.Block) {
	// versionLevel is the highest level at which a heading further down plainly has a version, or 0.
	versionLevel := 0
	for _, b := range slices.Backward(blocks) {
		switch h := found[b]; {
		case plainlyHasVersion(h):
			versionLevel = min(cmp.Or(versionLevel, b.Level), b.Level)
		case h != nil && h.ByDate && versionLevel != 0 && b.Level != versionLevel:
			delete(found, b)
		}
	}
}

func plainlyHasVersion(h *heading.Release) bool {
	return h != nil && !h.ByDate && !h.IsUnreleased() && (h.IsSure() || h.IsDated())
}

// addLoneNumbers finds "widget 12" among headings such as "widget 0.11": a project that has dropped its dots.
func (found candidates) addLoneNumbers(blocks []*syntax.Block) {
	levels := map[string]int{}
	for _, b := range blocks {
		if h := found[b]; h != nil && h.Project != "" && !h.Wordy {
			levels[h.Project] = b.Level
		}
	}
	for _, b := range blocks {
		project, rest, _ := strings.Cut(b.Plain, " ")
		standsLikeRelease := b.Kind == syntax.Heading && levels[project] == b.Level
		if !standsLikeRelease || found[b] != nil && !found[b].IsPost() || !scan.StartsWithAny(rest, "0123456789") {
			continue
		}
		if h := heading.Parse(project + " v" + rest); h != nil && !h.Wordy {
			found[b] = h
		}
	}
}

// decidePosts lets posts count only in a document that has more dates than versions. There "2026-12-10 - Boards 2.0" names
// no version, and a date under any heading makes that one a post. Among versions, "Security notice (2024-03-01)" is no release.
func (found candidates) decidePosts(blocks []*syntax.Block) {
	posts, balance := candidates{}, 0
	for i, b := range blocks {
		h := found[b]
		switch {
		case b.Kind != syntax.Heading:
		case h.IsPost() && seriesHeading.MatchString(h.Title):
			delete(found, b) // "4.5.x (2023-10-18)" links the notes of an older series
		case h != nil && h.ByDate:
			balance++
		case h != nil && !h.IsUnreleased() && (h.IsSure() || h.HasFullVersion() && !h.Wordy):
			balance--
		case h != nil && h.IsDated():
			posts[b], balance = heading.ParsePost(b.Plain), balance-1
		case i+1 < len(blocks) && (h == nil || !h.IsUnreleased()):
			if posts[b] = postAbove(b, blocks[i+1]); h != nil {
				balance--
			} else if posts[b] != nil {
				balance++
			}
		}
	}
	if balance <= 0 {
		maps.DeleteFunc(found, func(_ *syntax.Block, h *heading.Release) bool { return h.IsPost() })
		return
	}
	for b, post := range posts {
		if post != nil {
			found[b] = post
		}
	}
}

// postAbove returns the post of a title that has nothing but a day in the line under it, or nil.
func postAbove(title, next *syntax.Block) *heading.Release {
	const maxDateLength = 60
	if next.Kind == syntax.List || len(next.Text) > maxDateLength {
		return nil
	}
	date, isOnlyDate := dateUnder(next)
	if !isOnlyDate || date.Day() == "" || changelogTitle.MatchString(strings.ToLower(title.Plain)) && title.Level == 1 {
		return nil
	}
	return heading.Post(date.Day(), title.Plain, heading.Date{}) // the release takes the date from that line
}

// dropPostsWithinVersions drops a heading such as "Update (2024-03-01)" that is a section of the version above it.
func (found candidates) dropPostsWithinVersions(blocks []*syntax.Block) {
	versionLevel := 0
	for _, b := range blocks {
		switch h := found[b]; {
		case h != nil && !h.ByDate:
			versionLevel = b.Level
		case h.IsPost() && versionLevel > 0 && b.Level > versionLevel:
			delete(found, b)
		case h != nil:
			versionLevel = 0
		}
	}
}
