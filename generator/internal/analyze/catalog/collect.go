package catalog

import (
	"slices"
	"sync"
)

// collectChanges turns the joined sets into changes.
func (j *joiner) collectChanges(certain []int32) *changeSet {
	set := &changeSet{ofEntry: make([]*Change, len(j.Entries)), certain: certain}
	set.ofPR = sync.OnceValue(set.indexPRs)
	ofRoot := make([]*Change, len(j.parent))
	room := make([]*Entry, len(j.Entries))
	for i := range j.Entries {
		root := j.root(int32(i))
		if ofRoot[root] == nil {
			size := len(j.members[root])
			ofRoot[root], room = &Change{Index: len(set.all), Entries: room[:0:size]}, room[size:]
			set.all = append(set.all, ofRoot[root])
		}
		set.ofEntry[i] = ofRoot[root]
	}
	for _, release := range slices.Backward(j.Releases) {
		for _, entry := range release.Entries {
			change := set.ofEntry[entry.Index]
			change.Entries = append(change.Entries, entry)
			if len(entry.PRs) > 1 || len(entry.CherryPickOf) > 0 {
				j.addMentions(entry, ofRoot)
			}
		}
	}
	for _, change := range set.all {
		change.summarize(certain)
	}
	return set
}

// addMentions adds a note to the other changes whose PRs it names.
func (j *joiner) addMentions(entry *Entry, ofRoot []*Change) {
	own := j.rootOf(entry)
	for _, number := range entry.namedPRs() {
		if node, ok := j.ofPR[j.keyOf(entry, number)]; ok && j.root(node) != own && !j.keptApart(node, own) {
			if other := ofRoot[j.root(node)]; other != nil {
				other.Mentions = append(other.Mentions, entry)
			}
		}
	}
}

func (set *changeSet) indexPRs() map[PR][]*Change {
	ofPR := make(map[PR][]*Change, len(set.all))
	for _, change := range set.all {
		for _, entry := range change.Entries {
			for _, number := range entry.namedPRs() {
				pr := PR{entry.Release.Repository, number}
				if known := ofPR[pr]; len(known) == 0 || known[len(known)-1] != change {
					ofPR[pr] = append(known, change)
				}
			}
		}
	}
	return ofPR
}

func (ch *Change) summarize(certain []int32) {
	final := func(e *Entry) bool { return !e.Release.Prerelease }
	ch.Mentions = slices.Compact(ch.Mentions)
	for _, entry := range ch.Entries {
		ch.Inferred = ch.Inferred || certain[entry.Index] != certain[ch.Entries[0].Index]
		ch.ActionRequired = ch.ActionRequired || entry.ActionRequired
		ch.Security = ch.Security || entry.IsSecurityFix()
		// The highest final release has the original of a backport, and the wording that was edited last.
		if ch.Main == nil || entry.Release != ch.Main.Release && (final(entry) || !final(ch.Main)) {
			ch.Main = entry
		}
	}
}
