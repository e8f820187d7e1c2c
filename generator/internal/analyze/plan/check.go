package plan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/effect"
)

// The conditions on which a plan can fail.
const (
	OnAction   = "action"
	OnLost     = "lost"
	OnRemoval  = "removal"
	OnSecurity = "security"
)

// Conditions lists them all.
var Conditions = []string{OnAction, OnLost, OnRemoval, OnSecurity}

// Failure is an entry or an advisory that meets a condition. Exactly one of the two is set.
type Failure struct {
	Condition string
	Entry     *Entry
	Advisory  *catalog.AdvisoryItem
}

// Verdict is the result of a check.
type Verdict struct {
	// Failed meet a condition. Unchecked may do so.
	Failed, Unchecked []Failure
	// Accepted counts those that pass only because they are accepted.
	Accepted int
	// Unused holds the accepted names that fit nothing in the plan.
	Unused []string
}

// Check finds what meets one of the conditions and is not accepted, each once.
// An accepted name is the id of an entry or an advisory, a CVE that a note names, or the number of a PR.
func (p *Plan) Check(conditions, accepted []string) Verdict {
	c := checker{conditions: conditions, accepted: accepted, used: map[string]bool{AcceptUnchecked: true}}
	for _, e := range slices.Concat(p.Touching, p.Gained) {
		c.consider(Failure{Entry: e}, p.metByGained(e))
	}
	for _, e := range p.Lost {
		c.consider(Failure{Entry: e}, met{OnLost: true, OnSecurity: e.isSecurity()})
	}
	for _, e := range slices.Concat(p.Bypassed, p.Unknown) {
		c.consider(Failure{Entry: e}, met{OnSecurity: e.isSecurity()})
	}
	for _, item := range p.LostAdvisories {
		c.consider(Failure{Advisory: &item}, met{OnLost: true, OnSecurity: true})
	}
	for _, item := range slices.Concat(p.StillOpen(), p.UnknownAdvisories, p.Advisories) {
		c.consider(Failure{Advisory: &item}, met{OnSecurity: true})
	}
	c.Unused = slices.DeleteFunc(slices.Clone(accepted), func(name string) bool { return c.used[name] })
	return c.Verdict
}

// met tells which conditions an entry or an advisory meets.
type met map[string]bool

func (p *Plan) metByGained(e *Entry) met {
	if !e.Holds() {
		return nil
	}
	removes := e.Effect == effect.Removed
	if p.Used != nil {
		removes = removes && slices.ContainsFunc(e.Uses, Use.MayBeRemoved)
	}
	return met{OnAction: e.ActionRequired, OnRemoval: removes, OnSecurity: e.isSecurity()}
}

// MayBeRemoved reports whether a removal that touches the use may take it away. It may unless the note shows that the
// name stays, as "Remove --old; use --new" does for --new: words that are not understood must not pass a check.
func (u Use) MayBeRemoved() bool {
	return u.Stage == subject.Removed || u.Stage == "" && !u.Stays
}

type checker struct {
	conditions, accepted []string
	// used holds the accepted names that fit something.
	used map[string]bool
	Verdict
}

// consider keeps a failure, under the first of the conditions that it meets, unless it is accepted.
func (c *checker) consider(f Failure, meets met) {
	names, isAccepted := f.names(), false
	for _, name := range c.accepted {
		fits := func(own string) bool { return strings.EqualFold(own, strings.TrimLeft(name, "#!")) }
		if slices.ContainsFunc(names, fits) {
			c.used[name], isAccepted = true, true
		}
	}
	at := slices.IndexFunc(c.conditions, func(condition string) bool { return meets[condition] })
	if at >= 0 && isAccepted {
		c.Accepted++
	} else if at >= 0 {
		f.Condition = c.conditions[at]
		c.Failed = append(c.Failed, f)
	}
}

var advisoryID = regexp.MustCompile(`CVE-\d{4}-\d{4,}|GHSA(?:-\w{4}){3}`)

// names returns all by which a failure can be accepted. They hold for the same change in any other plan.
func (f Failure) names() []string {
	if f.Advisory != nil {
		return slices.Concat(numbers(f.Advisory.PRs), []string{f.Advisory.ID}, f.Advisory.Aliases)
	}
	e := f.Entry
	names := []string{e.ID}
	if e.Change != nil {
		names = append(names, numbers(e.Change.PRs())...)
		for _, note := range e.Change.Entries {
			names = append(names, note.ID)
		}
	}
	if e.isSecurity() {
		names = append(names, advisoryID.FindAllString(e.Entry.Text, -1)...)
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
