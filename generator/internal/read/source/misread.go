package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	unreadRelease  = diag.Define("unread-release", diag.Warning)
	missingRelease = diag.Define("missing-releases", diag.Warning)
	newerTag       = diag.Define("tag-without-notes", diag.Info)
	noNotes        = diag.Define("no-notes", diag.Warning)
)

// minMissing is how many releases must be missing for a warning. Many changelogs skip one or two.
const minMissing = 5

// findUnread looks for releases of a product that annals has missed, in its text and in its tags.
// releases are in the order of the product's listings.
func findUnread(p *product.Product, releases []*notes.Release, tags []repo.Tag) []unreadReleases {
	known := product.VersionsOf(releases)
	if unread := checkMissedHeadings(p, known, product.TaggedVersions(tags)); len(unread) > 0 {
		return unread
	}
	return checkTags(p, known, tags)
}

// checkMissedHeadings reports the lines that look like headings of releases, and have a date or a tag to show for it.
func checkMissedHeadings(p *product.Product, known, tagged map[string]bool) (found []unreadReleases) {
	for _, doc := range p.Documents {
		var unread []changelog.MissedHeading
		var versions []version.Version
		for _, s := range doc.MissedHeadings {
			if key := product.VersionKey(s.Version); !known[key] && (s.Dated || tagged[key]) {
				number, _ := version.Parse(s.Version)
				unread, versions = append(unread, s), append(versions, number)
			}
		}
		if len(unread) == 0 {
			continue
		}
		warning := unreadRelease.At(doc.Path, unread[0].Line,
			"this line looks like the release %s%s, but was read as text", unread[0].Version, andMore(len(unread)-1)).
			WithFix("If it is one, write it as the file's other releases are written, or as a heading such as `## %s`.", unread[0].Version)
		found = append(found, unreadReleases{p.Name, versions, warning})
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
func checkTags(p *product.Product, known map[string]bool, tags []repo.Tag) []unreadReleases {
	listings := slices.DeleteFunc(slices.Clone(p.Listings), func(parts []product.Part) bool {
		return parts[0].Version == notes.Unreleased || product.LeadingRole(parts) != format.Primary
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
	if len(older) > minMissing*matched {
		missing = append(missing, older...)
	}
	if len(missing) < minMissing || 2*len(missing) < matched {
		return nil
	}
	highest := missing[0].String()
	above := newest
	for _, parts := range listings {
		if heading.IsLower(highest, parts[0].Version) {
			above = parts[0]
		}
	}
	warning := missingRelease.At(above.Doc.Path, above.Source.Line,
		"git has tags of %d releases that the notes lack, such as %s, and of %d that they have", len(missing), highest, matched).
		WithFix("Check that these are the project's notes, and add the file that has the others to `sources` in annals.toml.")
	return []unreadReleases{{p.Name, missing, warning}}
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
func checkNotesFound(p *product.Product, releases []*notes.Release) diag.List {
	const minReleases = 3
	var onlyProse []product.Part
	for i, release := range releases {
		if product.HasProse(release) && !release.IsPost() && len(release.Notes) == 0 && product.LeadingRole(p.Listings[i]) == format.Primary {
			onlyProse = append(onlyProse, p.Listings[i][0])
		}
	}
	if len(onlyProse) < minReleases || 2*len(onlyProse) <= len(releases) {
		return nil
	}
	first := onlyProse[0]
	return diag.List{noNotes.At(first.Doc.Path, first.Source.Line,
		"%d of %d releases, such as %s, have text but no note, so upgrade plans, feeds and indexes show nothing of them",
		len(onlyProse), len(releases), first.Version).
		WithFix("Write each change as a bullet, or as a paragraph under the heading of a kind, such as `### Fixed`.")}
}

// checkNewerTags reports the tags above the latest release. Under --next that is a warning, so that CI can refuse them.
func checkNewerTags(p *product.Product, cfg *config.Config, releases []*notes.Release, tags []repo.Tag) (found diag.List) {
	at := slices.IndexFunc(releases, isOut)
	if at < 0 || product.LeadingRole(p.Listings[at]) == format.WholeCopy {
		return nil
	}
	latest, _ := version.Parse(releases[at].Version)
	known := product.VersionsOf(releases)
	newer := slices.DeleteFunc(slices.Clone(tags), func(tag repo.Tag) bool {
		isMarker := strings.Contains(tag.Version.String(), "dev") // 1.3.0.dev0 only opens the work on 1.3.0
		return isMarker || known[tag.Version.Key()] || version.Compare(tag.Version, latest) <= 0
	})
	if len(newer) == 0 {
		return nil
	}
	newest := slices.MaxFunc(newer, func(a, b repo.Tag) int { return version.Compare(a.Version, b.Version) })
	which := "the tag " + newest.Name + " is"
	if len(newer) > 1 {
		which = fmt.Sprintf("%d tags, up to %s, are", len(newer), newest.Name)
	}
	problem := newerTag.At(p.Listings[at][0].Doc.Path, 0, "%s newer than %s, the latest release in the notes", which, latest).
		WithFix("Write its notes, or add git:. to the sources to take them from its commits.")
	if cfg.Next {
		problem.Severity = diag.Warning
	}
	return diag.List{problem}
}
