// Package atomicfile replaces a file in one step, so that it is never seen half-written.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
)

// Write stores data at path, and makes its folder if need be. If it fails, what was at path is as it was.
// A symbolic link stays, and the file that it leads to is written. The error names the cause alone, not the temporary file.
func Write(files afero.Fs, path string, data []byte) error {
	err := write(files, path, data)
	if cause := errors.Unwrap(err); cause != nil {
		return cause
	}
	return err
}

func write(files afero.Fs, path string, data []byte) error {
	if path != "" && os.IsPathSeparator(path[len(path)-1]) {
		return errors.New("it names a folder")
	}
	mode := fs.FileMode(0o666)
	if info, err := files.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return afero.WriteFile(files, path, data, mode) // a device or a pipe must not be replaced
		}
		mode = info.Mode().Perm()
	}
	path = followLinks(files, path)
	if err := files.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	partial := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s.%d.partial", filepath.Base(path), os.Getpid()))
	file, err := files.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = files.Rename(partial, path)
	}
	if err != nil {
		_ = files.Remove(partial) // the first failure is the one to report
	}
	return err
}

// followLinks also follows a link to a file that is yet to be made.
func followLinks(files afero.Fs, path string) string {
	const maxLinks = 40
	if !limits.OnDisk(files) {
		return path
	}
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return path
}
