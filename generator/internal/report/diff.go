// Package report writes the answers of `annals diff` and `annals which`.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/diag"
	"github.com/annals/annals/generator/internal/subject"
	"github.com/annals/annals/generator/internal/upgradedata"
	"github.com/annals/annals/generator/notes"
)

var differentProducts = diag.Define("different-products", diag.Error)

// Diff is an upgrade, ready to be written.
type Diff struct {
	*catalog.Upgrade
	subjects []upgradedata.Changed
}

// Comparer makes the diffs of one catalog. It is safe to share.
type Comparer struct {
	catalog  *catalog.Catalog
	subjects func() *subject.Index
}

// NewComparer does no work until a diff is asked for.
func NewComparer(c *catalog.Catalog) *Comparer {
	return &Comparer{c, sync.OnceValue(func() *subject.Index { return subject.Collect(c) })}
}

// Diff finds two releases by name. A product that only one of the names gives holds for both.
func (c *Comparer) Diff(fromName, toName string) (*Diff, error) {
	from, to, err := findBoth(c.catalog, fromName, toName)
	if err != nil {
		return nil, err
	}
	if from.Owner != to.Owner {
		return nil, differentProducts.At("", 0, "%s and %s are releases of different products", from.Name(), to.Name()).
			WithFix("Name two releases of one product.")
	}
	go c.subjects() // beside the joining of changes
	upgrade := c.catalog.Upgrade(from, to)
	return &Diff{upgrade, upgradedata.ChangedSubjects(upgrade, c.subjects())}, nil
}

func findBoth(c *catalog.Catalog, fromName, toName string) (from, to *catalog.Release, err error) {
	if from, err = c.Find(fromName); err == nil {
		to, err = c.FindIn(from.Owner, toName)
		return from, to, err
	}
	if to, toErr := c.Find(toName); toErr == nil {
		from, err = c.FindIn(to.Owner, fromName)
		return from, to, err
	}
	return nil, nil, err
}

// part is a heading of the text and Markdown forms, with what stands under it.
type part struct {
	title      string
	remark     string
	advisories []catalog.AdvisoryItem
	items      []catalog.Item
}

func (p part) size() int { return len(p.advisories) + len(p.items) }

var groupTitles = map[string]string{
	catalog.GroupAction:   "Action required",
	catalog.GroupSecurity: "Security",
	catalog.GroupRemoval:  "Removals and deprecations",
	catalog.GroupAPI:      "API changes",
	catalog.GroupOther:    "Other changes",
}

// parts puts what is lost first, since it may change the choice of target, and what is unknown last.
func (d *Diff) parts() []part {
	lost := part{"Lost", fmt.Sprintf("%s has these, and %s does not yet.", d.From.Version, d.To.Version), d.LostAdvisories, d.Lost}
	if d.Downgrade {
		lost.remark = fmt.Sprintf("%s has these, and %s does not.", d.From.Version, d.To.Version)
	}
	parts := []part{lost}
	for _, key := range catalog.GroupKeys {
		p := part{title: groupTitles[key]}
		if i := slices.IndexFunc(d.Gained, func(g catalog.Group) bool { return g.Key == key }); i >= 0 {
			p.items = d.Gained[i].Items
		}
		if key == catalog.GroupSecurity {
			p.advisories = d.Advisories
		}
		parts = append(parts, p)
	}
	remark := fmt.Sprintf("%s has these from its branch. The notes do not say whether %s has them.", d.From.Version, d.To.Version)
	parts = append(parts, part{"Unknown", remark, d.UnknownAdvisories, d.Unknown})
	return slices.DeleteFunc(parts, func(p part) bool { return p.size() == 0 })
}

func (d *Diff) title() string {
	if d.Downgrade {
		return fmt.Sprintf("Downgrade from %s to %s", d.From.Name(), d.To.Name())
	}
	return fmt.Sprintf("Upgrade from %s to %s", d.From.Name(), d.To.Name())
}

