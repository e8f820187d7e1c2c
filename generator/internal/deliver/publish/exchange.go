//go:build linux || darwin

package publish

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/parallel"
)

const canExchange = true

// exchange completes the stage with hard links to all that stays, then swaps it with the output in one system call.
// A linked file is the same file: it keeps its times, and is never out of its place, wherever the build is killed.
// afero has neither links nor the swap, so this works on the disk itself.
func (o *Output) exchange(stale map[string]bool) error {
	if err := o.linkKept(".", stale); err != nil {
		return err
	}
	if err := swap(o.stage.dir, o.dir); err != nil {
		return err
	}
	o.clearOld(".", stale)
	return nil
}

func (o *Output) linkKept(dir string, stale map[string]bool) error {
	entries, err := os.ReadDir(o.path(dir))
	if err != nil {
		return err
	}
	if len(entries) == 0 && !o.written.has(dir) {
		err = o.stage.makeFolder(dir)
	}
	if err == nil {
		err = eachEntry(entries, func(entry fs.DirEntry) error { return o.linkEntry(path.Join(dir, entry.Name()), entry, stale) })
	}
	if _, made := o.stage.folders.Load(dir); err == nil && (made || dir == ".") {
		return copyAccess(o.path(dir), o.stage.path(dir))
	}
	return err
}

func (o *Output) linkEntry(name string, entry fs.DirEntry, stale map[string]bool) error {
	if entry.IsDir() {
		return o.linkKept(name, stale)
	}
	if stale[name] || o.changed[name] || name == config.RecordName {
		return nil
	}
	if err := o.stage.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	return unix.Linkat(unix.AT_FDCWD, o.path(name), unix.AT_FDCWD, o.stage.path(name), 0)
}

// copyAccess gives a folder the owner and mode of the one that it replaces.
func copyAccess(from, to string) error {
	var old, made syscall.Stat_t
	if err := syscall.Lstat(from, &old); err != nil {
		return err
	}
	if err := syscall.Lstat(to, &made); err != nil {
		return err
	}
	if old.Uid != made.Uid || old.Gid != made.Gid {
		if err := os.Lchown(to, int(old.Uid), int(old.Gid)); err != nil {
			return err
		}
	}
	if old.Mode == made.Mode {
		return nil
	}
	return syscall.Chmod(to, uint32(old.Mode&0o7777)) //nolint:unconvert // Mode has 16 bits on macOS.
}

// clearOld empties the old output, which now lies at the stage's path. A file that another program has saved there
// since it was linked moves on to the new output. The site is published by now, so no error can fail the build.
func (o *Output) clearOld(dir string, stale map[string]bool) {
	entries, _ := os.ReadDir(o.stage.path(dir))
	_ = eachEntry(entries, func(entry fs.DirEntry) error {
		name := path.Join(dir, entry.Name())
		old := o.stage.path(name)
		isAnnals := stale[name] || o.written.has(name) || name == config.RecordName
		switch {
		case entry.IsDir():
			o.clearOld(name, stale)
			return syscall.Rmdir(old)
		case isAnnals || sameFile(old, o.path(name)):
			return syscall.Unlink(old)
		}
		return o.move(name)
	})
}

func sameFile(a, b string) bool {
	first, firstErr := os.Lstat(a)
	second, secondErr := os.Lstat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// eachEntry visits all entries, those of a large folder on every core, and returns the first error.
func eachEntry(entries []fs.DirEntry, visit func(fs.DirEntry) error) error {
	const large = 200
	failures := make([]error, len(entries))
	parallel.Each(len(entries), min(parallel.Cores(), 1+len(entries)/large), func(i int) { failures[i] = visit(entries[i]) })
	return cmp.Or(failures...)
}
