package catalog

import (
	"slices"
	"strconv"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
)

// Issue is an issue that notes cite in their own repository. It has the fields of a PullRequest.
type Issue PullRequest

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
	numbered, _ := c.groupByNumber((*Entry).Issues, 0)
	for _, issue := range numbered {
		all = append(all, (*Issue)(issue))
	}
	return all
}
