package evidence

import (
	"cmp"
	"context"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/notes"
)

// Finder looks notes up in git. It keeps the diffs of its last search, so that a preview reads each once.
// The zero value is ready for use, by one goroutine at a time.
type Finder struct {
	diffs map[*repo.History]*diffCache
}

// Find returns what git shows of the releases of some checkouts.
func (f *Finder) Find(ctx context.Context, checkouts []repo.Releases) (*Evidence, error) {
	found := &Evidence{works: map[*notes.Note]*work{}, places: map[*notes.Release]int{}, graphs: map[*notes.Release]*graph{}}
	last := f.diffs
	f.diffs = map[*repo.History]*diffCache{}
	for _, c := range checkouts {
		f.diffs[c.History] = cmp.Or(last[c.History], &diffCache{checkout: c.Checkout, history: c.History})
		if err := found.add(ctx, f.diffs[c.History], c.List); err != nil {
			return nil, err
		}
	}
	return found, nil
}
