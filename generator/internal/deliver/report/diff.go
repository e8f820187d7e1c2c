// Package report writes the answers of `annals diff` and `annals which`.
package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
)

// Diff is a plan, ready to be written.
type Diff struct {
	*plan.Plan
	// Assumed says, for each version that is not the name of a release, which one it was taken for.
	Assumed []Assumption

	failOn []string
}

// Assumption is a version as it was typed, and the release that it counts as.
type Assumption struct {
	Typed   string `json:"typed"`
	Version string `json:"version"`
}

// part is a heading of the text and Markdown forms, with what stands under it.
type part struct {
	title      string
	remark     string
	advisories []catalog.AdvisoryItem
	entries    []*plan.Entry
	findings   []plan.Finding
}

func (p part) size() int { return len(p.advisories) + len(p.entries) + len(p.findings) }

var groupTitles = map[string]string{
	catalog.GroupAction:   "Action required",
	catalog.GroupSecurity: "Security",
	catalog.GroupRemoval:  "Removals and deprecations",
	catalog.GroupAPI:      "API changes",
	catalog.GroupOther:    "Other changes",
}

// parts puts first what touches the user's files, then what is lost, since it may change the choice of target.
func (d *Diff) parts() []part {
	from, to := d.Whole.From.Version, d.Whole.To.Version
	lost := part{"Lost", fmt.Sprintf("%s has these, and %s does not yet.", from, to), d.LostAdvisories, d.Lost, nil}
	if d.Whole.Downgrade {
		lost.remark = fmt.Sprintf("%s has these, and %s does not.", from, to)
	}
	unchecked := part{title: "Could not be checked", findings: d.unchecked()}
	parts := []part{{title: "Touches what you use", entries: checked(d.Touching)}, d.gonePart(), unchecked, lost}
	for _, key := range catalog.GroupKeys {
		group := part{title: groupTitles[key], entries: checked(d.Group(key))}
		if key != catalog.GroupSecurity {
			parts = append(parts, group)
			continue
		}
		group.advisories = d.Advisories
		bypassed := fmt.Sprintf("Later patches of the series on the way have these. The notes do not say that %s has them.", to)
		parts = append(parts,
			part{title: "Open advisories", remark: fmt.Sprintf("These affect %s.", to), advisories: d.StillOpen()},
			group,
			part{title: "Security fixes of other branches", remark: bypassed, entries: d.Bypassed})
	}
	remark := fmt.Sprintf("The branch of %s has these. The notes do not say whether %s has them.", from, to)
	if len(d.UnknownAdvisories) == 0 {
		remark = fmt.Sprintf("%s has these from its branch. The notes do not say whether %s has them.", from, to)
	}
	if !slices.Contains(d.failOn, plan.OnLost) { // or else they are listed as unchecked
		parts = append(parts, part{"Unknown", remark, d.UnknownAdvisories, d.Unknown, nil})
	}
	parts = append(parts, d.confirmedPart())
	return slices.DeleteFunc(parts, func(p part) bool { return p.size() == 0 })
}

// checked leaves out the entries that are listed as unchecked.
func checked(entries []*plan.Entry) []*plan.Entry {
	return slices.DeleteFunc(slices.Clone(entries), (*plan.Entry).IsUnchecked)
}

func (d *Diff) gonePart() part {
	from, to := d.Whole.From.Version, d.Whole.To.Version
	gone := part{title: "Gone from the source", remark: fmt.Sprintf("The code of %s has these names, and that of %s does not.", from, to)}
	for _, name := range d.Gone {
		gone.findings = append(gone.findings, plan.Finding{Gone: name})
	}
	return gone
}

// confirmedPart lists what would be lost or unknown, or only matched by text, without git.
func (d *Diff) confirmedPart() part {
	remark := fmt.Sprintf("%s has these from its branch, and git shows that %s has them too.", d.Whole.From.Version, d.Whole.To.Version)
	return part{title: "Confirmed by git", remark: remark, entries: d.Confirmed}
}

// details returns the lines under a finding: where the user's files have it, and why it could not be checked.
func (d *Diff) details(f plan.Finding, quote func(string) string) []string {
	if f.Reason == "" {
		return useLines(f.Uses(), quote)
	}
	return append(useLines(f.Uses(), quote), d.reason(f))
}

var sortTitles = map[string]string{
	subject.Gate:   "Feature gates",
	subject.Flag:   "Flags",
	subject.Metric: "Metrics",
	subject.API:    "API versions",
}

// subjectsBySort calls write with the title and the changed subjects of each sort.
func (d *Diff) subjectsBySort(write func(title string, changed []plan.Named)) {
	for rest := d.Subjects(); len(rest) > 0; {
		sort, count := rest[0].Sort, 1
		for count < len(rest) && rest[count].Sort == sort {
			count++
		}
		write(cmp.Or(sort.Title, sortTitles[sort.Slug]), rest[:count])
		rest = rest[count:]
	}
}