// summary returns the sentences under the title.
func (d *Diff) summary() []string {
	gained := len(d.Advisories)
	for _, group := range d.Gained {
		gained += len(group.Items)
	}
	lines := []string{fmt.Sprintf("%d gained, %d lost", gained, len(d.Lost)+len(d.LostAdvisories))}
	if unknown := len(d.Unknown) + len(d.UnknownAdvisories); unknown > 0 {
		lines[0] += fmt.Sprintf(", %d unknown", unknown)
	}
	lines[0] += "."
	if status := status(d.To); status != "" {
		lines = append(lines, fmt.Sprintf("%s is %s.", d.To.Version, status))
	}
	if len(d.Passed) > 0 {
		lines = append(lines, "Series on the way: "+strings.Join(d.passed(), ", ")+".")
	}
	if d.SafeTarget != nil {
		lines = append(lines, "The lowest target that loses nothing is "+d.SafeTarget.Version+".")
	}
	if d.Backported > 0 {
		lines = append(lines, fmt.Sprintf("Left out, since %s has them on its own branch: %d (%d matched by text).",
			d.From.Version, d.Backported, d.BackportedInferred))
	}
	return lines
}

func (d *Diff) passed() []string {
	var names []string
	for _, series := range d.Passed {
		names = append(names, series.Name)
	}
	return names
}

// status warns of a release that cannot be installed.
func status(r *catalog.Release) string {
	switch {
	case r.Yanked:
		return "yanked"
	case r.Upcoming:
		return "not out yet"
	}
	return ""
}

// evidence says what an item rests on, as in "1.20.14, #106923; back in 1.21.8".
func evidence(item catalog.Item, pr func(number int) string) string {
	place := []string{item.Entry.Release.Version}
	for _, number := range item.Entry.PRs {
		place = append(place, pr(number))
	}
	remarks := []string{strings.Join(place, ", ")}
	if item.BackIn != nil {
		remarks = append(remarks, backIn(item.BackIn))
	}
	if item.BackIn != nil && item.Inferred {
		remarks = append(remarks, "matched by text")
	}
	if item.PrereleaseOnly {
		remarks = append(remarks, "pre-release only")
	}
	return strings.Join(remarks, "; ")
}

func advisoryEvidence(item catalog.AdvisoryItem) string {
	remarks := []string{item.Release.Version}
	if item.Rating != "" {
		remarks = append(remarks, "rated "+item.Rating)
	}
	if item.BackIn != nil {
		remarks = append(remarks, backIn(item.BackIn))
	}
	return strings.Join(remarks, "; ")
}

func backIn(r *catalog.Release) string {
	if status := status(r); status != "" {
		return "back in " + r.Version + ", which is " + status
	}
	return "back in " + r.Version
}

func plainPR(number int) string { return "#" + strconv.Itoa(number) }

// advisoryLine is inline Markdown.
func advisoryLine(a *notes.Advisory) string {
	if a.ID == "" || a.Title == "" {
		return a.ID + a.Title
	}
	return a.ID + ": " + a.Title
}

func move(d notes.Dependency) string {
	switch {
	case d.From == "":
		return "added at " + d.To
	case d.To == "":
		return "removed, was " + d.From
	}
	return d.From + " → " + d.To
}

var sortTitles = map[string]string{subject.Gate: "Feature gates", subject.Flag: "Flags", subject.Metric: "Metrics"}

// subjectsBySort calls write with the title and the changed subjects of each sort.
func (d *Diff) subjectsBySort(write func(title string, changed []upgradedata.Changed)) {
	for rest := d.subjects; len(rest) > 0; {
		sort, count := rest[0].Sort, 1
		for count < len(rest) && rest[count].Sort == sort {
			count++
		}
		title := sortTitles[sort.Slug]
		if sort.Title != "" || title == "" {
			title = sort.Title
		}
		write(title, rest[:count])
		rest = rest[count:]
	}
}

func stageOf(changed upgradedata.Changed) string {
	switch changed.Stage {
	case "":
		return ""
	case subject.GA:
		return " (GA)"
	}
	return " (" + changed.Stage + ")"
}
