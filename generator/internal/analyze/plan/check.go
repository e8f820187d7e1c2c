package plan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/effect"
)

// The conditions on which a plan can fail.
const (
	OnAction    = "action"
	OnEndOfLife = "eol"
	OnLost      = "lost"
	OnRemoval   = "removal"
	OnSecurity  = "security"
)

// Conditions lists them all.
var Conditions = []string{OnAction, OnEndOfLife, OnLost, OnRemoval, OnSecurity}

// Verdict is the result of a check.
type Verdict struct {
	// Failed meet a condition. Unchecked may do so.
	Failed, Unchecked []Finding
	// Accepted counts those that pass only because they are accepted.
	Accepted int
	// Unused holds the accepted names that fit nothing in the plan.
	Unused []string
}

// Check finds what meets one of the conditions, or may, and is not accepted. Each is listed once.
// An accepted name is an ID, a CVE that a note names, the number of a PR, or "unchecked".
func (p *Plan) Check(conditions, accepted []string) (v Verdict) {
	normal := func(name string) string { return strings.ToLower(strings.TrimLeft(name, "#!")) }
	isAccepted, isUsed, listed := map[string]bool{}, map[string]bool{acceptUnchecked: true}, map[string]bool{}
	for _, name := range accepted {
		isAccepted[normal(name)] = true
	}
	for _, f := range slices.Concat(p.findings(), p.Unchecked()) {
		passes := f.Reason != "" && isAccepted[acceptUnchecked]
		for _, name := range f.names() {
			isUsed[normal(name)], passes = true, passes || isAccepted[normal(name)]
		}
		if f.Meets(conditions) == "" || listed[f.ID] {
			continue
		}
		switch listed[f.ID] = true; {
		case passes:
			v.Accepted++
		case f.Reason != "":
			v.Unchecked = append(v.Unchecked, f)
		default:
			v.Failed = append(v.Failed, f)
		}
	}
	v.Unused = slices.DeleteFunc(slices.Clone(accepted), func(name string) bool { return isUsed[normal(name)] })
	return v
}

// findings returns all of the plan, each with the conditions that it is known to meet.
func (p *Plan) findings() (all []Finding) {
	addEntries := func(entries []*Entry, conditionsOf func(*Entry) map[string]bool) {
		for _, e := range entries {
			meets := conditionsOf(e)
			conditions := slices.DeleteFunc(slices.Clone(Conditions), func(condition string) bool { return !meets[condition] })
			all = append(all, Finding{ID: e.ID, Conditions: conditions, Entry: e})
		}
	}
	addAdvisories := func(items []catalog.AdvisoryItem, conditions ...string) {
		for _, item := range items {
			all = append(all, Finding{ID: item.ID, Conditions: conditions, Advisory: &item})
		}
	}
	addEntries(slices.Concat(p.Touching, p.Gained), p.conditionsOfGained)
	for _, name := range p.Gone {
		all = append(all, Finding{ID: name.ID(), Conditions: []string{OnRemoval}, Gone: name})
	}
	addEntries(p.Lost, func(e *Entry) map[string]bool { return map[string]bool{OnLost: true, OnSecurity: e.isSecurity()} })
	addEntries(slices.Concat(p.Bypassed, p.Unknown), func(e *Entry) map[string]bool { return map[string]bool{OnSecurity: e.isSecurity()} })
	addAdvisories(p.LostAdvisories, OnLost, OnSecurity)
	addAdvisories(slices.Concat(p.StillOpen(), p.UnknownAdvisories, p.Advisories), OnSecurity)
	if p.PastEndOfLife {
		all = append(all, Finding{ID: OnEndOfLife, Conditions: []string{OnEndOfLife}, Version: p.Whole.To.Version})
	}
	return all
}

func (p *Plan) conditionsOfGained(e *Entry) map[string]bool {
	if !e.Holds() {
		return nil
	}
	removes := e.Effect == effect.Removed
	if p.Used != nil {
		removes = e.Harm() == Broken
	}
	return map[string]bool{OnAction: e.ActionRequired, OnRemoval: removes, OnSecurity: e.isSecurity()}
}

var advisoryID = regexp.MustCompile(`CVE-\d{4}-\d{4,}|GHSA(?:-\w{4}){3}`)

// names returns all by which a finding can be accepted. They hold for the same change in any other plan.
func (f Finding) names() []string {
	names := []string{f.ID}
	switch e := f.Entry; {
	case f.Advisory != nil:
		return slices.Concat(names, numbers(f.Advisory.PRs), f.Advisory.Aliases)
	case e != nil && e.Change != nil:
		names = append(names, numbers(e.Change.PRs())...)
		for _, note := range e.Change.Entries {
			names = append(names, note.ID)
		}
		if e.isSecurity() {
			names = append(names, advisoryID.FindAllString(e.Entry.Text, -1)...)
		}
	}
	return names
}

func numbers(prs []int) []string {
	var names []string
	for _, number := range prs {
		names = append(names, strconv.Itoa(number))
	}
	return names
}
