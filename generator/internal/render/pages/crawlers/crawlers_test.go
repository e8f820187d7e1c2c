package crawlers

import (
	"fmt"
	"slices"
	"testing"
)

func TestSplitLosesNothingAndANewURLChangesOnePart(t *testing.T) {
	const home = "https://example.com/"
	var hrefs []string
	for i := range 60_000 {
		hrefs = append(hrefs, fmt.Sprintf("%sauthor/%d/", home, i), fmt.Sprintf("%spr/%d/", home, i))
	}
	slices.Sort(hrefs)
	before := split(hrefs, home)
	if !slices.Equal(slices.Concat(before...), hrefs) || slices.ContainsFunc(before, func(part []string) bool { return len(part) > maxPart }) {
		t.Fatal("the parts are not the URLs, or one is too long")
	}
	after := split(slices.Sorted(slices.Values(append(hrefs, home+"pr/123456/"))), home)
	changed := slices.DeleteFunc(after, func(part []string) bool {
		return slices.ContainsFunc(before, func(old []string) bool { return slices.Equal(old, part) })
	})
	if len(changed) != 1 || len(changed[0]) > 2000 {
		t.Errorf("%d parts changed", len(changed))
	}
}
