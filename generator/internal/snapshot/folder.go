package snapshot

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/atomicfile"
	"github.com/annals/annals/generator/internal/diag"
)

var (
	codeExists     = diag.Define("snapshot-exists", diag.Error)
	codeUnwritable = diag.Define("snapshot-unwritable", diag.Error)
)

// folder is where snapshots are written.
type folder struct {
	files afero.Fs
	dir   string
	// names are those that the folder had when it was opened.
	names []string
}

func openFolder(files afero.Fs, dir string) (*folder, error) {
	f := &folder{files: files, dir: dir}
	if err := files.MkdirAll(dir, 0o777); err != nil {
		return nil, unwritable(dir, err)
	}
	entries, err := afero.ReadDir(files, dir)
	for _, entry := range entries {
		f.names = append(f.names, entry.Name())
	}
	return f, unwritable(dir, err)
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// write gives a file its name only when it is whole and on the disk. It clears what a killed run left of the same file.
func (f *folder) write(name string, data []byte) error {
	for _, leftover := range f.names {
		if strings.HasSuffix(leftover, ".partial") && strings.HasPrefix(leftover, "."+name+".") {
			_ = f.files.Remove(f.path(leftover)) // if it stays, it is only litter
		}
	}
	return unwritable(f.path(name), atomicfile.Write(f.files, f.path(name), data))
}

func unwritable(name string, err error) error {
	if err == nil {
		return nil
	}
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return codeUnwritable.At(name, 0, "cannot write it: %v", err)
}
