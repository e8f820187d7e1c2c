package source

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// unreadDateCodes are those of the warnings that leave a release without the date that its heading has.
var unreadDateCodes = []string{"ambiguous-date", "invalid-date", "unread-date"}

// misdated holds the warnings about dates. Dates decide which releases another contains, and so what a plan lists.
type misdated struct {
	// unread is keyed by the path of a file, and outOfOrder by the position of a release's heading.
	unread     map[string]diag.Diagnostic
	outOfOrder map[notes.Position]diag.Diagnostic
	lineage    map[string]string
}

// findMisdated leaves out the codes that are switched off, since the user has then accepted the dates.
func findMisdated(cfg *config.Config, problems diag.List) misdated {
	found := misdated{map[string]diag.Diagnostic{}, map[notes.Position]diag.Diagnostic{}, cfg.Lineage}
	for _, problem := range slices.Backward(problems.Without(cfg.Check.Disable)) {
		if slices.Contains(unreadDateCodes, problem.Code) {
			found.unread[problem.File] = problem
		} else if problem.Code == "date-order" {
			found.outOfOrder[notes.Position{File: problem.File, Line: problem.Line}] = problem
		}
	}
	return found
}

// misdatedBetween returns an error for each date that may make the plan between two versions leave out a release.
func (r Result) misdatedBetween(product string, low, high version.Version) (problems diag.List) {
	m, undated := r.gaps.misdated, undatedReleases{versions: map[string]bool{}, missing: "dates"}
	for _, release := range r.History.Releases {
		if release.Product != product || !isOut(release) {
			continue
		}
		number, path := parsed(release), r.Paths[release.Source.File]
		undated.all = append(undated.all, release)
		if warning, isUnread := m.unread[path]; isUnread && release.Date == "" {
			undated.versions[release.Version], undated.path, undated.cause = true, path, &repo.Gap{Cause: warning.Message, Fix: warning.Fix}
		}
		warning, isOutOfOrder := m.outOfOrder[notes.Position{File: path, Line: release.Source.Line}]
		isCrossed := version.Compare(low, number) < 0 && version.Compare(number, high) <= 0
		isStartKnown := len(release.Bases) > 0 || m.hasLineage(product, number.Series())
		if isOutOfOrder && isCrossed && !isStartKnown {
			problems = append(problems, asIncomplete(warning))
		}
	}
	return append(problems, undated.checkLineage(low, high)...)
}

func (m misdated) hasLineage(product, series string) bool {
	_, forAll := m.lineage[series]
	_, forProduct := m.lineage[product+"@"+series]
	return forAll || forProduct
}
