package evidence

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/annals/annals/generator/internal/base/repo"
)

// diffCache caches the changed files and the patches of commits, so that a preview reads each once.
type diffCache struct {
	checkout *repo.Checkout
	history  *repo.History
	files    map[*repo.Commit][]repo.ChangedFile
	patches  map[*repo.Commit]*repo.Patch
}

func (d *diffCache) readFiles(ctx context.Context, commits []*repo.Commit) error {
	found, err := d.checkout.ChangedFiles(ctx, notIn(d.files, commits), nil)
	d.files = joined(d.files, found)
	return err
}

func (d *diffCache) readPatches(ctx context.Context, commits []*repo.Commit) error {
	found, err := d.checkout.Patches(ctx, notIn(d.patches, commits))
	d.patches = joined(d.patches, found)
	return err
}

func notIn[T any](known map[*repo.Commit]T, commits []*repo.Commit) []*repo.Commit {
	return only(commits, func(c *repo.Commit) bool {
		_, isKnown := known[c]
		return !isKnown
	})
}

// joined never writes to known, which the evidence of an earlier load may be reading.
func joined[T any](known, found map[*repo.Commit]T) map[*repo.Commit]T {
	maps.Copy(found, known)
	return found
}

// haveNothingInCommon reports whether two commits change no line in common. If their patches were not read, it compares
// the names of their files.
func (d *diffCache) haveNothingInCommon(a, b *repo.Commit) bool {
	if x, y := d.patches[a], d.patches[b]; x != nil && y != nil && len(x.Lines) > 0 && len(y.Lines) > 0 {
		for line := range x.Lines {
			if y.Lines[line] {
				return false
			}
		}
		return true
	}
	sharesName := func(file repo.ChangedFile) bool {
		return slices.ContainsFunc(d.files[b], func(other repo.ChangedFile) bool { return path.Base(other.Path) == path.Base(file.Path) })
	}
	return len(d.files[a]) > 0 && len(d.files[b]) > 0 && !slices.ContainsFunc(d.files[a], sharesName)
}
