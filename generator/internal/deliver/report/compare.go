package report

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/gone"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/version"
)

var differentProducts = diag.Define("different-products", diag.Error)

// Comparer answers the questions about one catalog. It is safe to share.
type Comparer struct {
	catalog  *catalog.Catalog
	subjects func() *subject.Index
	index    func() *catalog.Index
}

// NewComparer does no work until it is asked.
func NewComparer(c *catalog.Catalog) *Comparer {
	return &Comparer{
		catalog:  c,
		subjects: sync.OnceValue(func() *subject.Index { return subject.Collect(c) }),
		index:    sync.OnceValue(func() *catalog.Index { return catalog.NewIndex(c) }),
	}
}

// Question asks for the plan between two versions. A product that only one of them gives holds for both.
type Question struct {
	From, To string
	Filter   plan.Filter
	// Uses are the user's own files. Without any, the plan is not narrowed.
	Uses []uses.File
	// FailOn holds the conditions that the plan will be checked for.
	FailOn []string
	// Code is keyed by product, and Today is a day such as 2024-03-01.
	Code  map[string]repo.Code
	Today string
}

// Diff returns a plan, and what it has to say about the question.
func (c *Comparer) Diff(ctx context.Context, q Question) (*Diff, diag.List, error) {
	from, to, err := c.findBoth(q.From, q.To)
	if err != nil {
		return nil, nil, err
	}
	if from.Owner != to.Owner {
		return nil, nil, differentProducts.At("", 0, "%s and %s are releases of different products", from.Name(), to.Name()).
			WithFix("Name two releases of one product.")
	}
	go c.subjects() // beside the joining of changes
	upgrade, code := c.catalog.Upgrade(from.Release, to.Release), q.Code[to.Product]
	d := &Diff{Plan: plan.NewChecker(c.catalog, c.subjects(), to.Owner).Plan(upgrade), failOn: q.FailOn}
	d.PastEndOfLife = to.PastEndOfLife(q.Today)
	d.AddUnnoted(code.Tags)
	if to.isBetweenReleases() {
		d.Gaps = append(d.Gaps, plan.Gap{Version: strings.TrimPrefix(to.typed, "v"), Reason: plan.NoNotes})
	}
	for _, end := range []foundRelease{from, to} {
		if len(end.assumed) > 0 {
			d.Assumed = append(d.Assumed, Assumption{end.typed, end.Version})
		}
	}
	found := slices.Concat(from.assumed, to.assumed)
	if q.Filter != (plan.Filter{}) {
		if err := d.ApplyFilter(q.Filter, c.index()); err != nil {
			return nil, nil, err
		}
	}
	if len(q.Uses) > 0 {
		d.NarrowTo(q.Uses, func(asked map[string]bool) *gone.Comparison { return d.compareSource(ctx, code, asked) })
	}
	return d, found, ctx.Err()
}

type foundRelease struct {
	*catalog.Release
	typed   string
	assumed diag.List
}

// isBetweenReleases reports whether the notes lack the typed version, so that the release below it stands in.
func (f foundRelease) isBetweenReleases() bool { return len(f.assumed.Only(diag.Warning)) > 0 }

func (c *Comparer) findBoth(fromName, toName string) (from, to foundRelease, err error) {
	find := func(product *catalog.Product, name string) (foundRelease, error) {
		release, assumed, err := c.catalog.FindDeployed(product, name)
		return foundRelease{release, strings.TrimSpace(name), assumed}, err
	}
	if from, err = find(nil, fromName); err == nil {
		to, err = find(from.Owner, toName)
		return from, to, err
	}
	if to, toErr := find(nil, toName); toErr == nil {
		from, err = find(to.Owner, fromName)
		return from, to, err
	}
	return from, to, err
}

// compareSource returns nil unless the checkout has the tags of both releases.
func (d *Diff) compareSource(ctx context.Context, code repo.Code, asked map[string]bool) *gone.Comparison {
	from, to := commitOf(d.Whole.From, code.Tags), commitOf(d.Whole.To, code.Tags)
	if d.Whole.To.Series == nil {
		to = "HEAD"
	}
	if code.Checkout == nil || from == "" || to == "" {
		return nil
	}
	comparison, err := gone.Between(ctx, code, from, to, asked)
	if d.Basis.SourceError = err; err != nil {
		return nil
	}
	d.Basis.ComparedSource = comparison != nil
	return comparison
}

func commitOf(release *catalog.Release, tags []repo.Tag) string {
	for _, name := range append([]string{release.Version}, release.Aliases...) {
		parsed, _ := version.Parse(name)
		if at := slices.IndexFunc(tags, func(tag repo.Tag) bool { return tag.Version.Key() == parsed.Key() }); at >= 0 {
			return tags[at].Commit
		}
	}
	return ""
}
