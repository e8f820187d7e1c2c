package preview

import (
	"context"
	"runtime"
)

// maxRenders bounds the files that are made at once. Each page takes a Hugo of its own, and a crawler asks for hundreds.
func maxRenders() int { return min(runtime.GOMAXPROCS(0)+1, 8) }

// turns holds a value for each render that is under way.
type turns chan struct{}

// load makes a site whose files wait for these turns.
func (t turns) load(ctx context.Context, load Loader) (*Site, error) {
	site, err := load(ctx)
	if err != nil {
		return nil, err
	}
	bounded := *site
	bounded.File = t.inTurn(site.File)
	return &bounded, nil
}

func (t turns) inTurn(render Render) Render {
	return func(ctx context.Context, name string) ([]byte, bool, error) {
		select {
		case t <- struct{}{}:
			defer func() { <-t }()
			return render(ctx, name)
		case <-ctx.Done():
			return nil, false, ctx.Err()
		}
	}
}
