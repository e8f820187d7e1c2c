package source

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/internal/read/tagged"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	incomplete  = diag.Define("incomplete-history", diag.Error)
	tagsMissing = diag.Define("tags-missing", diag.Warning)
)

// lossCodes are those of the warnings which say that notes were lost, of releases that are not known.
var lossCodes = []string{
	"not-included", "unread-format", "unclosed-block", "debian-version", "github-body-cut", "fragment-malformed",
	"no-tags", "no-release-tag", "no-git-evidence",
}

// gaps is what a load knows to be missing from its history.
type gaps struct {
	// general may affect any answer.
	general  diag.List
	unread   []unreadReleases
	misdated misdated
	// undated is keyed by product.
	undated map[string]undatedReleases
}

// unreadReleases are versions that a product has, by its tags or its text, but that were not read as releases.
type unreadReleases struct {
	product  string
	versions []version.Version
	warning  diag.Diagnostic
}

// undatedReleases lack their dates, since git cannot provide the tags or a heading cannot be read.
type undatedReleases struct {
	// all holds the product's releases that are out, highest first, and versions those of them without a date.
	all      []*notes.Release
	versions map[string]bool
	path     string
	// missing is "tags" or "dates", and cause says why they are.
	missing string
	cause   *repo.Gap
}

// Incomplete returns an error for each thing that is known to be missing from some releases.
func (r Result) Incomplete(releases ...*notes.Release) diag.List {
	problems := slices.Clone(r.gaps.general)
	for _, release := range releases {
		if undated := r.gaps.undated[release.Product]; undated.versions[release.Version] {
			problems = append(problems, undated.refuse("the dates of releases are not known"))
		}
		// The notes of a release that was not read have gone to the one above it.
		problems = append(problems, r.gaps.unreadBetween(release.Product, r.versionBelow(release), parsed(release))...)
	}
	return problems.Sorted()
}

// IncompleteBetween returns an error for each missing thing that could change what an upgrade or a downgrade brings.
func (r Result) IncompleteBetween(from, to *notes.Release) diag.List {
	low, high := parsed(from), parsed(to)
	if version.Compare(low, high) > 0 {
		low, high = high, low
	}
	problems := slices.Concat(r.gaps.general, r.gaps.unreadBetween(to.Product, low, high), r.misdatedBetween(to.Product, low, high))
	return append(problems, r.gaps.undated[to.Product].checkLineage(low, high)...).Sorted()
}

// IncompleteSite returns an error for each product whose upgrade pages could be wrong for want of its tags.
func (r Result) IncompleteSite() (problems diag.List) {
	for _, undated := range r.gaps.undated {
		if undated.areMost() {
			problems = append(problems, undated.checkLineage(parsed(undated.all[len(undated.all)-1]), parsed(undated.all[0]))...)
		}
	}
	return problems.Sorted()
}

func isOut(release *notes.Release) bool {
	return release.Version != notes.Unreleased && !release.Upcoming
}

// aboveAll stands for the version of the unreleased notes.
var aboveAll, _ = version.Parse("999999999")

func parsed(release *notes.Release) version.Version {
	if number, ok := version.Parse(release.Version); ok {
		return number
	}
	return aboveAll
}

// versionBelow returns the version of the product's next lower release, or the release's own if it is the lowest.
func (r Result) versionBelow(release *notes.Release) version.Version {
	if len(r.gaps.unread) == 0 {
		return parsed(release)
	}
	all := r.History.Releases
	at := slices.IndexFunc(all, func(other *notes.Release) bool {
		return other.Product == release.Product && version.Compare(parsed(other), parsed(release)) < 0
	})
	if at < 0 {
		return parsed(release)
	}
	return parsed(all[at])
}

func (g gaps) unreadBetween(product string, low, high version.Version) (problems diag.List) {
	isBetween := func(v version.Version) bool { return version.Compare(low, v) < 0 && version.Compare(v, high) < 0 }
	for _, unread := range g.unread {
		if unread.product == product && slices.ContainsFunc(unread.versions, isBetween) {
			problems = append(problems, asIncomplete(unread.warning))
		}
	}
	return problems
}

// areMost is true of a changelog that leaves its dates to the tags, and false of a dated one with a few omissions.
func (u undatedReleases) areMost() bool { return 2*len(u.versions) > len(u.all) }

// checkLineage fails if a missing date decides whether a series between two versions has a patch of the series before it.
// 1.1.0 has the fixes of 1.0.1 only if it came out later.
func (u undatedReleases) checkLineage(low, high version.Version) diag.List {
	var nextSeries, above *notes.Release
	for _, release := range u.all {
		if release.Prerelease {
			continue
		}
		number := parsed(release)
		if above != nil && parsed(above).Series() != number.Series() {
			nextSeries = above
		}
		if above = release; nextSeries == nil || !number.IsPatch() {
			continue
		}
		next := parsed(nextSeries)
		isCrossed := version.Compare(low, next) < 0 && (version.Compare(next, high) <= 0 || next.Series() == high.Series())
		if isCrossed && (u.versions[release.Version] || u.versions[nextSeries.Version]) {
			names := config.Qualified(release.Product, nextSeries.Version) + " has the changes of " + release.Version
			return diag.List{u.refuse("it is not known whether " + names)}
		}
	}
	return nil
}

func (u undatedReleases) refuse(consequence string) diag.Diagnostic {
	return repo.Explain(incomplete.At(u.path, 0, "without the %s, %s", u.missing, consequence), u.cause)
}

func asIncomplete(warning diag.Diagnostic) diag.Diagnostic {
	return incomplete.At(warning.File, warning.Line, "the history is incomplete: %s", warning.Message).WithFix("%s", warning.Fix)
}

// addLosses records the warnings which say that notes were lost, even those that the configuration switches off.
func (g *gaps) addLosses(problems diag.List) {
	for _, problem := range problems {
		if slices.Contains(lossCodes, problem.Code) {
			g.general = append(g.general, asIncomplete(problem))
		}
	}
}

// checkTagsPresent records a product's undated releases if git cannot provide its tags, and warns if they are most.
// gitError is any failure of git while the releases were dated.
func (g *gaps) checkTagsPresent(
	ctx context.Context, r *tagged.Reader, p *product.Product, releases []*notes.Release, gitError error,
) diag.List {
	undated := undatedReleases{versions: map[string]bool{}, missing: "tags"}
	for i, release := range releases {
		if !isOut(release) {
			continue
		}
		undated.all = append(undated.all, release)
		if release.Date == "" && product.LeadingRole(p.Listings[i]) != format.WholeCopy {
			undated.versions[release.Version], undated.path = true, p.Listings[i][0].Doc.Path
		}
	}
	checkout := r.CheckoutOf(p)
	if len(undated.versions) == 0 || checkout == nil || product.IsCopiedInto(checkout, forge.Commonest(releases)) {
		return nil
	}
	failure, _ := errors.AsType[*repo.Gap](gitError)
	if undated.cause = cmp.Or(r.Lacks(ctx, checkout), failure); undated.cause == nil {
		return nil
	}
	if g.undated[p.Name] = undated; !undated.areMost() {
		return nil
	}
	return diag.List{repo.Explain(tagsMissing.At(r.Cfg.File, 0, "releases have no dates, since their tags are missing"), undated.cause)}
}
