package clones

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/repo"
)

var (
	cloneFailed = diag.Define("clone-failed", diag.Error)
	oldClones   = diag.Define("old-clones", diag.Info)
)

// sideBySide is how many repositories are downloaded at once.
const sideBySide = 6

// use is a clone with the products that need it.
type use struct {
	clone
	products []config.Product
	err      error
}

// usesOf returns each repository of a configuration once, in the order of their keys, which is that of their locks.
func usesOf(cfg *config.Config) (uses []*use) {
	for _, product := range append(slices.Clip(cfg.Products), config.Product{Sources: cfg.Sources}) {
		urls := slices.DeleteFunc(slices.Clone(product.Sources), func(source string) bool { return !config.IsCloneURL(source) })
		if product.Clone != "" {
			urls = []string{product.Clone}
		}
		for _, url := range urls {
			c, err := cloneOf(url)
			at := slices.IndexFunc(uses, func(u *use) bool { return u.place == c.place })
			if at < 0 {
				at, uses = len(uses), append(uses, &use{clone: c, err: err})
			}
			if product.Name != "" {
				uses[at].products = append(uses[at].products, product)
			}
		}
	}
	slices.SortFunc(uses, func(a, b *use) int { return strings.Compare(a.place, b.place) })
	return uses
}

// Fetch updates the clones of a configuration, or all in the cache if it has none. It returns the URLs that are now
// up to date, and a diag.List of the others.
func Fetch(ctx context.Context, cfg *config.Config, progress Progress) (updated []string, _ error) {
	uses := usesOf(cfg)
	if len(uses) == 0 {
		urls, err := cached(ctx)
		if err != nil {
			return nil, err
		}
		uses = usesOf(&config.Config{Sources: urls})
	}
	err := updateAll(ctx, cfg, uses, true, progress)
	for _, u := range uses {
		if u.err == nil {
			updated = append(updated, u.public)
		}
	}
	slices.Sort(updated)
	return updated, err
}

func updateAll(ctx context.Context, cfg *config.Config, uses []*use, refresh bool, progress Progress) error {
	parallel.Each(len(uses), sideBySide, func(i int) {
		if u := uses[i]; u.err == nil {
			u.err = u.update(ctx, refresh, progress)
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	var problems diag.List
	for _, u := range uses {
		if u.err != nil {
			problems = append(problems, u.failure(cfg, u.err))
		}
	}
	return problems.Sorted().Err()
}

func (u *use) failure(cfg *config.Config, err error) diag.Diagnostic {
	problem := cloneFailed.At("", 0, "cannot fetch %s: %s", u.public, u.scrub(err.Error())).
		WithFix("Check the cache folder, or name another in ANNALS_CACHE_DIR.")
	if gap, ok := errors.AsType[*repo.Gap](err); ok {
		problem.Fix = gap.Fix
		if strings.HasPrefix(gap.Cause, "git says") {
			problem.Fix = "Check the URL, and that `git ls-remote` reaches it without asking for a password."
		}
	}
	var names []string
	for _, product := range u.products {
		names = append(names, product.Name)
	}
	if len(names) > 0 {
		problem.File, problem.Line = cfg.File, u.products[0].Line
		problem.Message = strings.Join(names, " and ") + ": " + problem.Message
	}
	return problem
}

// describeAge returns a note if a clone is over a day old.
func describeAge(uses []*use, now time.Time) diag.List {
	const day = 24 * time.Hour
	var ages []string
	for _, u := range uses {
		switch days := int(now.Sub(u.fetched()) / day); {
		case days == 1:
			ages = append(ages, u.name()+" is 1 day old")
		case days > 1:
			ages = append(ages, fmt.Sprintf("%s is %d days old", u.name(), days))
		}
	}
	if len(ages) == 0 {
		return nil
	}
	slices.Sort(ages)
	return diag.List{oldClones.At("", 0, "the clone of %s; `annals fetch` brings newer releases", strings.Join(ages, ", that of "))}
}
