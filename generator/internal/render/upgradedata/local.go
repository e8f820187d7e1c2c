package upgradedata

import (
	"maps"
	"slices"
)

// localize makes a series' file independent of the releases that it does not refer to. A new release moves the positions
// in the index, so the file lists the versions that it needs, and refers to those. The theme's upgrade/load.ts undoes this.
func (w *writer) localize(f *seriesFile) {
	used := map[int]bool{}
	f.eachRelease(func(position *int) { used[*position] = true })
	positions := slices.Sorted(maps.Keys(used))
	f.Versions = make([]string, len(positions))
	for i, position := range positions {
		f.Versions[i] = w.product.Releases[position].Version
	}
	f.eachRelease(func(position *int) { *position, _ = slices.BinarySearch(positions, *position) })
}

// eachRelease visits every field that refers to a release.
func (f *seriesFile) eachRelease(visit func(position *int)) {
	visitAll := func(lists ...[]int) {
		for _, list := range lists {
			for i := range list {
				visit(&list[i])
			}
		}
	}
	for _, ch := range f.Changes {
		visitAll(ch.Listed, ch.Mentioned, ch.SameFixes)
		for i := range ch.Reverts {
			visit(&ch.Reverts[i].Release)
		}
	}
	for _, release := range f.Releases {
		for _, n := range release.Notes {
			visitAll(n.Certain)
			for i := range n.Proofs {
				visit(&n.Proofs[i].Release)
			}
		}
	}
}
