package catalog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/textmatch"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// Revert is a note that undoes a change.
type Revert struct {
	*Entry
	// Partial is set if the note says that it undoes only a part.
	Partial bool
}

const (
	// prReference is #12, or the URL of a pull request, alone or as a link's target.
	prReference = `(?:\[[^\]]*\]\()?(?:#|GH-|https?://\S+/(?:pull|merge_requests)/)\d+[\])]*`
	// revertVerb matches the verb and the small words before its object. Its group is set for a partial revert.
	revertVerb = `(?i)\b(partial(?:ly)? |partly )?revert(?:s|ed|ing)?:? ` +
		`(?:(?:the|of|pr|prs|pull request|changes?|made|in|from|fix|to|commit) )*`
)

var (
	// "Revert PR #12", "This reverts #12 and #13", but not "Revert the default, as #12 asks".
	revertsPRs    = regexp.MustCompile(revertVerb + `(` + prReference + `(?:(?:,| and|, and) ` + prReference + `)*)`)
	revertsCommit = regexp.MustCompile(revertVerb + "[`\\[]?([0-9a-f]{7,40})\\b")
	// `Revert "Add the cache"`, as git words it.
	revertsTitle = regexp.MustCompile(revertVerb + `["“](.+)["”]`)
	// prNumber's groups are the repository of a URL, and the number.
	prNumber = regexp.MustCompile(`(?:(https?://\S+?)(?:/-)?/(?:pull|merge_requests)/|#|GH-)(\d+)`)
	// denial matches the words before a verb that is not a revert: "do not revert", "to revert".
	denial = regexp.MustCompile(`(?i)\b(not|never|will|may|to)\s+$`)
)

// Reverts returns the later notes that undo a change, lowest release first.
func (c *Catalog) Reverts(ch *Change) []Revert { return c.derived.reverts()[ch] }

// revertSeenFrom picks the revert that matters most to a release: one that it contains, else one of its series, else the highest.
func (c *Catalog) revertSeenFrom(ch *Change, r *Release) (_ Revert, contained bool) {
	reverts := c.Reverts(ch)
	if i := slices.IndexFunc(reverts, func(revert Revert) bool { return c.Contains(r, revert.Release) }); i >= 0 {
		return reverts[i], true
	}
	if i := slices.IndexFunc(reverts, func(revert Revert) bool { return revert.Release.Series == r.Series }); i >= 0 {
		return reverts[i], false
	}
	if len(reverts) == 0 {
		return Revert{}, false
	}
	return reverts[len(reverts)-1], false
}

func (c *Catalog) indexReverts() map[*Change][]Revert {
	index := map[*Change][]Revert{}
	for _, entry := range slices.Backward(c.Entries) {
		changes, partial := c.restoredBy(entry)
		if len(changes) == 0 && scan.ContainsFold(entry.Text, "revert") {
			changes, partial = c.undoneBy(entry)
		}
		for _, change := range changes {
			isEarlier := slices.ContainsFunc(change.Entries, func(e *Entry) bool { return c.Contains(entry.Release, e.Release) })
			isNew := !slices.ContainsFunc(index[change], func(known Revert) bool { return known.Entry == entry })
			if change != c.ChangeOf(entry) && isEarlier && isNew {
				index[change] = append(index[change], Revert{entry, partial})
			}
		}
	}
	return index
}

// undoneBy returns the changes that a note says it reverts, by their PR, their commit or their words.
func (c *Catalog) undoneBy(entry *Entry) (changes []*Change, partial bool) {
	object := func(pattern *regexp.Regexp) string {
		at := pattern.FindStringSubmatchIndex(entry.Text)
		if at == nil || denial.MatchString(entry.Text[:at[0]]) {
			return ""
		}
		partial = partial || at[2] >= 0
		return entry.Text[at[4]:at[5]]
	}
	for _, match := range prNumber.FindAllStringSubmatch(object(revertsPRs), -1) {
		number, _ := strconv.Atoi(match[2])
		if match[1] == "" || strings.EqualFold(match[1], entry.Release.Repository) {
			changes = append(changes, c.ChangesOfPR(PR{entry.Release.Repository, number})...)
		}
	}
	if hash := object(revertsCommit); hash != "" {
		changes = append(changes, c.lastChangeBefore(entry, func(e *Entry) bool { return e.hasCommit(hash) })...)
	}
	if title := textmatch.Read(object(revertsTitle)); !title.SaysNothing() {
		texts := c.derived.texts()
		changes = append(changes, c.lastChangeBefore(entry, func(e *Entry) bool { return texts[e.Index].Key == title.Key })...)
	}
	return changes, partial
}

// lastChangeBefore returns the change of the highest matching note among the releases that the entry's release contains,
// if any.
func (c *Catalog) lastChangeBefore(entry *Entry, fits func(*Entry) bool) []*Change {
	for _, other := range c.Entries[entry.Release.Entries[0].Index:] {
		if fits(other) && other != entry && c.Contains(entry.Release, other.Release) {
			return []*Change{c.ChangeOf(other)}
		}
	}
	return nil
}

func (e *Entry) hasCommit(hash string) bool {
	return slices.ContainsFunc(e.Refs, func(ref notes.Ref) bool {
		return ref.Type == notes.RefCommit && (strings.HasPrefix(ref.ID, hash) || strings.HasPrefix(hash, ref.ID))
	})
}
