package format

import (
	"context"
	"path/filepath"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
)

// disk is the files that one load reads. It is safe for concurrent use.
type disk struct {
	afero.Fs
	// checkPublishable returns the reason why a file may not reach any output, or nil.
	checkPublishable func(path string) error
	// postsByName returns the pages in the checkout of a file by their pageName. Their paths start as the file's does.
	postsByName func(file string) map[string][]string
}

func newDisk(ctx context.Context, files afero.Fs, rule *publishable.Rule) disk {
	var mutex sync.Mutex
	indexes := map[string]map[string][]string{}
	return disk{
		Fs:               files,
		checkPublishable: func(path string) error { return rule.Check(ctx, path) },
		postsByName: func(file string) map[string][]string {
			mutex.Lock()
			defer mutex.Unlock()
			root := rootOf(files, file)
			if indexes[root] == nil {
				indexes[root] = indexPosts(ctx, files, root)
			}
			return indexes[root]
		},
	}
}

// rootOf returns the top of a file's checkout, or else the file's folder. It is relative if the file's path is.
func rootOf(files afero.Fs, file string) string {
	dir := limits.RealPath(files, filepath.Dir(file))
	top, _ := limits.Checkout(files, dir)
	up, _ := filepath.Rel(dir, top)
	return filepath.Join(filepath.Dir(file), up)
}

func indexPosts(ctx context.Context, files afero.Fs, root string) map[string][]string {
	names, inGit, _ := repo.NewFiles(files, root).List(ctx)
	if !inGit {
		names = discover.ListFiles(files, root)
	}
	index := map[string][]string{}
	for _, name := range names {
		if file := filepath.Join(root, filepath.FromSlash(name)); parserOf(file) != nil {
			slug, _ := slugOf(file)
			index[pageName(slug)] = append(index[pageName(slug)], file)
		}
	}
	return index
}
