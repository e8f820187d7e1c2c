package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
)

// Which is the releases that carry the work of a PR, or the fix of an issue, a ticket or a vulnerability.
type Which struct {
	name string
	// answers has one item for each repository and product that lists it.
	answers []answer
	// repositories counts those that have a PR of the number. If they are several, each answer names its own.
	repositories int
}

type answer struct {
	catalog.Shipped
	// headline is Markdown.
	headline   string
	isAdvisory bool
}

// Text is the form for a terminal.
func (w *Which) Text() string {
	const longestHeadline = 200
	var out lines
	for i, a := range w.answers {
		if i > 0 {
			out.blank()
		}
		name := w.name
		if w.repositories > 1 {
			name = a.Firsts[0].Release.Repository + name
		}
		out.add("%s: %s", name, markup.Shorten(markup.Plain(a.headline), longestHeadline))
		out.blank()
		a.writeArrivals(&out)
		out.blank()
		out.add("%s", a.conclusion())
		for _, revert := range a.Reverts {
			out.add("It is %s%s.", reverted(revert), byPR(revert.Entry))
		}
	}
	return out.String()
}

// conclusion says from which release on all have the change.
func (a answer) conclusion() string {
	switch {
	case !slices.ContainsFunc(a.Firsts, isOut):
		return "It is in no release yet."
	case a.AllSince == nil:
		return "The notes do not say whether the later series have it."
	case a.isAdvisory:
		return fmt.Sprintf("No release from %s on is affected.", a.AllSince.Name())
	case len(a.Reverts) > 0:
		return fmt.Sprintf("Every release from %s on has it, but for those that contain a revert.", a.AllSince.Name())
	case a.AllSince.Prerelease:
		return fmt.Sprintf("Every release from %s on has it, unless it was reverted.", a.AllSince.Name())
	}
	return fmt.Sprintf("Every release from %s on has it.", a.AllSince.Name())
}

func byPR(e *catalog.Entry) string {
	if len(e.PRs) == 0 {
		return ""
	}
	return ", by " + plainPR(e.PRs[0])
}

func isOut(arrival catalog.Arrival) bool {
	return arrival.Release.Series != nil && !arrival.Release.Upcoming
}

func (a answer) writeArrivals(out *lines) {
	nameWidth, prWidth := 0, 0
	for _, arrival := range a.Firsts {
		nameWidth, prWidth = max(nameWidth, len(arrival.Release.Name())), max(prWidth, len(plainPR(arrival.PR)))
	}
	for _, arrival := range a.Firsts {
		pr := ""
		if arrival.PR != 0 {
			pr = plainPR(arrival.PR)
		}
		var remarks []string
		if arrival.Inferred {
			remarks = append(remarks, "matched by text")
		}
		if arrival.Commit != "" {
			remarks = append(remarks, confirmed(arrival.Commit))
		}
		if arrival.Release.Prerelease {
			remarks = append(remarks, "pre-release only")
		}
		if arrival.Entry != nil && arrival.Entry.Release != arrival.Release {
			remarks = append(remarks, releaseRemark("listed in ", arrival.Entry.Release.Version, arrival.Entry.Release))
		} else if status := status(arrival.Release); status != "" {
			remarks = append(remarks, status)
		}
		out.add("  %-*s  %-*s  %s", nameWidth, arrival.Release.Name(), prWidth, pr, strings.Join(remarks, "; "))
	}
}

type whichJSON struct {
	Format   int           `json:"format"`
	Releases []arrivalJSON `json:"releases"`
	AllSince string        `json:"all_since,omitempty"`
	// AllSinceByProduct stands in for AllSince where several products have the PR.
	AllSinceByProduct map[string]string `json:"all_since_by_product,omitempty"`
	Reverts           []arrivalJSON     `json:"reverts,omitempty"`
}

type arrivalJSON struct {
	Product        string `json:"product,omitempty"`
	Repository     string `json:"repository,omitempty"`
	Version        string `json:"version"`
	PR             int    `json:"pr,omitempty"`
	Note           string `json:"note,omitempty"`
	Inferred       bool   `json:"inferred,omitempty"`
	Commit         string `json:"commit,omitempty"`
	PrereleaseOnly bool   `json:"prerelease_only,omitempty"`
	Yanked         bool   `json:"yanked,omitempty"`
	Upcoming       bool   `json:"upcoming,omitempty"`
}

// WriteJSON writes the form for programs.
func (w *Which) WriteJSON(to io.Writer) error {
	out := whichJSON{Format: jsonFormat, AllSinceByProduct: map[string]string{}}
	for _, a := range w.answers {
		for _, arrival := range a.Firsts {
			out.Releases = append(out.Releases, w.arrivalJSON(arrival))
		}
		for _, revert := range a.Reverts {
			arrival := catalog.Arrival{Release: revert.Release, Entry: revert.Entry, PR: revert.FirstPR()}
			out.Reverts = append(out.Reverts, w.arrivalJSON(arrival))
		}
		if len(w.answers) == 1 {
			out.AllSince = versionOf(a.AllSince)
		} else if a.AllSince != nil {
			out.AllSinceByProduct[a.AllSince.Product] = a.AllSince.Version
		}
	}
	return WriteJSON(to, out)
}

func (w *Which) arrivalJSON(arrival catalog.Arrival) arrivalJSON {
	r := arrival.Release
	item := arrivalJSON{
		Product: r.Product, Version: r.Version, PR: arrival.PR, Commit: arrival.Commit,
		Inferred: arrival.Inferred, PrereleaseOnly: r.Prerelease, Yanked: r.Yanked, Upcoming: r.Upcoming,
	}
	if arrival.Entry != nil {
		item.Note = arrival.Entry.ID
	}
	if w.repositories > 1 {
		item.Repository = r.Repository
	}
	return item
}
