package generator

import (
	"context"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/deliver/scaffold"
)

// InitOptions say what [Init] writes.
type InitOptions struct {
	// Host is "netlify", "github" or "cloudflare", or empty for no files that deploy the site.
	Host string
	// Version is the release of annals that the host installs, like "1.2.3". With none, or one that
	// names no release, the host builds the latest annals with Go.
	Version string
	// Files is read and written instead of the disk, if it is set.
	Files afero.Fs
}

// Init writes a commented annals.toml for the working folder, and a host's files. It overwrites nothing,
// and fails if all are there already. It returns the paths that it wrote, and what the user should know.
func Init(ctx context.Context, options InitOptions) ([]string, Diagnostics, error) {
	return scaffold.Write(ctx, orDisk(options.Files), options.Host, options.Version)
}
