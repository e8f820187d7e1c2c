package subject

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// Milestone is a stage and the release that reaches it. One of Entry and Record says so.
type Milestone struct {
	Stage string
	// Version is that of Release, which is nil for a recorded version outside the history.
	Version string
	Release *catalog.Release
	// Scopes are the programs of a flag, or the kinds of an API version, that it holds for. None stands for any.
	Scopes []string
	// Entry may be in a later release, if its note says when: "GA since 1.25".
	Entry  *catalog.Entry
	Record *notes.Record
	// NamedAgain is, for a removal, a later release that restores the subject, or that mentions a flag as if it still existed.
	NamedAgain *catalog.Release

	parsed version.Version
	// weak, back and partial are those of the statement.
	weak, back, partial bool
}

var stageOrder = []string{Alpha, Beta, GA, Deprecated, Removed}

func (m Milestone) rank() int { return slices.Index(stageOrder, m.Stage) }

// sameSeries reports whether two milestones fall in one series.
func (m Milestone) sameSeries(other Milestone) bool {
	return m.parsed.Series() == other.parsed.Series()
}

// compareMilestones orders by series, and within one by stage, since one release may promote and deprecate a gate.
func compareMilestones(a, b Milestone) int {
	switch {
	case a.Release != nil && b.Release != nil && (a.Release.Series != b.Release.Series || a.Stage == b.Stage):
		return b.Release.Index - a.Release.Index
	case !a.sameSeries(b), a.Stage == b.Stage:
		return version.Compare(a.parsed, b.parsed)
	case a.back != b.back && a.back:
		return 1
	case a.back != b.back:
		return -1
	}
	return a.rank() - b.rank()
}

// claim turns a statement into a milestone. It fails if the statement names a future or unknown series.
func claim(entry *catalog.Entry, said statement, scopes []string) (Milestone, bool) {
	release := entry.Release
	if named, ok := version.Parse(said.series); ok && named.Series() != release.Parsed.Series() {
		at := slices.IndexFunc(release.Owner.Series, func(s *catalog.Series) bool { return s.Name == named.Series() })
		if at < 0 || release.Owner.Series[at].Releases[0].Index < release.Index {
			return Milestone{}, false
		}
		release = release.Owner.Series[at].FirstFinal()
	}
	return Milestone{
		Stage: said.stage, Version: release.Version, Release: release, Scopes: scopes, Entry: entry,
		parsed: release.Parsed, weak: said.weak, back: said.back, partial: said.partial,
	}, true
}

// decideStages makes a subject's stages from what its notes claim and what is recorded. An event keeps its stage only
// if that agrees with them.
func (s *Subject) decideStages(claims, recorded []Milestone) {
	claims = slices.DeleteFunc(claims, func(claimed Milestone) bool {
		return s.isLateAlpha(claimed) && !claimed.back || slices.ContainsFunc(recorded, claimed.isOverruledBy)
	})
	slices.SortStableFunc(claims, compareMilestones)
	byScope := map[string][]Milestone{}
	for _, claimed := range claims {
		key := strings.Join(claimed.Scopes, " ")
		byScope[key] = advance(byScope[key], claimed)
	}
	if own := byScope[""]; len(own) > 0 && own[0].back {
		byScope[""] = own[1:] // a move back does not say since when
	}
	s.Stages = recorded
	for _, claimed := range claims {
		kept := slices.ContainsFunc(byScope[strings.Join(claimed.Scopes, " ")], claimed.equals)
		if kept && !slices.ContainsFunc(s.Stages, claimed.equals) && !claimed.isVaguerThanAny(claims) {
			s.Stages = append(s.Stages, claimed)
		}
	}
	slices.SortStableFunc(s.Stages, compareMilestones)
	for i, stage := range s.Stages {
		if s.Sort.Slug == Flag && stage.Stage == Removed {
			s.Stages[i].NamedAgain = s.namedAfter(stage)
		}
	}
	// A flag may go from one subcommand now and from another later, so only a record can refute its note.
	if s.Sort.Slug == Gate || len(recorded) > 0 {
		for i, event := range s.Events {
			if event.Stage != "" && !s.agreesWith(event) {
				s.Events[i].Stage = ""
			}
		}
	}
}

