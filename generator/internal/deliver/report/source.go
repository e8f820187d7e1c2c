package report

import (
	"context"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/gone"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/version"
)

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
