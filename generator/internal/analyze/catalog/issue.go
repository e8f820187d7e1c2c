package catalog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
)

// Issue is an issue that notes cite in their own repository.
type Issue struct {
	// PR is its repository and its number.
	PR
	// RepositorySlug is empty for the site's own repository.
	RepositorySlug string
	// Entries are in the catalog's order.
	Entries []*Entry
}

// Path is the issue's page.
func (i *Issue) Path() urls.Path { return urls.Issue(i.RepositorySlug, i.Number) }

// Issues returns the numbers, ascending, of those that the note cites in the repository of its release.
func (e *Entry) Issues() (numbers []int) {
	for _, ref := range e.Refs {
		if !forge.Of(e.Release.Release).OwnsIssue(ref) {
			continue
		}
		if number, _ := strconv.Atoi(ref.ID); number > 0 {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// Issues returns all that the notes cite, ordered by repository, the site's own first, then by number.
func (c *Catalog) Issues() (all []*Issue) {
	known, repositories := map[PR]*Issue{}, map[string]bool{}
	for _, entry := range c.Entries {
		for _, number := range entry.Issues() {
			key := PR{entry.Release.Repository, number}
			if known[key] == nil {
				known[key] = &Issue{PR: key}
				all = append(all, known[key])
			}
			known[key].Entries = append(known[key].Entries, entry)
			repositories[key.Repository] = true
		}
	}
	slugs := c.repositorySlugs(repositories)
	for _, issue := range all {
		issue.RepositorySlug = slugs[issue.Repository]
	}
	slices.SortFunc(all, func(a, b *Issue) int {
		return cmp.Or(strings.Compare(a.RepositorySlug, b.RepositorySlug), a.Number-b.Number)
	})
	return all
}
