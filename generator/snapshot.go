package generator

import (
	"context"

	"github.com/annals/annals/generator/internal/base/diag"
)

var notOut = diag.Define("snapshot-upcoming", diag.Error)

// SnapshotOptions say how snapshots are written.
type SnapshotOptions struct {
	// Dir is the folder to write to. The default is the configured archive folder, or else "snapshots".
	Dir string
	// Format is "zip", the default, or "tar.gz".
	Format string
	// History adds the release's whole lineage.
	History bool
	// Force replaces archives that exist.
	Force bool
	// Progress, if set, is called after each archive, never concurrently.
	Progress func(path string, done, total int)
}

// Snapshots lists what was archived.
type Snapshots struct {
	// Written are the paths of the new archives.
	Written []string
	// Kept counts the archives that were there already.
	Kept int
	// Warnings are about the new archives' docs and links, and about the folder's other archives.
	Warnings Diagnostics
}

// Snapshot archives the site of one release. The same input gives the same bytes, whatever is released later.
func (p *Project) Snapshot(ctx context.Context, version string, options SnapshotOptions) (Snapshots, error) {
	release, err := p.catalog.Find(version)
	if err != nil {
		return Snapshots{}, err
	}
	if p.config.Next && (release.Upcoming || release.Series == nil) {
		return Snapshots{}, notOut.At("", 0, "%s is not out yet, and a snapshot would never be brought up to date", release.Name()).
			WithFix("Make the release first, and leave out --next.")
	}
	f := p.newFreezer(options)
	return f.finish(f.writer.One(ctx, release))
}

// SnapshotAll archives each release that is out and has no archive yet, and writes a SHA256SUMS.
// If the site has versioned docs, a release without a tag gets today's, with a warning.
func (p *Project) SnapshotAll(ctx context.Context, options SnapshotOptions) (Snapshots, error) {
	f := p.newFreezer(options)
	f.isAll = true
	return f.finish(f.writer.All(ctx, p.catalog))
}