// agreesWith reports whether an event's stage fits the decided ones. A gate's removal from one program also fits, before
// or after its removal from the others, since it breaks the upgrade of those who use it there.
func (s *Subject) agreesWith(event Event) bool {
	later := slices.DeleteFunc(slices.Clone(s.Stages), func(m Milestone) bool {
		return m.Release != nil && m.Release.Index >= event.Release.Index
	})
	if event.Stage == Removed && !event.Release.Prerelease && len(later) <= 1 && s.endsInNotedRemoval() {
		return true
	}
	return event.back || slices.ContainsFunc(s.Stages, func(m Milestone) bool {
		return m.Stage == event.Stage && m.parsed.Series() == event.Release.Parsed.Series() && !m.back
	})
}

// endsInNotedRemoval reports whether the last stage is a removal that comes from a note, not from a record.
func (s *Subject) endsInNotedRemoval() bool {
	last := len(s.Stages) - 1
	return last >= 0 && s.Stages[last].Stage == Removed && s.Stages[last].Record == nil
}

// namedAfter returns the first release of a later series that names a flag for the same programs, and takes nothing away.
func (s *Subject) namedAfter(removal Milestone) *catalog.Release {
	for _, event := range s.Events {
		r := event.Release
		isLater := r.Owner == removal.Release.Owner && r.Index < removal.Release.Index && r.Series != removal.Release.Series
		if isLater && slices.Equal(event.Scopes, removal.Scopes) && effect.Of(event.Entry.Note) == effect.None {
			return r
		}
	}
	return nil
}

func (m Milestone) equals(other Milestone) bool {
	return m.Stage == other.Stage && m.Entry == other.Entry && m.Release == other.Release && slices.Equal(m.Scopes, other.Scopes)
}

// isVaguerThanAny reports whether m names no program, as in "--old is removed", while another note of the series does.
func (m Milestone) isVaguerThanAny(claims []Milestone) bool {
	return len(m.Scopes) == 0 && slices.ContainsFunc(claims, func(other Milestone) bool {
		return len(other.Scopes) > 0 && other.Stage == m.Stage && other.sameSeries(m)
	})
}

// isLateAlpha recognizes "WarmCache is alpha" in a series after the gate was first named. Such a note does not say since
// when.
func (s *Subject) isLateAlpha(m Milestone) bool {
	first := s.Events[0].Release
	return m.Stage == Alpha && first.Series != m.Release.Series && first.Index > m.Release.Index
}

// advance adds the next claim, in time order, to the stages so far. It drops a claim for an earlier stage, unless the note
// says that the gate moves back.
func advance(stages []Milestone, next Milestone) []Milestone {
	for len(stages) > 0 {
		last := &stages[len(stages)-1]
		isEnd := last.Stage == Removed || last.Stage == Deprecated
		switch {
		case next.Stage == last.Stage:
			if next.corrects(*last) {
				*last = next
			}
			return stages
		case next.rank() > last.rank():
			return append(stages, next)
		case next.back && !next.sameSeries(*last):
			return append(stages, next)
		case next.back, isEnd && !next.weak && next.Stage != Deprecated, last.weak && !next.weak:
			stages = stages[:len(stages)-1] // it was taken back before its release, or was not meant so
		default:
			return stages
		}
	}
	return append(stages, next)
}

// corrects reports whether m is a better claim to a stage than an earlier one. If a gate is removed twice, the first
// removal was from only a part of the project, unless the second says that of itself. If a later series repeats the
// promotion in a pre-release, that promotion did not hold.
func (m Milestone) corrects(earlier Milestone) bool {
	if m.sameSeries(earlier) {
		return completes(m.Release, earlier.Release) || earlier.weak && !m.weak
	}
	isPromotion := m.Stage == Beta || m.Stage == GA
	return !m.weak && (m.Stage == Removed && !m.partial || isPromotion && earlier.Release.Prerelease && !m.Release.Prerelease)
}

// completes reports whether final is the x.y.0 that the pre-release leads to.
func completes(final, prerelease *catalog.Release) bool {
	return prerelease.Prerelease && final.Series == prerelease.Series && final.Stable() && !final.Parsed.IsPatch()
}
