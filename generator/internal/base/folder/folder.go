// Package folder reads the user's content, layouts, themes and static folders.
package folder

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

var unreadable = diag.Define("unreadable-site-file", diag.Error)

// Walk visits each file under dir, in order, with its slash-separated name below dir and its path.
// A missing dir has none. Links, dir itself among them, are followed as far as the fence allows.
func Walk(files afero.Fs, fence limits.Fence, dir string, visit func(name, path string) error) error {
	return WalkInfo(files, fence, dir, func(name, path string, _ fs.FileInfo) error { return visit(name, path) })
}

// WalkInfo is Walk for a visitor that needs a file's size or time.
func WalkInfo(files afero.Fs, fence limits.Fence, dir string, visit func(name, path string, info fs.FileInfo) error) error {
	if found, _ := afero.DirExists(files, dir); !found {
		return nil
	}
	if err := fence.Check(dir); err != nil {
		return err
	}
	w := walker{files: files, fence: fence, visit: visit}
	return w.folder(dir, "", false)
}

type walker struct {
	files afero.Fs
	fence limits.Fence
	visit func(name, path string, info fs.FileInfo) error
	// linked counts the entries behind links, of which a few can lead to one folder in millions of ways.
	linked int
}

func (w *walker) folder(dir, prefix string, behindLink bool) error {
	entries, err := afero.ReadDir(w.files, dir)
	if err != nil {
		return failure(dir, err)
	}
	if behindLink {
		if w.linked += len(entries); w.linked > limits.MostFiles || strings.Count(prefix, "/") > limits.Deepest {
			return limits.Exceeded.At(dir, 0, "links may lead to %d files and nest %d deep", limits.MostFiles, limits.Deepest).
				WithFix("Remove the links that lead to this folder.")
		}
	}
	for _, entry := range entries {
		if err := w.entry(entry, prefix+entry.Name(), filepath.Join(dir, entry.Name()), behindLink); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) entry(info fs.FileInfo, name, path string, behindLink bool) (err error) {
	isLink := info.Mode()&fs.ModeSymlink != 0
	if limits.IsGitFolder(info.Name()) || info.Name() == ".DS_Store" || isLink && IsHidden(name) {
		return nil
	}
	if isLink {
		if info, err = w.follow(path); err != nil {
			return err
		}
	}
	switch {
	case info.IsDir():
		return w.folder(path, name+"/", behindLink || isLink)
	case info.Mode().IsRegular():
		return w.visit(name, path, info)
	}
	return nil
}

func (w *walker) follow(link string) (fs.FileInfo, error) {
	target, err := w.files.Stat(link)
	if err != nil {
		return nil, unreadable.At(link, 0, "this symbolic link leads nowhere").WithFix("Correct it, or remove it.")
	}
	if err := w.fence.Check(link); err != nil {
		return nil, err
	}
	if _, circles := limits.Below(limits.RealPath(w.files, link), limits.RealPath(w.files, filepath.Dir(link))); circles {
		return nil, unreadable.At(link, 0, "this symbolic link leads to a folder that holds it").WithFix("Remove it.")
	}
	return target, nil
}

// Read reads a file that is published as it is, and names it and the cause if it cannot.
func Read(files afero.Fs, path string) ([]byte, error) {
	data, err := afero.ReadFile(files, path)
	return data, failure(path, err)
}

// CanRead returns the error that Read would, without reading.
func CanRead(files afero.Fs, path string) error {
	file, err := files.Open(path)
	if err != nil {
		return failure(path, err)
	}
	return file.Close()
}

// ReadText is Read for a file that is to be parsed.
func ReadText(files afero.Fs, path string) ([]byte, error) {
	data, err := limits.ReadFile(files, path)
	return data, failure(path, err)
}

// IsHidden reports whether a name is hidden, or one of the files that editors leave beside the real one.
func IsHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.Contains(name, "/.") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, "#")
}

func failure(path string, err error) error {
	if _, refused := errors.AsType[diag.Diagnostic](err); refused || err == nil {
		return err
	}
	return unreadable.At(path, 0, "cannot read this: %v", diag.Cause(err)).WithFix("Check that it exists and that you may read it.")
}
