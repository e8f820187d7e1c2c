package source

import (
	"fmt"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	unreadRelease  = diag.Define("unread-release", diag.Warning)
	missingRelease = diag.Define("missing-releases", diag.Warning)
	noNotes        = diag.Define("no-notes", diag.Warning)
)

// fewestMissing is how many releases must be amiss to show more than that a changelog has skipped one or two.
const fewestMissing = 5

// findUnread looks for releases of a product that annals has missed, in its text and in its tags.
// releases are in the order of the product's listings.
func (p *product) findUnread(releases []*notes.Release, tags []repo.Tag) []unreadReleases {
	known := versionsOf(releases)
	if unread := p.checkSightings(known, calendarOf(tags)); len(unread) > 0 {
		return unread
	}
	return p.checkTags(known, tags)
}

// checkSightings reports the lines that look like headings of releases, and have a date or a tag to show for it.
func (p *product) checkSightings(known map[string]bool, tagged calendar) (found []unreadReleases) {
	for _, doc := range p.documents {
		var unread []changelog.Sighting
		var versions []version.Version
		for _, s := range doc.sightings {
			if key := versionKey(s.Version); !known[key] && (s.Dated || tagged[key] != "") {
				number, _ := version.Parse(s.Version)
				unread, versions = append(unread, s), append(versions, number)
			}
		}
		if len(unread) == 0 {
			continue
		}
		warning := unreadRelease.At(doc.path, unread[0].Line,
			"this line looks like the release %s%s, but was read as text", unread[0].Version, andMore(len(unread)-1)).
			WithFix("If it is one, write it as the file's other releases are written, or as a heading such as `## %s`.", unread[0].Version)
		found = append(found, unreadReleases{p.name, versions, warning})
	}
	return found
}

func andMore(count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" (and so do %d more)", count)
}

// checkTags reports a changelog that lacks many of the tags between its own releases, or nearly all the tags there are.
// One that starts somewhat late, or lags behind, is no misreading.
func (p *product) checkTags(known map[string]bool, tags []repo.Tag) []unreadReleases {
	listings := slices.DeleteFunc(slices.Clone(p.listings), func(parts []part) bool {
		return parts[0].Version == notes.Unreleased || leadingRole(parts) != primary
	})
	if len(listings) == 0 {
		return nil
	}
	newest, oldest := listings[0][0], listings[len(listings)-1][0]
	var matched int
	var missing, older []version.Version
	for _, tag := range finalVersions(tags) {
		switch {
		case known[tag.Key()]:
			matched++
		case heading.IsLower(tag.String(), oldest.Version):
			older = append(older, tag)
		case heading.IsLower(tag.String(), newest.Version):
			missing = append(missing, tag)
		}
	}
	if len(older) > fewestMissing*matched {
		missing = append(missing, older...)
	}
	if len(missing) < fewestMissing || 2*len(missing) < matched {
		return nil
	}
	highest := missing[0].String()
	above := newest
	for _, parts := range listings {
		if heading.IsLower(highest, parts[0].Version) {
			above = parts[0]
		}
	}
	warning := missingRelease.At(above.doc.path, above.Source.Line,
		"git has tags of %d releases that the notes lack, such as %s, and of %d that they have", len(missing), highest, matched).
		WithFix("Check that these are the project's notes, and add the file that has the others to `sources` in annals.toml.")
	return []unreadReleases{{p.name, missing, warning}}
}

// finalVersions returns the versions of the tags that are no pre-releases, each once and the highest first.
func finalVersions(tags []repo.Tag) (versions []version.Version) {
	for _, tag := range tags {
		if !tag.Version.IsPrerelease() {
			versions = append(versions, tag.Version)
		}
	}
	slices.SortFunc(versions, func(a, b version.Version) int { return version.Compare(b, a) })
	return slices.CompactFunc(versions, func(a, b version.Version) bool { return version.Compare(a, b) == 0 })
}

// checkNotesFound reports a changelog most of whose releases have text but no note, since only notes reach an upgrade plan.
func (p *product) checkNotesFound(releases []*notes.Release) diag.List {
	const fewestReleases = 3
	var onlyProse []part
	for i, release := range releases {
		if hasProse(release) && len(release.Notes) == 0 && leadingRole(p.listings[i]) == primary {
			onlyProse = append(onlyProse, p.listings[i][0])
		}
	}
	if len(onlyProse) < fewestReleases || 2*len(onlyProse) <= len(releases) {
		return nil
	}
	first := onlyProse[0]
	return diag.List{noNotes.At(first.doc.path, first.Source.Line,
		"%d of %d releases, such as %s, have text but no note, so upgrade plans, feeds and indexes show nothing of them",
		len(onlyProse), len(releases), first.Version).
		WithFix("Write each change as a bullet, or as a paragraph under the heading of a kind, such as `### Fixed`.")}
}

func hasProse(release *notes.Release) bool {
	return slices.ContainsFunc(release.Sections, func(s *notes.Section) bool { return len(s.Prose) > 0 })
}
