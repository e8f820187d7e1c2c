// Package catalog arranges a history for lookup: products, series, indexes, lineage, changes and upgrades.
// A Catalog never changes what it was made from, works out its costly parts on first use, and is safe to share.
package catalog

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// Catalog is a history with its indexes.
type Catalog struct {
	History  *notes.History
	Config   *config.Config
	Products []*Product
	// Releases and Entries are in the history's order: by product, highest version first.
	Releases []*Release
	Entries  []*Entry
	// Repository is the URL of the repository that most releases belong to, or empty.
	Repository string

	// evidence is nil unless git is consulted.
	evidence Evidence
	derived  derived
}

// Product is a project, or one package of a monorepo, with its own versions.
type Product struct {
	Name, Slug string
	// Releases and Series are highest first. The unreleased notes come first and are in no series.
	Releases []*Release
	Series   []*Series
	// Latest is the highest stable release, or nil.
	Latest *Release
}

// Series is the releases that share major.minor.
type Series struct {
	Name    string
	Product *Product
	// Releases are highest first.
	Releases []*Release
	// Latest is the highest stable release, or nil.
	Latest *Release
}

// Release is a release with its product, its series and its position in the catalog.
type Release struct {
	*notes.Release
	// Index is its position in Catalog.Releases, so a lower index is a higher version.
	Index  int
	Parsed version.Version
	Owner  *Product
	// Series is nil for the unreleased notes.
	Series  *Series
	Entries []*Entry
}

// Entry is a note in its release.
type Entry struct {
	*notes.Note
	// Index is its position in Catalog.Entries.
	Index   int
	Release *Release
	// SIGs, Kinds and Authors add to those of the Note what other notes of its PR state.
	// Every fix of a vulnerability has the kind security, but so has a feature under a heading "Security".
	SIGs, Kinds, Authors []string

	isSecurityFix bool
}

// FirstPR returns 0 for a note without one.
func (e *Entry) FirstPR() int {
	if len(e.PRs) == 0 {
		return 0
	}
	return e.PRs[0]
}

// namedPRs returns the note's own PRs and those that it was picked from.
func (e *Entry) namedPRs() []int { return slices.Concat(e.PRs, e.CherryPickOf) }

func (e *Entry) names(number int) bool {
	return slices.Contains(e.PRs, number) || slices.Contains(e.CherryPickOf, number)
}

// Stable reports whether the release is out, final and not withdrawn.
func (r *Release) Stable() bool { return r.Series != nil && !r.Prerelease && !r.Yanked && !r.Upcoming }

// Name is the version as a user types it: with its product, if that has a name.
func (r *Release) Name() string { return config.Qualified(r.Product, r.Version) }

// andBelow returns a release and the lower ones of its series.
func (r *Release) andBelow() []*Release {
	return r.Series.Releases[r.Index-r.Series.Releases[0].Index:]
}

// Path is the release's page.
func (r *Release) Path() urls.Path { return urls.Release(r.Owner.Slug, r.Version) }

// Path is the series' page.
func (s *Series) Path() urls.Path { return urls.Series(s.Product.Slug, s.Name) }

func (s *Series) lowest() *Release { return s.Releases[len(s.Releases)-1] }

// New arranges a history.
func New(history *notes.History, cfg *config.Config) *Catalog {
	c := &Catalog{History: history, Config: cfg, Repository: cmp.Or(cfg.Repository, forge.Commonest(history.Releases))}
	for _, source := range history.Releases {
		if len(c.Products) == 0 || c.Products[len(c.Products)-1].Name != source.Product {
			c.Products = append(c.Products, &Product{Name: source.Product})
		}
		c.addRelease(c.Products[len(c.Products)-1], source)
	}
	c.nameProducts()
	c.labelEntries()
	c.deriveLazily()
	return c
}

func (c *Catalog) addRelease(product *Product, source *notes.Release) {
	release := &Release{Release: source, Index: len(c.Releases), Owner: product}
	c.Releases = append(c.Releases, release)
	product.Releases = append(product.Releases, release)

	first := len(c.Entries)
	entries := make([]Entry, len(source.Notes))
	for i, note := range source.Notes {
		entries[i] = Entry{Note: note, Index: first + i, Release: release}
		c.Entries = append(c.Entries, &entries[i])
	}
	release.Entries = slices.Clone(c.Entries[first:])

	if parsed, ok := version.Parse(source.Version); ok {
		release.Parsed = parsed
		product.addToSeries(release)
	}
}

func (p *Product) addToSeries(release *Release) {
	name := release.Parsed.Series()
	if len(p.Series) == 0 || !sameVersion(p.Series[len(p.Series)-1].Name, name) {
		p.Series = append(p.Series, &Series{Name: name, Product: p})
	}
	series := p.Series[len(p.Series)-1]
	release.Series = series
	series.Releases = append(series.Releases, release)
	if release.Stable() && series.Latest == nil {
		series.Latest = release
	}
	if release.Stable() && p.Latest == nil {
		p.Latest = release
	}
}

func sameVersion(a, b string) bool {
	if a == b {
		return true
	}
	x, _ := version.Parse(a)
	y, _ := version.Parse(b)
	return version.Compare(x, y) == 0
}

func (c *Catalog) nameProducts() {
	var names []string
	for _, product := range c.Products {
		if product.Name != "" {
			names = append(names, product.Name)
		}
	}
	reserved := slices.Clone(urls.Reserved)
	for _, subject := range c.Config.Subjects {
		reserved = append(reserved, urls.Slug(subject.Name))
	}
	slugs := urls.Slugs(names, reserved...)
	for _, product := range c.Products {
		product.Slug = slugs[product.Name]
	}
}

// Main returns the product that stands for the whole project, or nil if there are no releases.
// Where the sources do not show one, it is the one with the most releases.
func (c *Catalog) Main() *Product {
	if len(c.Products) == 0 {
		return nil
	}
	if at := slices.IndexFunc(c.Products, func(p *Product) bool { return p.Name == c.History.Main }); at >= 0 {
		return c.Products[at]
	}
	return slices.MaxFunc(c.Products, func(a, b *Product) int { return len(a.Releases) - len(b.Releases) })
}
