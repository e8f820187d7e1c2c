// Package folder reads the user's content, layouts, themes and static folders.
package folder

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
)

var unreadable = diag.Define("unreadable-site-file", diag.Error)

// Walk visits each file under dir, in order, with its slash-separated name below dir and its path.
// A missing dir has none. Links, dir itself among them, are followed as far as the fence allows.
func Walk(files afero.Fs, fence limits.Fence, dir string, visit func(name, path string) error) error {
	return WalkInfo(files, fence, dir, func(name, path string, _ fs.FileInfo) error { return visit(name, path) })
}

// Visitor gets a file's slash-separated name below the folder of a walk, and its path.
type Visitor func(name, path string, info fs.FileInfo) error

// Filter decides on a file, a folder or a link before it is visited, entered or followed.
type Filter func(name, path string, info fs.FileInfo) (bool, error)

// WalkInfo is Walk for a visitor that needs a file's size or time.
func WalkInfo(files afero.Fs, fence limits.Fence, dir string, visit Visitor) error {
	return WalkIf(files, fence, dir, func(string, string, fs.FileInfo) (bool, error) { return true, nil }, visit)
}

// WalkIf is WalkInfo for what a filter admits.
func WalkIf(files afero.Fs, fence limits.Fence, dir string, admit Filter, visit Visitor) error {
	if found, err := afero.DirExists(files, dir); IsGap(err) {
		return err
	} else if !found {
		return nil
	}
	if err := fence.Check(dir); err != nil {
		return err
	}
	w := walker{files: files, fence: fence, admit: admit, visit: visit}
	return w.folder(dir, "", false)
}

type walker struct {
	files afero.Fs
	fence limits.Fence
	admit Filter
	visit Visitor
	// linked counts the entries behind links, since a few links can lead to one folder in millions of ways.
	linked int
}

func (w *walker) folder(dir, prefix string, behindLink bool) error {
	entries, err := afero.ReadDir(w.files, dir)
	if err != nil {
		return failure(dir, err)
	}
	if behindLink {
		if w.linked += len(entries); w.linked > limits.MaxFiles || strings.Count(prefix, "/") > limits.MaxDepth {
			return limits.Exceeded.At(dir, 0, "links may lead to %d files and nest %d deep", limits.MaxFiles, limits.MaxDepth).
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
	if admitted, err := w.admit(name, path, info); !admitted {
		return err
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
	if repo.IsLFSPointer(data) {
		return nil, onlyPointer(path)
	}
	return data, failure(path, err)
}

// CanRead returns the error that Read would, without reading the whole file.
func CanRead(files afero.Fs, path string) error {
	file, err := files.Open(path)
	if err != nil {
		return failure(path, err)
	}
	const longestPointer = 1024
	if start, _ := io.ReadAll(io.LimitReader(file, longestPointer)); repo.IsLFSPointer(start) {
		err = onlyPointer(path)
	}
	return cmp.Or(file.Close(), err)
}

func onlyPointer(path string) error {
	return unreadable.At(path, 0, "this is only the pointer to a file in Git LFS").
		WithFix("Run `git lfs pull`; on GitHub Actions, check out with `lfs: true`.")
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

// IsGap reports whether an error comes from something that the clone lacks, and that the user can fetch.
func IsGap(err error) bool {
	_, isGap := errors.AsType[*repo.Gap](err)
	return isGap
}

// failure turns an error into a diagnostic. It leaves a gap in the clone as it is, for the caller to explain.
func failure(path string, err error) error {
	if _, refused := errors.AsType[diag.Diagnostic](err); refused || err == nil || IsGap(err) {
		return err
	}
	return unreadable.At(path, 0, "cannot read this: %v", diag.Cause(err)).WithFix("Check that it exists and that you may read it.")
}
