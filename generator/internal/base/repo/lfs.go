package repo

import (
	"path/filepath"
	"regexp"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
)

// lfsPointer matches the text that Git LFS commits in place of a file, and captures the hash of that file.
var lfsPointer = regexp.MustCompile(`\Aversion https://git-lfs\.github\.com/spec/v1\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\nsize \d+\s*\z`)

var lfsMissing = &Gap{"the file is in Git LFS, and this clone has only its pointer", "Run `git lfs fetch --all`."}

// IsLFSPointer reports whether data is not a file's content, but Git LFS's pointer to it.
func IsLFSPointer(data []byte) bool { return lfsPointer.Match(data) }

// resolveLFS returns the file that a pointer stands for, from the clone's LFS store. Any other data is returned as it is.
func (c *Checkout) resolveLFS(data []byte) ([]byte, error) {
	match := lfsPointer.FindSubmatch(data)
	if match == nil {
		return data, nil
	}
	disk, hash := afero.NewOsFs(), string(match[1])
	_, shared := gitFolders(disk, c.Root)
	path := filepath.Join(shared, "lfs", "objects", hash[:2], hash[2:4], hash)
	if exists, _ := afero.Exists(disk, path); !exists {
		return nil, lfsMissing
	}
	return limits.ReadFile(disk, path)
}
