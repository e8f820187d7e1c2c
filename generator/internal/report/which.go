package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/diag"
	"github.com/annals/annals/generator/internal/markup"
)

var (
	unknownPR = diag.Define("unknown-pr", diag.Error)

	prName = regexp.MustCompile(`^(?:[#!]?|(\S+?)(?:[#!]|/pulls?/|/-/merge_requests/))(\d{1,15})(?:[/?#]\S*)?$`)
)

// ParsePR reads 123, #123, owner/name#123 or the address of a pull request. The repository is as it was typed.
func ParsePR(name string) (catalog.PR, error) {
	if match := prName.FindStringSubmatch(strings.TrimSpace(name)); match != nil {
		if number, err := strconv.Atoi(match[2]); err == nil && number > 0 {
			return catalog.PR{Repository: match[1], Number: number}, nil
		}
	}
	return catalog.PR{}, fmt.Errorf("%q is not a pull request: give its number, owner/name#number, or its address", name)
}

// Which is the releases that carry the work of a PR.
type Which struct {
	number int
	// answers has one item for each repository and product that lists the number.
	answers      []answer
	repositories int
}

type answer struct {
	catalog.Shipped
	note *catalog.Entry
}

// Trace answers for a PR from ParsePR. A bare number may be of any repository that the sources have.
func Trace(c *catalog.Catalog, asked catalog.PR) (*Which, error) {
	w := &Which{number: asked.Number}
	for _, repository := range repositoriesNamed(c, asked.Repository) {
		all := c.ShippedPR(catalog.PR{Repository: repository, Number: asked.Number})
		w.repositories += min(1, len(all))
		for _, shipped := range all {
			own := max(0, slices.IndexFunc(shipped.Firsts, func(a catalog.Arrival) bool { return a.PR == asked.Number }))
			note := shipped.Firsts[own].Entry
			w.answers = append(w.answers, answer{shipped, note})
		}
	}
	if len(w.answers) == 0 {
		return nil, unknownPR.At("", 0, "no note has the pull request %s#%d", asked.Repository, asked.Number).
			WithFix("It may have shipped without a note, or after the newest release of these sources.")
	}
	return w, nil
}

func repositoriesNamed(c *catalog.Catalog, name string) []string {
	var repositories []string
	for _, release := range c.Releases {
		address, wanted := strings.ToLower(release.Repository), strings.ToLower(name)
		if (name == "" || address == wanted || strings.HasSuffix(address, "/"+wanted)) && !slices.Contains(repositories, release.Repository) {
			repositories = append(repositories, release.Repository)
		}
	}
	return repositories
}

// Text is the form for a terminal.
func (w *Which) Text() string {
	const longestHeadline = 200
	var out lines
	for i, a := range w.answers {
		if i > 0 {
			out.blank()
		}
		name := plainPR(w.number)
		if w.repositories > 1 {
			name = a.note.Release.Repository + name
		}
		out.add("%s: %s", name, markup.Shorten(markup.Plain(a.note.Text), longestHeadline))
		out.blank()
		a.writeArrivals(&out)
		out.blank()
		switch {
		case !slices.ContainsFunc(a.Firsts, isOut):
			out.add("It is in no release yet.")
		case a.AllSince == nil:
			out.add("The notes do not say whether the later series have it.")
		case a.AllSince.Prerelease:
			out.add("Every release from %s on has it, unless it was reverted.", a.AllSince.Name())
		default:
			out.add("Every release from %s on has it.", a.AllSince.Name())
		}
	}
	return out.String()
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
		if arrival.Release.Prerelease {
			remarks = append(remarks, "pre-release only")
		}
		if arrival.Entry.Release != arrival.Release {
			remarks = append(remarks, fmt.Sprintf("listed in %s, which is %s", arrival.Entry.Release.Version, status(arrival.Entry.Release)))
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
}

type arrivalJSON struct {
	Product        string `json:"product,omitempty"`
	Repository     string `json:"repository,omitempty"`
	Version        string `json:"version"`
	PR             int    `json:"pr,omitempty"`
	Note           string `json:"note"`
	Inferred       bool   `json:"inferred,omitempty"`
	PrereleaseOnly bool   `json:"prerelease_only,omitempty"`
	Yanked         bool   `json:"yanked,omitempty"`
	Upcoming       bool   `json:"upcoming,omitempty"`
}

// WriteJSON writes the form for programs.
func (w *Which) WriteJSON(to io.Writer) error {
	out := whichJSON{Format: jsonFormat, AllSinceByProduct: map[string]string{}}
	for _, a := range w.answers {
		for _, arrival := range a.Firsts {
			r := arrival.Release
			item := arrivalJSON{r.Product, "", r.Version, arrival.PR, arrival.Entry.ID, arrival.Inferred, r.Prerelease, r.Yanked, r.Upcoming}
			if w.repositories > 1 {
				item.Repository = r.Repository
			}
			out.Releases = append(out.Releases, item)
		}
		if len(w.answers) == 1 {
			out.AllSince = versionOf(a.AllSince)
		} else if a.AllSince != nil {
			out.AllSinceByProduct[a.AllSince.Product] = a.AllSince.Version
		}
	}
	return writeJSON(to, out)
}
