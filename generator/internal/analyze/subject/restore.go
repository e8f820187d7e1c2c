package subject

import "slices"

// withoutUndone drops the removals that were taken back before any final release had them, from the claims and from
// the events.
func (s *Subject) withoutUndone(claims, restorations []Milestone) []Milestone {
	return slices.DeleteFunc(claims, func(removal Milestone) bool {
		isUndone := slices.ContainsFunc(restorations, func(m Milestone) bool {
			isInTime := m.Release == removal.Release || m.sameSeries(removal) && (m.Release.Prerelease || completes(m.Release, removal.Release))
			return isInTime && m.restores(removal)
		})
		for i := 0; isUndone && i < len(s.Events); i++ {
			if event := &s.Events[i]; event.Entry == removal.Entry && event.Stage == Removed {
				event.Stage = ""
			}
		}
		return isUndone
	})
}

// markReturns gives each removal that did ship the first release that takes it back.
func (s *Subject) markReturns(restorations []Milestone) {
	for i, removal := range s.Stages {
		if at := slices.IndexFunc(restorations, func(m Milestone) bool { return m.restores(removal) }); at >= 0 {
			s.Stages[i].NamedAgain = restorations[at].Release
		}
	}
}

// restores reports whether m takes back a removal. Within one release, the PR with the higher number is the later one.
func (m Milestone) restores(removal Milestone) bool {
	if removal.Stage != Removed || removal.Entry == nil || m.Release.Owner != removal.Release.Owner {
		return false
	}
	if len(m.Scopes) > 0 && len(removal.Scopes) > 0 && !slices.Equal(m.Scopes, removal.Scopes) {
		return false
	}
	if m.Release == removal.Release {
		return removal.Entry.FirstPR() > 0 && m.Entry.FirstPR() > removal.Entry.FirstPR()
	}
	return m.Release.Index < removal.Release.Index
}
