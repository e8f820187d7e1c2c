package plan

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
)

// Reason says why something could not be checked. The upgrade page has words for each.
type Reason string

// The reasons.
const (
	// Nameless is a removal that names nothing to search for, and InDoubt an entry that may or may not break a use.
	Nameless Reason = "nameless"
	InDoubt  Reason = "doubt"
	// PerhapsGone is a name that has lost a definition, where it is not certain that this breaks the user.
	PerhapsGone Reason = "perhaps_gone"
	// These three are the reasons of a Gap.
	NoNotes        Reason = "no_notes"
	OnlyLink       Reason = "only_link"
	RemovalInProse Reason = "prose"
	// UnknownFix is a change of the start's branch that the target may lack.
	UnknownFix   Reason = "unknown_fix"
	NoAdvisories Reason = "no_advisories"
	NoEndOfLife  Reason = "no_end_of_life"
	// NoSource is set if a checkout has both tags, but git cannot provide their files.
	NoSource Reason = "no_source"
)

// Finding is something that fails a check, or that could not be checked. At most one of its pointers is set.
type Finding struct {
	// ID is a name by which it is accepted.
	ID string
	// Conditions are those that it meets, or may meet.
	Conditions []string
	// Reason is empty unless it could not be checked.
	Reason Reason

	Entry    *Entry
	Advisory *catalog.AdvisoryItem
	Gone     *Gone
	// Version is the release that a finding without a pointer is about.
	Version string
}

// Uses returns the places in the user's files that the finding is about, the most pressing first.
func (f Finding) Uses() []Use {
	switch {
	case f.Gone != nil:
		return f.Gone.Uses
	case f.Entry != nil:
		return f.Entry.Uses
	}
	return nil
}

// Meets returns the first of some conditions that the finding meets, or "".
func (f Finding) Meets(conditions []string) string {
	for _, condition := range conditions {
		if slices.Contains(f.Conditions, condition) {
			return condition
		}
	}
	return ""
}

// Unchecked returns all that annals cannot answer, for any condition. Doubts about the user's own files come first.
func (p *Plan) Unchecked() (all []Finding) {
	for _, e := range slices.Concat(p.Touching, p.Gained) {
		if f := (Finding{ID: e.ID, Conditions: []string{OnRemoval}, Reason: Nameless, Entry: e}); e.IsUnchecked() {
			if e.Harm() == Doubtful {
				f.Reason = InDoubt
			}
			all = append(all, f)
		}
	}
	for _, name := range p.perhapsGone {
		all = append(all, Finding{ID: name.ID(), Conditions: []string{OnRemoval}, Reason: PerhapsGone, Gone: name})
	}
	add := func(id, version string, reason Reason, conditions ...string) {
		all = append(all, Finding{ID: id, Conditions: conditions, Reason: reason, Version: version})
	}
	for _, gap := range p.Gaps {
		if id := "v" + strings.ToLower(gap.Version); gap.Reason == RemovalInProse {
			add(id, gap.Version, gap.Reason, OnRemoval)
		} else {
			add(id, gap.Version, gap.Reason, OnRemoval, OnAction)
		}
	}
	to := p.Whole.To
	if p.Basis.SourceError != nil {
		add("source", to.Version, NoSource, OnRemoval)
	}
	for _, item := range p.UnknownAdvisories {
		all = append(all, Finding{ID: item.ID, Conditions: []string{OnLost}, Reason: UnknownFix, Advisory: &item})
	}
	for _, e := range slices.Concat(p.Unknown, p.hiddenUnknown) {
		all = append(all, Finding{ID: e.ID, Conditions: []string{OnLost}, Reason: UnknownFix, Entry: e})
	}
	if !p.Basis.HasAdvisories {
		add("advisories", to.Version, NoAdvisories, OnSecurity)
	}
	if !to.SupportKnown() {
		add(OnEndOfLife, to.Version, NoEndOfLife, OnEndOfLife)
	}
	return all
}
