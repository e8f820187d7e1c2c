package subject

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// recordedMilestones turns records into milestones, joining those that differ only in their kind.
func recordedMilestones(c *catalog.Catalog, records []*notes.Record) []Milestone {
	var milestones []Milestone
	for _, record := range records {
		at := slices.IndexFunc(milestones, func(m Milestone) bool {
			same := *m.Record
			same.Kind, same.Source = record.Kind, record.Source
			return same == *record
		})
		if at < 0 {
			parsed, _ := version.Parse(record.Version)
			m := Milestone{Stage: record.Stage, Version: record.Version, Record: record, parsed: parsed}
			m.Release = releaseReaching(c, record.Product, parsed)
			if m.Release != nil && version.Compare(m.Release.Parsed, parsed) == 0 {
				m.Version = m.Release.Version
			}
			at, milestones = len(milestones), append(milestones, m)
		}
		if record.Kind != "" && !slices.Contains(milestones[at].Scopes, record.Kind) {
			milestones[at].Scopes = append(milestones[at].Scopes, record.Kind)
		}
	}
	return milestones
}

// releaseReaching returns the release of a version, else the next final release, else the first candidate of its series.
// It returns nil for a version outside the history.
func releaseReaching(c *catalog.Catalog, product string, v version.Version) *catalog.Release {
	var next, candidate *catalog.Release
	for _, release := range c.Releases {
		if release.Product != product || release.Series == nil {
			continue
		}
		switch order := version.Compare(release.Parsed, v); {
		case order == 0:
			return release
		case order > 0 && !release.Prerelease:
			next = release
		case release.Prerelease && (order > 0 || release.Parsed.Series() == v.Series()):
			candidate = release
		case order < 0:
			return cmp.Or(next, candidate)
		}
	}
	return nil
}

// isOverruledBy reports whether a record gives the same stage, or puts the stages in an order that contradicts m.
func (m Milestone) isOverruledBy(record Milestone) bool {
	order := version.Compare(m.parsed, record.parsed)
	isRecorded := func(kind string) bool {
		return slices.Contains(record.Scopes, kind) || slices.Contains(record.Scopes, singular(kind))
	}
	switch {
	case m.Stage == record.Stage:
		return len(m.Scopes) == 0 || len(record.Scopes) == 0 || slices.ContainsFunc(m.Scopes, isRecorded)
	case len(record.Scopes) > 0 || m.sameSeries(record):
		return m.Stage == Removed && len(record.Scopes) == 0
	}
	return order < 0 && m.rank() > record.rank() || order > 0 && m.rank() < record.rank()
}
