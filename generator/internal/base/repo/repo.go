// Package repo reads a git checkout, and knows what git cannot provide of it. Only this package runs git, which never
// changes a user's checkout. Only Download reaches the network, for a clone that annals owns.
package repo

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
)

// Checkout is a git working tree, as it was when it was found. It is safe for concurrent use.
type Checkout struct {
	// Root is the absolute path of its top folder.
	Root string
	// Remotes are web URLs, origin first.
	Remotes []string

	// isPartial is set by `git clone --filter`, and skipsTags by `--no-tags`.
	isPartial, skipsTags bool
	// stamp changes with the remotes and the tags.
	stamp string
	mutex sync.Mutex
	// tags is nil until they are needed.
	tags []Tag
	// blames holds each Blame by "commit:path".
	blames sync.Map
}

// Finder finds the checkouts that folders lie in. It asks git only about what has changed since it last did.
type Finder struct {
	files afero.Fs
	// known is keyed by absolute folder, and holds nil for one that lies in no checkout.
	known, last map[string]*Checkout
}

// NewFinder returns a finder that takes over what still holds of last, which may be nil.
func NewFinder(files afero.Fs, last *Finder) *Finder {
	finder := &Finder{files: files, known: map[string]*Checkout{}}
	if last != nil {
		finder.last = last.known
	}
	return finder
}

// Find returns the checkout that a folder belongs to, or nil. Files that are not on a disk lie in none.
func (f *Finder) Find(ctx context.Context, dir string) *Checkout {
	if !limits.OnDisk(f.files) {
		return nil
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil
	}
	found, known := f.known[dir]
	if !known {
		found = f.search(ctx, dir)
		if ctx.Err() == nil {
			f.known[dir] = found
		}
	}
	return found
}

func (f *Finder) search(ctx context.Context, dir string) *Checkout {
	if _, err := f.files.Stat(filepath.Join(dir, ".git")); err == nil {
		stamp := f.stampOf(dir)
		if last := f.last[dir]; last != nil && last.Root == dir && last.stamp == stamp {
			return last
		}
		checkout := &Checkout{Root: dir, stamp: stamp}
		checkout.readConfig(ctx)
		return checkout
	}
	name := filepath.Base(dir)
	isVendored := config.IsForeignFolder(name) && name[0] != '.' // its files are another project's
	if isVendored || filepath.Dir(dir) == dir {
		return nil
	}
	return f.Find(ctx, filepath.Dir(dir))
}

func (f *Finder) stampOf(root string) string {
	_, shared := gitFolders(f.files, root)
	paths := []string{filepath.Join(shared, "config"), filepath.Join(shared, "packed-refs"), filepath.Join(shared, "reftable")}
	// A tag such as sdk/v1.2.0 changes the time of only its own folder.
	_ = filepath.WalkDir(filepath.Join(shared, "refs", "tags"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	var stamp strings.Builder
	for _, path := range paths {
		if info, err := f.files.Stat(path); err == nil {
			fmt.Fprintln(&stamp, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// readConfig reads the remotes, and how the clone was made. If git refuses, Lacks reports that.
func (c *Checkout) readConfig(ctx context.Context) {
	settings, _ := lines(ctx, c.Root, "config", "--local", "--get-regexp", `^remote\..*\.(url|promisor|tagopt)$`)
	for _, line := range settings {
		key, value, _ := strings.Cut(line, " ")
		switch path.Ext(key) {
		case ".promisor":
			c.isPartial = true
		case ".tagopt":
			c.skipsTags = c.skipsTags || value == "--no-tags"
		default:
			c.addRemote(value, key == "remote.origin.url")
		}
	}
}

func (c *Checkout) addRemote(remote string, isOrigin bool) {
	url, ok := config.WebURL(remote)
	switch {
	case !ok || !strings.Contains(remote, ":"): // a path on this machine
	case isOrigin:
		c.Remotes = slices.Insert(c.Remotes, 0, url)
	default:
		c.Remotes = append(c.Remotes, url)
	}
}
