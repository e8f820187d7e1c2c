package tagged

import (
	"context"
	"slices"
	"time"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// A release is tagged about when its heading is committed. A tag outside these bounds has the same number by chance.
const (
	maxTagBeforeHeading = 3 * 24 * time.Hour
	maxTagAfterHeading  = 14 * 24 * time.Hour
)

const minConfirmed = 3

// FormerTags returns tags for the undated releases of a product that was once tagged another way: under a former name,
// or together with other packages. releases are in the order of its listings.
func (r *Reader) FormerTags(ctx context.Context, p *product.Product, releases []*notes.Release) (found []repo.Tag, _ error) {
	written := map[*format.Document]map[string]time.Time{}
	var doubtful []repo.Tag
	confirmed := map[string][]version.Version{} // by prefix, highest first
	for i, release := range releases {
		doc := p.Listings[i][0].Doc
		checkout := r.Checkouts[doc.Path]
		if release.Date != "" || release.Upcoming || doc.Role != format.Primary || doc.Place == "" || checkout == nil {
			continue
		}
		key := product.VersionKey(release.Version)
		candidates := r.indexOf(ctx, checkout).Unclaimed(key)
		if len(candidates) == 0 || r.Lacks(ctx, checkout) != nil {
			continue
		}
		if written[doc] == nil {
			var err error
			if written[doc], err = r.headingTimes(ctx, checkout, doc.Place); err != nil {
				return nil, err
			}
		}
		if tag, ok := nearestTag(candidates, written[doc][key]); ok {
			found = append(found, tag)
			confirmed[tag.Prefix] = append(confirmed[tag.Prefix], tag.Version)
		} else {
			doubtful = append(doubtful, candidates...)
		}
	}
	// A prefix that has proved to be the product's also dates the releases whose headings were written late.
	// Plain tags do so only between the proved ones, since a package may have joined or left a shared numbering.
	isUnproved := func(tag repo.Tag) bool {
		proved := confirmed[tag.Prefix]
		if len(proved) < minConfirmed {
			return true
		}
		return isPlain(tag) && (version.Compare(tag.Version, proved[0]) > 0 || version.Compare(tag.Version, proved[len(proved)-1]) < 0)
	}
	return append(found, slices.DeleteFunc(doubtful, isUnproved)...), nil
}

// headingTimes returns when the heading of each release in a file was committed, by the key of its version.
func (r *Reader) headingTimes(ctx context.Context, checkout *repo.Checkout, path string) (map[string]time.Time, error) {
	state, err := checkout.State(ctx)
	times := map[string]time.Time{}
	if err != nil || state.Head == "" {
		return times, err
	}
	blame, err := checkout.Blame(ctx, state.Head, path)
	for _, line := range heading.InText(blame.Text) {
		if key := product.VersionKey(line.Version()); times[key].IsZero() {
			times[key] = blame.Written[line.Number-1]
		}
	}
	return times, err
}

func nearestTag(tags []repo.Tag, written time.Time) (nearest repo.Tag, found bool) {
	least := maxTagAfterHeading
	for _, tag := range tags {
		day, _ := time.Parse(time.DateOnly, tag.Date)
		if after := day.Add(12 * time.Hour).Sub(written); after >= -maxTagBeforeHeading && after.Abs() < least {
			nearest, least, found = tag, after.Abs(), true
		}
	}
	return nearest, found
}
