package catalog

import (
	"slices"
	"sort"

	"github.com/annals/annals/generator/notes"
)

// Upgrade is what changes on the way from one release to another of the same product.
// The script of the upgrade page (ts/upgrade/compare.ts) computes the same; a browser test holds the two together.
type Upgrade struct {
	From, To  *Release
	Downgrade bool
	// Gained is what To has and From does not, most pressing first. No group is empty.
	Gained []Group
	// Lost is what From has and To does not have yet; in a downgrade, all that To lacks.
	// Unknown is what From's branch has and To's series does not list at all.
	Lost, Unknown []Item
	// Confirmed is what From has from its branch, and git shows To to have as well.
	Confirmed []Item
	// Bypassed are the security fixes that neither end lists, but later patches of the series on the way do.
	Bypassed []Item
	// Advisories are those that the upgrade fixes, and OpenAdvisories all that affect To, the lost ones too.
	Advisories, OpenAdvisories, LostAdvisories, UnknownAdvisories []AdvisoryItem
	// Dependencies are the net changes, by name.
	Dependencies []notes.Dependency
	// Passed are the series between the two, in the order of the way.
	Passed []*Series
	// SafeTarget is the lowest release of To's series that loses nothing. It is nil if To loses nothing, or in a downgrade.
	SafeTarget *Release
	// Backported counts the changes that From's branch has too, and that are therefore not gained.
	// BackportedInferred counts those of them that are matched by text alone.
	Backported, BackportedInferred int
	// BackportedConfirmed counts those of them that git shows From to have.
	BackportedConfirmed int
}

// Group is the gained changes of one rank. Key is one of GroupKeys.
type Group struct {
	Key   string
	Items []Item
}

// Item is a change in an upgrade. Lists of items are highest release first, then in source order.
type Item struct {
	Change *Change
	// Entry is the note that the item rests on, and More are the change's other notes in the same release.
	Entry *Entry
	More  []*Entry
	// BackIn is, for a lost change, the release of the target's series that has it.
	BackIn *Release
	// Commit is the one by which git shows the target, or else BackIn, to have the change.
	Commit string
	// Revert has an entry if a later note undoes the change, and Undone is set if the target contains that note.
	Revert Revert
	Undone bool
	// PrereleaseOnly is Catalog.Unconfirmed of Entry. The other two are those of the change.
	PrereleaseOnly, Inferred, ActionRequired bool
}

// Upgrade compares two releases. Its cost is that of the notes between them.
func (c *Catalog) Upgrade(from, to *Release) *Upgrade {
	of := c.derived.lineages().of
	ahead, behind := c.without(of[to.Index], of[from.Index]), c.without(of[from.Index], of[to.Index])
	u := &Upgrade{From: from, To: to, Downgrade: to.Index > from.Index, Passed: c.seriesBetween(from, to)}
	c.findGained(u, ahead)
	c.findLost(u, behind)
	c.findBypassed(u)
	c.judgeAdvisories(u)
	u.Dependencies = u.netDependencies(behind, ahead)
	return u
}

func (c *Catalog) findGained(u *Upgrade, ahead []*Release) {
	groups := map[string][]Item{}
	for _, item := range c.itemsOf(ahead, u.To) {
		had := func(which func(*Entry) bool) bool {
			return slices.ContainsFunc(item.Change.Entries, func(e *Entry) bool { return c.Contains(u.From, e.Release) && which(e) })
		}
		// Both ends have an old change from one release, and a later one only lists it again.
		isOld := had(func(e *Entry) bool { return c.Contains(u.To, e.Release) })
		switch {
		case !isOld && c.provenIn(u.From, item.Entry) != "":
			u.Backported++
			u.BackportedConfirmed++
		case !c.listedIn(u.From, item.Change.Entries):
			key := item.Change.Group()
			groups[key] = append(groups[key], item)
		case !isOld:
			u.Backported++
			if !had(func(e *Entry) bool { return !c.TiedByText(e, item.Entry) }) {
				u.BackportedInferred++
			}
		}
	}
	for _, key := range GroupKeys {
		if len(groups[key]) > 0 {
			u.Gained = append(u.Gained, Group{key, groups[key]})
		}
	}
}

func (c *Catalog) findLost(u *Upgrade, behind []*Release) {
	for _, item := range c.itemsOf(behind, u.From) {
		has := func(r *Release) bool {
			return c.listedIn(r, item.Change.Entries) || c.listedIn(r, item.Change.Mentions) || c.provenIn(r, item.Entry) != ""
		}
		if item.Commit = c.provenIn(u.To, item.Entry); item.Commit != "" {
			item.Revert, item.Undone = c.revertSeenFrom(item.Change, u.To)
			u.Confirmed = append(u.Confirmed, item)
		}
		if has(u.To) || item.Undone && !item.Revert.Partial {
			continue
		}
		item.Revert, item.Undone = c.revertSeenFrom(item.Change, u.To)
		if item.BackIn = c.backIn(u, has); item.BackIn != nil || u.Downgrade {
			item.Commit = c.provenIn(item.BackIn, item.Entry)
			u.Lost = append(u.Lost, item)
		} else {
			u.Unknown = append(u.Unknown, item)
		}
	}
}

// backIn returns the release of the target's series that brings something back, and raises the safe target to it.
func (c *Catalog) backIn(u *Upgrade, has func(*Release) bool) *Release {
	back := c.firstAbove(u.To, has)
	if back != nil && !u.Downgrade && (u.SafeTarget == nil || back.Index < u.SafeTarget.Index) {
		u.SafeTarget = back
	}
	return back
}

// firstAbove returns the first release above r, in its series, that has something; a stable one if there is one.
func (c *Catalog) firstAbove(r *Release, has func(*Release) bool) *Release {
	if r.Series == nil {
		return nil
	}
	releases := r.Series.Releases
	count := sort.Search(len(releases), func(i int) bool { return !has(releases[i]) })
	if count == 0 {
		return nil
	}
	return c.stableFrom(releases[count-1])
}

func (c *Catalog) listedIn(r *Release, entries []*Entry) bool {
	return slices.ContainsFunc(entries, func(e *Entry) bool { return c.Contains(r, e.Release) })
}

// itemsOf returns each change of the releases once: with its first note in the lowest final release that lists it,
// or else in the highest pre-release. Reverts are seen from the given end of the upgrade.
func (c *Catalog) itemsOf(releases []*Release, end *Release) []Item {
	shown := map[*Change]*Entry{}
	for _, release := range releases {
		for _, entry := range release.Entries {
			change := c.ChangeOf(entry)
			if other := shown[change]; other == nil || other.Release != release && !release.Prerelease {
				shown[change] = entry
			}
		}
	}
	items := make([]Item, 0, len(shown))
	for _, release := range releases {
		for _, entry := range release.Entries {
			if change := c.ChangeOf(entry); shown[change] == entry {
				item := Item{
					Change: change, Entry: entry, More: change.With(entry),
					PrereleaseOnly: c.Unconfirmed(entry), Inferred: change.Inferred, ActionRequired: change.ActionRequired,
				}
				item.Revert, item.Undone = c.revertSeenFrom(change, end)
				items = append(items, item)
			}
		}
	}
	return items
}

func (c *Catalog) seriesBetween(from, to *Release) []*Series {
	var passed []*Series
	for i := min(from.Index, to.Index); i < max(from.Index, to.Index); i++ {
		if series := c.Releases[i].Series; series != nil {
			if series != from.Series && series != to.Series {
				passed = append(passed, series)
			}
			i = series.lowest().Index
		}
	}
	if to.Index < from.Index {
		slices.Reverse(passed)
	}
	return passed
}
