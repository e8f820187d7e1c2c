package catalog

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/symbol"
)

// restoredBy returns the removals whose names a note brings back. partial is set if one of them takes other names too.
func (c *Catalog) restoredBy(entry *Entry) (changes []*Change, partial bool) {
	if !effect.MayRestore(entry.Text) {
		return nil, false
	}
	restored := effect.NamesOf(entry.Note).Restored
	if len(restored) == 0 {
		return nil, false
	}
	isRestored := func(name symbol.Symbol) bool { return slices.Contains(restored, name) }
	for _, earlier := range c.recentEntries(entry) {
		isNamed := func(name symbol.Symbol) bool { return strings.Contains(earlier.Text, name.Word) }
		if !slices.ContainsFunc(restored, isNamed) || !c.Contains(entry.Release, earlier.Release) {
			continue
		}
		if change := c.ChangeOf(earlier); change != c.ChangeOf(entry) && change.Effect() == effect.Removed {
			if taken := effect.NamesOf(earlier.Note).Taken(); slices.ContainsFunc(taken, isRestored) {
				changes, partial = append(changes, change), partial || len(slices.DeleteFunc(taken, isRestored)) > 0
			}
		}
	}
	return changes, partial
}

// recentEntries returns the notes of a note's release, and those below it in its series and the two series before.
// A removal is taken back soon or never, and a search of the whole history for each "restore" would be slow.
func (c *Catalog) recentEntries(entry *Entry) []*Entry {
	series := entry.Release.Owner.Series
	recent := c.Entries[entry.Release.Entries[0].Index:]
	if tooOld := slices.Index(series, entry.Release.Series) + 3; tooOld < len(series) {
		end, _ := slices.BinarySearchFunc(recent, series[tooOld].Releases[0].Index, func(e *Entry, index int) int { return e.Release.Index - index })
		recent = recent[:end]
	}
	return recent
}
