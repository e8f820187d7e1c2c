package stack

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/diag"
)

// Position is where the running version of a product stands.
type Position struct {
	Product string
	// Problem says why the running version is not known. Then no other field is set.
	Problem *diag.Diagnostic
	// Chart is the product that installs this one, if that decides its version.
	Chart   string
	Running *catalog.Release
	// Patch and Latest are the highest stable releases of its series and of all, or else Running.
	Patch, Latest *catalog.Release
	// Releases and Series count the stable ones above it.
	Releases, Series int
	// Open are the vulnerabilities that affect it, the gravest first.
	Open []*catalog.Vulnerability
	// Action and Removals count those groups of the plan to Latest.
	Action, Removals int
}

// Positions returns one for each product that has a running version, and one for the app of each such chart.
// The worst come first: an unknown version, then past the end of life, then by open advisories, action and distance.
func Positions(c *catalog.Catalog, today string) []Position {
	all := locate(c)
	for i := range all {
		if all[i].Problem == nil {
			all[i].measure(c)
		}
	}
	return worstFirst(all, today)
}

// locate finds only the running releases.
func locate(c *catalog.Catalog) (all []Position) {
	for _, product := range c.Config.Stack() {
		running, err := Find(c, product.Name, product.Pin)
		if err := cmp.Or(product.PinError, err); err != nil {
			all = append(all, failed(product.Name, err))
			continue
		}
		all = append(all, Position{Product: running.Product, Running: running})
		if app, err := App(c, running); err != nil {
			all = append(all, failed(product.App, err))
		} else if app != nil {
			all = append(all, Position{Product: app.Product, Running: app, Chart: product.Name})
		}
	}
	return all
}

// urgency orders advisories by their rating. One without any may be grave.
var urgency = map[string]int{"Critical": 2, "High": 1, "Medium": -1, "Moderate": -1, "Low": -2}

func failed(product string, err error) Position {
	return Position{Product: product, Problem: new(diag.First(err))}
}

func (p *Position) measure(c *catalog.Catalog) {
	running := p.Running
	p.Patch, p.Latest = running, Latest(running)
	for _, series := range running.Owner.Series {
		switch {
		case series.Latest == nil || series.Latest.Index >= running.Index:
		case series == running.Series:
			p.Patch = series.Latest
		default:
			p.Series++
		}
	}
	for _, release := range c.Releases[p.Latest.Index:running.Index] {
		if release.Stable() {
			p.Releases++
		}
	}
	for _, v := range c.Vulnerabilities(running.Owner) {
		if c.Exposure(v, running) == catalog.Affected {
			p.Open = append(p.Open, v)
		}
	}
	slices.SortStableFunc(p.Open, func(a, b *catalog.Vulnerability) int { return urgency[b.Rating] - urgency[a.Rating] })
	for _, group := range c.Upgrade(running, p.Latest).Gained {
		switch group.Key {
		case catalog.GroupAction:
			p.Action += len(group.Items)
		case catalog.GroupRemoval:
			p.Removals += len(group.Items)
		}
	}
}

func worstFirst(positions []Position, today string) []Position {
	severity := func(p Position) []int {
		if p.Problem != nil {
			return []int{2}
		}
		ended := 0
		if p.Running.PastEndOfLife(today) {
			ended = 1
		}
		return []int{ended, len(p.Open), p.Action, p.Series, p.Releases}
	}
	return slices.SortedStableFunc(slices.Values(positions), func(a, b Position) int {
		return cmp.Or(slices.Compare(severity(b), severity(a)), cmp.Compare(a.Product, b.Product))
	})
}

// Problems returns a warning for each position that is not known, since the site shows the others all the same.
func Problems(c *catalog.Catalog) (warnings diag.List) {
	for _, p := range locate(c) {
		if p.Problem != nil {
			warnings = append(warnings, *p.Problem)
			warnings[len(warnings)-1].Severity = diag.Warning
		}
	}
	return warnings
}
