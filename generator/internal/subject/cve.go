package subject

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
)

var (
	cveID = regexp.MustCompile(`\bcve-\d{4}-\d{4,}`)
	// noFix fits a note that names a CVE without fixing it.
	noFix      = regexp.MustCompile(`\b(not (affected|impacted|vulnerable|(yet )?fixed|affect)|unaffected|known issues?|(regression|introduced|caused)\b[^.]*\b(fix|patch|mitigation)\w* (for|of|to) \W*cve)\b`)
	noFixHints = []string{"not ", "unaffected", "known", "regression", "introduced", "caused"}
)

func (r *reader) findCVEs() {
	for i, word := range r.tokens {
		if len(word.lower) >= len("cve-2000-0000") && strings.Contains(word.lower, "cve-") {
			for _, id := range cveID.FindAllString(word.lower, -1) {
				r.add(CVE, strings.ToUpper(id), i, sure)
			}
		}
	}
}

// firstFixed takes the first fix of each series. An x.y.0 that repeats its pre-release's fix stands for it.
func firstFixed(events []Event) []*catalog.Release {
	var first []*catalog.Release
	for _, event := range events {
		release := event.Release
		if release.Series == nil || release.Upcoming {
			continue
		}
		switch last := len(first) - 1; {
		case last < 0 || first[last].Series != release.Series:
			if isFix(event) {
				first = append(first, release)
			}
		case completes(release, first[last]) && isFix(event):
			first[last] = release
		}
	}
	return first
}

func isFix(event Event) bool {
	return event.Entry == nil || !deniesFix(event.Entry.Text) && !slices.ContainsFunc(event.Entry.Section, deniesFix)
}

func deniesFix(text string) bool {
	text = lowerASCII(text)
	return countIn(text, noFixHints) > 0 && noFix.MatchString(text)
}
