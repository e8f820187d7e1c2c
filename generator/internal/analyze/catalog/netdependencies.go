package catalog

import (
	"cmp"
	"maps"
	"slices"

	"github.com/annals/annals/generator/notes"
)

// withOwnPrereleases adds the pre-releases up to one end of an upgrade, if that end is one. Their dependencies are needed,
// since the final release lists only the net change from the series before.
func withOwnPrereleases(releases []*Release, end *Release) []*Release {
	if !end.Prerelease || end.Series == nil {
		return releases
	}
	all := slices.Concat(releases, end.andBelow())
	slices.SortFunc(all, func(a, b *Release) int { return a.Index - b.Index })
	return slices.Compact(all)
}

// netDependencies compares the two ends of an upgrade, each given by the releases that only it has, highest first.
func (u *Upgrade) netDependencies(behind, ahead []*Release) []notes.Dependency {
	left, reached := dependencyMoves(withOwnPrereleases(behind, u.From)), dependencyMoves(withOwnPrereleases(ahead, u.To))
	// A dependency that the new series does not list kept its old version, provided that the series lists dependencies at all.
	listsAll := func(r *Release) bool { return !r.Parsed.IsPatch() && len(r.Dependencies) > 0 }
	absenceMeansUnchanged := u.Downgrade || slices.ContainsFunc(ahead, listsAll)
	net := maps.Clone(reached)
	for name, move := range left {
		if other, ok := reached[name]; ok {
			net[name] = notes.Dependency{Name: name, From: move.To, To: other.To}
		} else if absenceMeansUnchanged {
			net[name] = notes.Dependency{Name: name, From: move.To, To: move.From}
		}
	}
	maps.DeleteFunc(net, func(_ string, move notes.Dependency) bool { return move.From == move.To })
	return slices.SortedFunc(maps.Values(net), func(a, b notes.Dependency) int { return cmp.Compare(a.Name, b.Name) })
}

// dependencyMoves gives each dependency's version before the lowest release and after the highest.
func dependencyMoves(releases []*Release) map[string]notes.Dependency {
	moves := map[string]notes.Dependency{}
	for _, release := range slices.Backward(releases) {
		for _, move := range release.DependencyMoves() {
			if earlier, ok := moves[move.Name]; ok {
				move.From = earlier.From
			}
			moves[move.Name] = move
		}
	}
	return moves
}

// DependencyMoves returns the release's dependency changes with each name once: one that is both removed and added
// has changed.
func (r *Release) DependencyMoves() []notes.Dependency {
	var moves []notes.Dependency
	places := map[string]int{}
	for _, d := range r.Dependencies {
		if place, ok := places[d.Name]; ok {
			moves[place].From, moves[place].To = cmp.Or(moves[place].From, d.From), cmp.Or(d.To, moves[place].To)
		} else {
			places[d.Name] = len(moves)
			moves = append(moves, notes.Dependency{Name: d.Name, From: d.From, To: d.To})
		}
	}
	return moves
}
