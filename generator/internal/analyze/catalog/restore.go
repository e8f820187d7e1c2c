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
	for _, name := range restored {
		changes = append(changes, c.lastChangeBefore(entry, func(e *Entry) bool {
			if !strings.Contains(e.Text, name.Word) || c.ChangeOf(e) == c.ChangeOf(entry) || c.ChangeOf(e).Effect() != effect.Removed {
				return false
			}
			taken := effect.NamesOf(e.Note).Taken()
			takesIt := slices.Contains(taken, name) && c.Contains(entry.Release, e.Release)
			partial = partial || takesIt && slices.ContainsFunc(taken, func(s symbol.Symbol) bool { return !slices.Contains(restored, s) })
			return takesIt
		})...)
	}
	return changes, partial
}
