package repo

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
)

// State is what changes in a checkout while its tags stay the same.
type State struct {
	// Head is the hash of the commit that is checked out, or empty if there is none yet.
	Head string
	// Shallow says that the clone lacks the commits before some point.
	Shallow bool
}

// State asks git anew each time.
func (c *Checkout) State(ctx context.Context) (state State, err error) {
	answer, err := lines(ctx, c.Root, "rev-parse", "--is-shallow-repository", "--revs-only", "HEAD")
	for _, line := range answer {
		switch line {
		case "true", "false":
			state.Shallow = line == "true"
		default:
			state.Head = line
		}
	}
	return state, err
}

// StateFiles lists the files and folders that git writes when a commit or a tag is made in the checkout around dir.
func StateFiles(files afero.Fs, dir string) []string {
	dir, _ = filepath.Abs(dir)
	root, found := limits.Checkout(files, dir)
	if !found {
		return nil
	}
	own, shared := gitFolders(files, root)
	paths := []string{filepath.Join(own, "HEAD")}
	for _, name := range []string{"refs/heads", "refs/tags", "packed-refs", "reftable"} {
		paths = append(paths, filepath.Join(shared, name))
	}
	return paths
}

// gitFolders returns where git keeps a checkout's own state, and its refs and objects. Both are .git, except in a linked
// worktree: there .git is a file that points to the first, and a file in that points to the second.
func gitFolders(files afero.Fs, root string) (own, shared string) {
	own = filepath.Join(root, ".git")
	own = followPointer(files, own, own)
	return own, followPointer(files, filepath.Join(own, "commondir"), own)
}

// followPointer returns the path that a file holds, or fallback if it holds none.
func followPointer(files afero.Fs, file, fallback string) string {
	data, err := limits.ReadFile(files, file)
	target := strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:"))
	switch {
	case err != nil || target == "":
		return fallback
	case filepath.IsAbs(target):
		return target
	}
	return filepath.Join(filepath.Dir(file), target)
}
