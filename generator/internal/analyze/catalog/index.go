package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
)

// Index finds notes by what they are labelled with.
type Index struct {
	SIGs, Kinds, Components, Areas, Authors, Tickets *Facet
	// PRs are ordered by repository, the site's own first, then by number.
	PRs []*PullRequest

	pullRequests          map[PR]*PullRequest
	componentsByFirstWord func() map[string][]spelledTerm
}

// Facet is one way to label notes.
type Facet struct {
	Slug string
	// Terms are ordered by name.
	Terms []*Term

	byName map[string]*Term
}

// Term is one SIG, author or the like. Names that differ only in case are one term.
type Term struct {
	Facet      *Facet
	Name, Slug string
	// Entries are in the catalog's order.
	Entries []*Entry
}

// PullRequest is a PR that notes name as theirs.
type PullRequest struct {
	PR
	// RepositorySlug is empty for the site's own repository.
	RepositorySlug string
	Entries        []*Entry
}

// NewIndex indexes a catalog.
func NewIndex(c *Catalog) *Index {
	x := &Index{}
	jobs := []func(){
		func() {
			x.PRs, x.pullRequests = c.groupByNumber(func(e *Entry) []int { return e.PRs }, len(c.Entries)/2)
		},
		func() { x.Authors = newFacet(c, "author", func(e *Entry) []string { return e.Authors }) },
		func() { x.SIGs = newFacet(c, "sig", func(e *Entry) []string { return e.SIGs }) },
		func() { x.Kinds = newFacet(c, "kind", func(e *Entry) []string { return e.Kinds }) },
		func() { x.Components = newFacet(c, "component", func(e *Entry) []string { return Components(e.Note) }) },
		func() { x.Areas = newFacet(c, "area", func(e *Entry) []string { return e.Areas }) },
		func() { x.Tickets = newFacet(c, "ticket", func(e *Entry) []string { return e.Tickets }) },
	}
	parallel.Each(len(jobs), parallel.Cores(), func(i int) { jobs[i]() })
	x.componentsByFirstWord = sync.OnceValue(x.indexComponentWords)
	return x
}

// Components gives a note's component as a list, like its other labels.
func Components(note *notes.Note) []string {
	if note.Component == "" {
		return nil
	}
	return []string{note.Component}
}

// Facets returns the facets that have terms.
func (x *Index) Facets() []*Facet {
	all := []*Facet{x.SIGs, x.Kinds, x.Components, x.Areas, x.Authors, x.Tickets}
	return slices.DeleteFunc(all, func(f *Facet) bool { return len(f.Terms) == 0 })
}

// PullRequest returns nil for a PR that no note has.
func (x *Index) PullRequest(repository string, number int) *PullRequest {
	return x.pullRequests[PR{Repository: repository, Number: number}]
}

// Term returns nil for a name that no note has.
func (f *Facet) Term(name string) *Term {
	if term := f.byName[name]; term != nil {
		return term
	}
	return f.byName[strings.ToLower(name)]
}

// Path is the term's page.
func (t *Term) Path() urls.Path { return urls.Term(t.Facet.Slug, t.Slug) }

// Path is the pull request's page.
func (p *PullRequest) Path() urls.Path { return urls.PR(p.RepositorySlug, p.Number) }

func newFacet(c *Catalog, slug string, names func(*Entry) []string) *Facet {
	facet := &Facet{Slug: slug, byName: map[string]*Term{}}
	var keys []string
	for _, entry := range c.Entries {
		for _, name := range names(entry) {
			term := facet.Term(name)
			if term == nil {
				term = &Term{Facet: facet, Name: name}
				keys = append(keys, strings.ToLower(name))
				facet.byName[strings.ToLower(name)], facet.byName[name] = term, term
			}
			term.Entries = appendOnce(term.Entries, entry)
		}
	}
	slices.Sort(keys)
	slugs := urls.Slugs(keys, urls.ContinuedFolder)
	for _, key := range keys {
		facet.byName[key].Slug = slugs[key]
		facet.Terms = append(facet.Terms, facet.byName[key])
	}
	return facet
}

func appendOnce(entries []*Entry, entry *Entry) []*Entry {
	if len(entries) > 0 && entries[len(entries)-1] == entry {
		return entries
	}
	return append(entries, entry)
}

// groupByNumber gathers the notes of each PR or issue. expected is a guess at how many of those there are.
func (c *Catalog) groupByNumber(numbersOf func(*Entry) []int, expected int) (sorted []*PullRequest, byNumber map[PR]*PullRequest) {
	byNumber = make(map[PR]*PullRequest, expected)
	repositories := map[string]bool{}
	for _, entry := range c.Entries {
		for _, number := range numbersOf(entry) {
			key := PR{Repository: entry.Release.Repository, Number: number}
			pr := byNumber[key]
			if pr == nil {
				pr = &PullRequest{PR: key}
				byNumber[key] = pr
				sorted = append(sorted, pr)
				repositories[key.Repository] = true
			}
			pr.Entries = appendOnce(pr.Entries, entry)
		}
	}
	slugs := c.repositorySlugs(repositories)
	for _, pr := range sorted {
		pr.RepositorySlug = slugs[pr.Repository]
	}
	slices.SortFunc(sorted, func(a, b *PullRequest) int {
		return cmp.Or(strings.Compare(a.RepositorySlug, b.RepositorySlug), cmp.Compare(a.Number, b.Number))
	})
	return sorted, byNumber
}

// repositorySlugs gives each repository the slug of its name, or of its whole URL where two hosts share a name.
// The site's own gets none.
func (c *Catalog) repositorySlugs(repositories map[string]bool) map[string]string {
	names, users := map[string]string{}, map[string]int{}
	for repository := range repositories {
		if repository != c.Repository {
			names[repository] = cmp.Or(forge.Name(repository), "other")
			users[names[repository]]++
		}
	}
	for repository, name := range names {
		if users[name] > 1 {
			names[repository] = repository
		}
	}
	slugOfName, slugs := urls.Slugs(slices.Collect(maps.Values(names))), map[string]string{}
	for repository, name := range names {
		slugs[repository] = slugOfName[name]
	}
	return slugs
}
