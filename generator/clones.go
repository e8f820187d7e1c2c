package generator

import (
	"context"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/clones"
	"github.com/annals/annals/generator/internal/read/discover"
)

// The first and the last step that [Options.Cloning] hears of.
const (
	CloneStarted = clones.Started
	CloneEnded   = clones.Ended
)

// configure returns the configuration with paths in place of all URLs, which it clones if the cache lacks them.
// No other command changes those clones until release is called, which the caller must do even after an error.
func (o Options) configure(ctx context.Context) (cfg *config.Config, release func(), err error) {
	if cfg, err = discover.Configure(ctx, o.Files, o.flags()); err != nil {
		return nil, func() {}, err
	}
	release, err = clones.Resolve(ctx, o.Files, cfg, o.cloneProgress)
	return cfg, release, err
}

func (o Options) cloneProgress(url, step string) {
	if o.Cloning != nil {
		o.Cloning(url, step)
	}
}

// Fetch updates the clones of the repositories that the options name by URL, side by side. If they name none, it
// updates all that the cache has. It returns the URLs that are now up to date, even if it fails for others.
func Fetch(ctx context.Context, options Options) (updated []string, err error) {
	options.Files = orDisk(options.Files)
	cfg := &config.Config{Sources: options.Sources}
	for _, source := range options.Sources {
		if !config.IsCloneURL(source) {
			return nil, config.NoSource.At("", 0, "only the URL of a git repository can be fetched").
				WithFix("Write it like https://github.com/owner/name, or give none to update all.")
		}
	}
	if len(options.Sources) == 0 {
		if cfg, err = config.LoadStack(options.Files, options.Config); err != nil {
			return nil, err
		}
	}
	return clones.Fetch(ctx, cfg, options.cloneProgress)
}
