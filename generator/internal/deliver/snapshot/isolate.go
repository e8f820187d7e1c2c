// Package snapshot freezes the site of one release into an archive, keeps a folder of such archives, and publishes them.
package snapshot

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/notes"
)

// Scope returns the releases of a snapshot, highest first: the release alone, or with its lineage.
//
// The lineage is worked out from what was there on the release's day. In the whole history, a backport of next year
// can show where the series branched, and would so change an archive of this year.
func Scope(c *catalog.Catalog, release *catalog.Release, withHistory bool) []*notes.Release {
	if !withHistory {
		return []*notes.Release{release.Release}
	}
	then := &notes.History{}
	for _, other := range release.Owner.Releases {
		if other.Index >= release.Index && (other.Series == release.Series || !datedAfter(other.Date, release.Date)) {
			then.Releases = append(then.Releases, other.Release)
		}
	}
	past := catalog.New(then, c.Config)
	var scope []*notes.Release
	for _, contained := range past.Lineage(past.Releases[0]) {
		scope = append(scope, contained.Release)
	}
	return scope
}

// datedAfter compares the part that both dates have, so 2024-03-05 is not after 2024-03.
func datedAfter(a, b string) bool {
	shared := min(len(a), len(b))
	return a[:shared] > b[:shared]
}

// Detach returns a copy of releases without what depends on their place in a file that goes on growing: line numbers,
// and the anchors of headings, which are numbered from the top (#changed-10). An anchor that these releases link stays.
func Detach(releases []*notes.Release) *notes.History {
	linked := linkedFragments(releases)
	history := &notes.History{}
	for _, original := range releases {
		release := *original
		release.Source.Line = 0
		release.Notes = mapped(release.Notes, func(original *notes.Note) *notes.Note {
			note := *original
			note.Source.Line = 0
			return &note
		})
		release.Sections = mapped(release.Sections, func(original *notes.Section) *notes.Section {
			section := *original
			section.Anchors = linked.among(section.Anchors)
			section.Prose = mapped(section.Prose, func(prose notes.Prose) notes.Prose {
				prose.Source.Line = 0
				return prose
			})
			return &section
		})
		release.Advisories = mapped(release.Advisories, func(advisory notes.Advisory) notes.Advisory {
			advisory.Source.Line, advisory.Anchors = 0, linked.among(advisory.Anchors)
			return advisory
		})
		history.Releases = append(history.Releases, &release)
	}
	return history
}

func mapped[T any](list []T, change func(T) T) []T {
	changed := slices.Clone(list)
	for i := range changed {
		changed[i] = change(changed[i])
	}
	return changed
}

type fragments map[string]bool

// fragment matches the name that follows the # of a link.
var fragment = regexp.MustCompile(`^[^\s)>"'#\]]+`)

func linkedFragments(releases []*notes.Release) fragments {
	linked := fragments{}
	for _, release := range releases {
		for _, note := range release.Notes {
			linked.collect(note.Text)
		}
		for _, section := range release.Sections {
			for _, prose := range section.Prose {
				linked.collect(prose.Text)
			}
		}
		for _, advisory := range release.Advisories {
			linked.collect(advisory.Text)
		}
	}
	return linked
}

func (f fragments) collect(text string) {
	for {
		var found bool
		if _, text, found = strings.Cut(text, "#"); !found {
			return
		}
		name := fragment.FindString(text)
		if unescaped, err := url.PathUnescape(name); err == nil {
			name = unescaped
		}
		f[strings.ToLower(name)] = true
	}
}

func (f fragments) among(anchors []string) (kept []string) {
	for _, anchor := range anchors {
		if f[strings.ToLower(anchor)] {
			kept = append(kept, anchor)
		}
	}
	return kept
}
