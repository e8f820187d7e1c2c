package evidence

import (
	"cmp"
	"context"

	"github.com/annals/annals/generator/internal/base/repo"
)

// Finder looks notes up in git. It keeps the diffs of its last search, so that a preview reads each once.
// The zero value is ready for use, by one goroutine at a time.
type Finder struct {
	diffs map[*repo.History]*Diffs
}

// Find returns what git shows of the releases of some checkouts.
func (f *Finder) Find(ctx context.Context, checkouts []repo.Releases) (*Evidence, error) {
	found, last := New(), f.diffs
	f.diffs = map[*repo.History]*Diffs{}
	for _, c := range checkouts {
		f.diffs[c.History] = cmp.Or(last[c.History], NewDiffs(c.Checkout, c.History))
		if err := found.Add(ctx, f.diffs[c.History], c.List); err != nil {
			return nil, err
		}
	}
	return found, nil
}
