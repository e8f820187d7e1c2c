package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// AdvisoryItem is an advisory in a release that fixes it.
type AdvisoryItem struct {
	*notes.Advisory
	Release *Release
	// BackIn is, for a lost fix, the release of the target's series that has it.
	BackIn *Release
}

type advisoryKey struct {
	product *Product
	id      string
}

func (a AdvisoryItem) key() advisoryKey {
	return advisoryKey{a.Release.Owner, strings.ToUpper(cmp.Or(a.ID, a.Title))}
}

func (c *Catalog) indexAdvisories() map[advisoryKey][]AdvisoryItem {
	index := map[advisoryKey][]AdvisoryItem{}
	for _, release := range slices.Backward(c.Releases) {
		for _, item := range release.AdvisoryItems() {
			index[item.key()] = append(index[item.key()], item)
		}
	}
	return index
}

// AdvisoryItems returns the release's advisories.
func (r *Release) AdvisoryItems() []AdvisoryItem {
	items := make([]AdvisoryItem, len(r.Advisories))
	for i := range r.Advisories {
		items[i] = AdvisoryItem{Advisory: &r.Advisories[i], Release: r}
	}
	return items
}

// SameAdvisories returns the product's advisories of the same vulnerability, a among them, lowest release first.
func (c *Catalog) SameAdvisories(a AdvisoryItem) []AdvisoryItem {
	return c.derived.advisories()[a.key()]
}

// advisoriesOnlyIn returns, once each, the advisories of the releases that other does not have.
func (c *Catalog) advisoriesOnlyIn(releases []*Release, other *Release) []AdvisoryItem {
	var items []AdvisoryItem
	seen := map[advisoryKey]bool{}
	for _, release := range releases {
		for _, item := range release.AdvisoryItems() {
			if !seen[item.key()] && !c.hasAdvisory(other, item) {
				items = append(items, item)
			}
			seen[item.key()] = true
		}
	}
	return items
}

func (c *Catalog) hasAdvisory(r *Release, a AdvisoryItem) bool {
	return slices.ContainsFunc(c.SameAdvisories(a), func(same AdvisoryItem) bool { return c.Contains(r, same.Release) })
}

func namesCVE(text string) bool {
	_, number, found := strings.Cut(text, "CVE-")
	return found && number != "" && '0' <= number[0] && number[0] <= '9'
}
