package docs

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/limits"
)

// listings holds the files of the working tree's folders. With thousands of pages, listing them is most of a reload.
type listings map[string]*listing

type listing struct {
	// realPath is the folder's path without links.
	realPath string
	files    []*listed
	leftOut  []string
}

// listed is one look at a file. While the same one is handed out, the file has not changed.
type listed struct {
	fs.FileInfo
	name, path string
}

// walk is the walk of the working tree's rule, from memory if the folder has been walked before.
func (l listings) walk(c *Content, fence limits.Fence, dir string, visit folder.Visitor) (err error) {
	if l[dir] == nil {
		found := &listing{realPath: limits.RealPath(c.Fs, dir)}
		found.leftOut, err = c.rule.Walk(context.Background(), fence, dir, func(name, path string, info fs.FileInfo) error {
			found.files = append(found.files, &listed{info, name, path})
			return nil
		})
		if err != nil {
			return err
		}
		l[dir] = found
	}
	c.LeftOut = append(c.LeftOut, l[dir].leftOut...)
	for _, file := range l[dir].files {
		if err := visit(file.name, file.path, file); err != nil {
			return err
		}
	}
	return nil
}

// find returns the file that has a real path, or nil.
func (l listings) find(realPath string) *listed {
	for _, dir := range l {
		name, inside := limits.Below(dir.realPath, realPath)
		if !inside {
			continue
		}
		name = filepath.ToSlash(name)
		if at := slices.IndexFunc(dir.files, func(file *listed) bool { return file.name == name }); at >= 0 {
			return dir.files[at]
		}
	}
	return nil
}

// refresh looks at saved files again, under each name that links give them. It is false if one is not listed, or gone.
func (l listings) refresh(files afero.Fs, saved []string) bool {
	for _, realPath := range saved {
		file := l.find(realPath)
		if file == nil {
			return false
		}
		before := file.FileInfo
		for _, dir := range l {
			for i, other := range dir.files {
				if other.path != file.path && !os.SameFile(other.FileInfo, before) {
					continue
				}
				now, err := files.Stat(other.path)
				if err != nil || !now.Mode().IsRegular() {
					return false
				}
				dir.files[i] = &listed{now, other.name, other.path}
			}
		}
	}
	return true
}

// ArePages reports whether each of some real paths is that of a page of the working tree, and is still there.
func (r *Reader) ArePages(paths []string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	isOther := func(realPath string) bool {
		file := r.listings.find(realPath)
		exists, _ := afero.Exists(r.files, realPath)
		return file == nil || r.working[file.path] == nil || !exists
	}
	return !slices.ContainsFunc(paths, isOther)
}
