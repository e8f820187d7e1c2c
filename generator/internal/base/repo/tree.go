package repo

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/afero"
)

// Tree returns the files of a commit, by their paths from the checkout's root. Nothing is read until it is asked for.
// A symbolic link stands for what it leads to, and is absent if that is not in the commit.
// A file that the clone lacks, being partial or in Git LFS, fails to open with a Gap.
func (s *Store) Tree(commit string) (afero.Fs, error) {
	root, err := s.read(commit + "^{tree}")
	if err != nil {
		return nil, err
	}
	return afero.FromIOFS{FS: tree{entry{store: s, name: ".", id: root.id, mode: fs.ModeDir}}}, nil
}

// ObjectID returns git's name for the contents of a file of a Tree, and "" for any other file.
func ObjectID(info fs.FileInfo) string {
	e, _ := info.Sys().(entry)
	return e.id
}

// IDOf returns the name that data would have in the repository that another id comes from.
func IDOf(data []byte, like string) string {
	hash := sha1.New()
	if len(like) == 2*sha256.Size {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00%s", len(data), data)
	return hex.EncodeToString(hash.Sum(nil))
}

// entry is a file or a folder of a commit.
type entry struct {
	store    *Store
	name, id string
	mode     fs.FileMode
}

func (e entry) Name() string       { return e.name }
func (e entry) Mode() fs.FileMode  { return e.mode }
func (e entry) ModTime() time.Time { return time.Time{} }
func (e entry) IsDir() bool        { return e.mode.IsDir() }
func (e entry) Sys() any           { return e }

// Size is not known without reading the file.
func (e entry) Size() int64 { return 0 }

// modes leaves out submodules, whose files are another repository's.
var modes = map[string]fs.FileMode{folderMode: fs.ModeDir, "120000": fs.ModeSymlink, "100644": 0, "100755": 0, "100664": 0}

func (e entry) entries() (map[string]entry, error) {
	if known, found := e.store.folders.Load(e.id); found {
		return known.(map[string]entry), nil
	}
	folder, err := e.store.read(e.id)
	if err != nil {
		return nil, err
	}
	children, err := folder.children()
	if err != nil {
		return nil, err
	}
	entries := map[string]entry{}
	for _, c := range children {
		isPlainName := fs.ValidPath(c.name) && c.name != "." && !strings.ContainsAny(c.name, `/\`)
		if mode, known := modes[c.mode]; known && isPlainName {
			entries[c.name] = entry{store: e.store, name: c.name, id: c.id, mode: mode}
		}
	}
	e.store.folders.Store(e.id, entries)
	return entries, nil
}

type tree struct{ root entry }

const maxLinks = 8

// find returns an entry, and its path without links.
func (t tree) find(name string, links int) (found entry, at string, err error) {
	if !fs.ValidPath(name) || links > maxLinks {
		return entry{}, "", fs.ErrNotExist
	}
	if name == "." {
		return t.root, name, nil
	}
	parent, at, err := t.find(path.Dir(name), links)
	if err != nil || !parent.IsDir() {
		return entry{}, "", cmp.Or(err, fs.ErrNotExist)
	}
	entries, err := parent.entries()
	if err != nil {
		return entry{}, "", err
	}
	found, exists := entries[path.Base(name)]
	if !exists {
		return entry{}, "", fs.ErrNotExist
	}
	if found.mode != fs.ModeSymlink {
		return found, path.Join(at, found.name), nil
	}
	link, err := found.store.read(found.id)
	target := string(link.data)
	if err != nil || path.IsAbs(target) {
		return entry{}, "", cmp.Or(err, fs.ErrNotExist)
	}
	found, at, err = t.find(path.Join(at, target), links+1)
	found.name = path.Base(name)
	return found, at, err
}

func (t tree) Stat(name string) (fs.FileInfo, error) {
	found, _, err := t.find(path.Clean(filepath.ToSlash(name)), 0)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return found, nil
}

func (t tree) Open(name string) (fs.File, error) {
	found, at, err := t.find(path.Clean(filepath.ToSlash(name)), 0)
	var contents object
	if err == nil && !found.IsDir() {
		contents, err = found.store.read(found.id)
	}
	if err == nil {
		contents.data, err = t.root.store.checkout.resolveLFS(contents.data)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &file{Reader: bytes.NewReader(contents.data), tree: t, entry: found, at: at}, nil
}

type file struct {
	*bytes.Reader
	tree  tree
	entry entry
	at    string
}

func (f *file) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *file) Close() error               { return nil }

// ReadDir returns all entries at once. A link to a folder shows as a link, so that a walk can bound how many it follows.
func (f *file) ReadDir(int) (list []fs.DirEntry, _ error) {
	entries, err := f.entry.entries()
	for name, e := range entries {
		if e.mode == fs.ModeSymlink {
			target, at, err := f.tree.find(path.Join(f.at, name), 0)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			if circles := at == "." || strings.HasPrefix(f.at+"/", at+"/"); err != nil || circles {
				continue
			}
			if !target.IsDir() {
				e = target
			}
		}
		list = append(list, fs.FileInfoToDirEntry(e))
	}
	return list, err
}
