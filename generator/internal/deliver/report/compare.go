package report

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/diag"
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
	// Uses are the operator's files and folders in Files, and Sources the paths of the notes.
	Uses, Sources []string
	Files         afero.Fs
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
	d := &Diff{Plan: plan.New(c.catalog.Upgrade(from.Release, to.Release), c.subjects())}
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
		used, err := uses.Reader{Files: q.Files, Subjects: c.subjects(), Sources: q.Sources}.Read(ctx, q.Uses)
		if err != nil {
			return nil, nil, err
		}
		d.NarrowTo(used)
	}
	return d, found, nil
}

type foundRelease struct {
	*catalog.Release
	typed   string
	assumed diag.List
}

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

