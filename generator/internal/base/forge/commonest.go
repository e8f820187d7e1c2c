package forge

import (
	"path"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// Commonest returns the URL that most releases have, or "" if none has one.
func Commonest(releases []*notes.Release) string {
	return CommonestOf(releases, func(release *notes.Release) string { return release.Repository })
}

// CommonestOf is Commonest for anything that has a URL. Of equals, the first to reach their count wins.
func CommonestOf[T any](items []T, addressOf func(T) string) string {
	commonest, counts := "", map[string]int{}
	for _, item := range items {
		if address := addressOf(item); address != "" {
			if counts[address]++; counts[address] > counts[commonest] {
				commonest = address
			}
		}
	}
	return commonest
}

// Differ reports whether two repositories are known to be different. It compares only their names, since a repository
// that has moved to another owner is the same.
func Differ(a, b string) bool {
	return a != "" && b != "" && !strings.EqualFold(path.Base(a), path.Base(b))
}
