package plan

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/effect"
)

// NarrowTo puts first the gained entries that touch what is used. Of the others it keeps those that concern everyone,
// whatever they name: what needs action, what is lost, and security.
func (p *Plan) NarrowTo(used *uses.Found) {
	p.Used, p.Dependencies, p.Confirmed = used, nil, nil
	bySubject := map[*subject.Subject][]uses.Use{}
	for _, use := range used.Uses {
		bySubject[use.Subject] = append(bySubject[use.Subject], use)
	}
	for _, e := range slices.Concat(p.Gained, p.Lost, p.Unknown, p.Bypassed) {
		e.Uses = e.touched(bySubject)
	}
	touches := func(e *Entry) bool { return len(e.Uses) > 0 }
	p.Touching = slices.DeleteFunc(slices.Clone(p.Gained), func(e *Entry) bool { return !touches(e) })
	slices.SortStableFunc(p.Touching, func(a, b *Entry) int { return a.urgency() - b.urgency() })
	p.Gained = slices.DeleteFunc(p.Gained, func(e *Entry) bool { return touches(e) || !e.ActionRequired && !e.isSecurity() })
	p.Unknown = slices.DeleteFunc(p.Unknown, func(e *Entry) bool { return !touches(e) && !e.isSecurity() })
}

// touched returns each place once, with the most pressing stage that the entry gives what is used there.
func (e *Entry) touched(bySubject map[*subject.Subject][]uses.Use) []Use {
	var found []Use
	for _, named := range e.Subjects {
		for _, use := range bySubject[named.Subject] {
			if use.Concerns(named.Scopes) {
				found = append(found, Use{use, named.Stage, named.Stays})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Use) int { return stageUrgency(a.Stage) - stageUrgency(b.Stage) })
	type place struct {
		subject *subject.Subject
		file    string
		line    int
	}
	seen := map[place]bool{}
	return slices.DeleteFunc(found, func(use Use) bool {
		at := place{use.Subject, use.File, use.Line}
		isRepeat := seen[at]
		seen[at] = true
		return isRepeat
	})
}

// The ranks of an entry that touches what is used, the most pressing first.
const (
	removesIt = iota
	deprecatesIt
	needsAction
	removesSomething
	movesIt
	namesIt
)

func stageUrgency(stage string) int {
	switch stage {
	case subject.Removed:
		return removesIt
	case subject.Deprecated:
		return deprecatesIt
	case "":
		return namesIt
	}
	return movesIt
}

func (e *Entry) urgency() int {
	rank := stageUrgency(e.Uses[0].Stage)
	switch {
	case !e.Holds():
		return namesIt
	case e.ActionRequired:
		return min(rank, needsAction)
	case e.Effect == effect.Removed:
		return min(rank, removesSomething)
	}
	return rank
}
