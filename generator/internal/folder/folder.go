// Package folder reads the user's content, layouts, themes and static folders.
package folder

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/diag"
)

var unreadable = diag.Define("unreadable-site-file", diag.Error)

// Walk visits each file under dir, in order, with its slash-separated name below dir and its path.
// A missing dir has none. Links under dir are not followed, so that nothing outside it is published.
func Walk(files afero.Fs, dir string, visit func(name, path string) error) error {
	if found, _ := afero.DirExists(files, dir); !found {
		return nil
	}
	return walk(files, dir, "", visit)
}

func walk(files afero.Fs, dir, prefix string, visit func(name, path string) error) error {
	entries, err := afero.ReadDir(files, dir)
	if err != nil {
		return failure(dir, err)
	}
	for _, entry := range entries {
		name, path := prefix+entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case entry.Name() == ".git" || entry.Name() == ".DS_Store":
		case entry.IsDir():
			err = walk(files, path, name+"/", visit)
		case entry.Mode().IsRegular():
			err = visit(name, path)
		case entry.Mode()&fs.ModeSymlink != 0 && !IsHidden(name):
			err = unreadable.At(path, 0, "this is a symbolic link, which annals does not follow here").WithFix("Copy the file in its place.")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Read reads a file, and names it and the cause if it cannot.
func Read(files afero.Fs, path string) ([]byte, error) {
	data, err := afero.ReadFile(files, path)
	if err != nil {
		return nil, failure(path, err)
	}
	return data, nil
}

// IsHidden reports whether a name is hidden, or one of the files that editors leave beside the real one.
func IsHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.Contains(name, "/.") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, "#")
}

func failure(path string, err error) error {
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		err = cause.Err
	}
	return unreadable.At(path, 0, "cannot read this: %v", err).WithFix("Check that it exists and that you may read it.")
}
