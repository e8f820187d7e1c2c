// Package clones keeps the repositories that a configuration names by URL in the user's cache folder, and turns them
// into sources.
//
// The cache holds KEY.lock and KEY/NAME for each repository. A command that reads a clone shares its lock, and one
// that changes it has the lock alone. A clone is whole only while it has its stamp, which is written last.
package clones

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
)

// Progress hears of the work on a repository: Started, each step of git's, and Ended.
// It may be called concurrently.
type Progress func(url, step string)

// The first and the last step.
const (
	Started = "started"
	Ended   = "ended"
)

// clone is a repository's place in the cache.
type clone struct {
	remote
	// place holds dir, and any unfinished clones.
	place, dir string
}

func cacheDir() (string, error) {
	if dir := os.Getenv("ANNALS_CACHE_DIR"); dir != "" {
		return filepath.Abs(filepath.Join(dir, "clones"))
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", &repo.Gap{Cause: "there is no cache folder: " + err.Error(), Fix: "Set ANNALS_CACHE_DIR."}
	}
	return filepath.Join(dir, "annals", "clones"), nil
}

func cloneOf(url string) (clone, error) {
	cache, err := cacheDir()
	r := newRemote(url)
	place := filepath.Join(cache, r.key())
	return clone{r, place, filepath.Join(place, r.name())}, err
}

func (c clone) stamp() string { return filepath.Join(c.dir, limits.CloneStamp) }

// fetched returns when the clone was last brought up to date. It is the zero time unless the clone is whole.
func (c clone) fetched() time.Time {
	if info, err := os.Stat(c.stamp()); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// update clones a repository that is missing, and with refresh also fetches one that is there.
func (c clone) update(ctx context.Context, refresh bool, progress Progress) error {
	if !refresh && !c.fetched().IsZero() {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(c.place), 0o700); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(c.place + ".lock").Lock()
	if err != nil {
		return err
	}
	defer unlock()
	isWhole := !c.fetched().IsZero()
	if isWhole && !refresh {
		return nil // another command has made it meanwhile
	}
	progress(c.public, Started)
	defer progress(c.public, Ended)
	step := func(step string) { progress(c.public, step) }
	if !isWhole {
		return c.create(ctx, step)
	}
	if err := repo.Download(ctx, c.dir, c.typed, step); err != nil {
		return err
	}
	if err := os.Remove(c.stamp()); err != nil {
		return err
	}
	return finish(ctx, c.dir)
}

// create works in a folder of its own, since the git of a killed command may still be writing to that one's.
func (c clone) create(ctx context.Context, step func(string)) error {
	_ = os.RemoveAll(c.place) // what stays is in nobody's way, or fails the renaming
	if err := os.MkdirAll(c.place, 0o700); err != nil {
		return err
	}
	unfinished, err := os.MkdirTemp(c.place, ".unfinished-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(unfinished) }()
	if err := repo.InitClone(ctx, unfinished, c.public); err != nil {
		return err
	}
	if err := repo.Download(ctx, unfinished, c.typed, step); err != nil {
		return err
	}
	if err := finish(ctx, unfinished); err != nil {
		return err
	}
	return os.Rename(unfinished, c.dir)
}

func finish(ctx context.Context, dir string) error {
	if err := repo.CheckOut(ctx, dir); err != nil {
		return err
	}
	if err := removeOutwardLinks(dir); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, limits.CloneStamp), nil, 0o600)
}

// removeOutwardLinks leaves only the symbolic links that lead to files of the clone, so that no reader can leave it.
func removeOutwardLinks(dir string) error {
	fence := limits.NewFence(afero.NewOsFs(), dir)
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && limits.IsGitFolder(entry.Name()):
			return fs.SkipDir
		case entry.Type()&fs.ModeSymlink == 0:
			return nil
		}
		if _, err := os.Stat(path); cmp.Or(err, fence.Check(path)) != nil {
			return os.Remove(path)
		}
		return nil
	})
}

// hold keeps other commands from changing a whole clone until release is called.
func (c clone) hold() (release func(), err error) {
	lock, err := lockedfile.OpenFile(c.place+".lock", os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	release = func() { _ = lock.Close() }
	if c.fetched().IsZero() {
		release()
		return nil, &repo.Gap{Cause: "another command was stopped while it updated the clone", Fix: "Run this one again."}
	}
	return release, nil
}

// cached returns the URLs of all whole clones.
func cached(ctx context.Context) (urls []string, _ error) {
	cache, err := cacheDir()
	if err != nil {
		return nil, err
	}
	dirs, err := fs.Glob(os.DirFS(cache), "*/[^.]*/"+limits.CloneStamp)
	for _, stamp := range dirs {
		urls = append(urls, repo.Origin(ctx, filepath.Join(cache, stamp, "..", "..")))
	}
	return urls, errors.Join(err, ctx.Err())
}
