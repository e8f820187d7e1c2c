package publish

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
)

// Commit makes the written files the output. Call it once, after the last Write has returned.
func (o *Output) Commit() (Summary, error) {
	defer o.Abort()
	stale := o.staleFiles()
	o.summary.Removed = len(stale)
	return o.summary, o.failure(o.commit(stale))
}

func (o *Output) commit(stale map[string]bool) error {
	list := o.written.encode()
	if o.exists && len(o.changed) == 0 && len(stale) == 0 {
		if bytes.Equal(list, o.previous.encode()) {
			return nil
		}
		return o.replaceRecord(list)
	}
	if o.stage.beside {
		if err := o.stage.write(config.RecordName, list); err != nil {
			return err
		}
		if !o.exists {
			return o.files.Rename(o.stage.dir, o.dir)
		}
		// A file system without hard links or an atomic exchange gets the slower way.
		if o.exchange(stale) == nil {
			return nil
		}
	}
	return o.moveFiles(stale, list)
}

// staleFiles returns the files of the last build that this one lacks. One that the user has changed is now the user's.
func (o *Output) staleFiles() map[string]bool {
	stale := map[string]bool{}
	for name := range o.previous {
		if o.written.has(name) {
			continue
		}
		if present, _ := o.hasFolder(path.Dir(name)); present && o.isOurs(name) {
			stale[name] = true
		}
	}
	return stale
}

// moveFiles updates an output that cannot be exchanged, one whole file at a time. Pages follow what they load, and
// stale files go last. Meanwhile the record lists both sites, so the next build can finish the work of a killed one.
func (o *Output) moveFiles(stale map[string]bool, list []byte) error {
	if err := o.replaceRecord(o.previous.union(o.written).encode()); err != nil {
		return err
	}
	var others, pages []string
	for _, name := range o.written.names() {
		switch {
		case !o.changed[name]:
		case strings.HasSuffix(name, ".html"):
			pages = append(pages, name)
		default:
			others = append(others, name)
		}
	}
	// A move fails if a stale file stands where a folder is needed, or the other way round.
	blocked := slices.DeleteFunc(slices.Concat(others, pages), func(name string) bool { return o.move(name) == nil })
	for name := range stale {
		if err := o.remove(name); err != nil {
			return err
		}
	}
	for _, name := range blocked {
		if err := o.move(name); err != nil {
			return err
		}
	}
	return o.replaceRecord(list)
}

func (o *Output) move(name string) error {
	if err := o.files.MkdirAll(o.path(path.Dir(name)), 0o777); err != nil {
		return err
	}
	return o.files.Rename(o.stage.path(name), o.path(name))
}

// remove deletes a file, and the folders that this leaves empty.
func (o *Output) remove(name string) error {
	if err := unlessMissing(o.files.Remove(o.path(name))); err != nil {
		return err
	}
	for dir := path.Dir(name); dir != "." && isEmpty(o.files, o.path(dir)); dir = path.Dir(dir) {
		if err := o.files.Remove(o.path(dir)); err != nil {
			return err
		}
	}
	return nil
}

func isEmpty(files afero.Fs, dir string) bool {
	folder, err := files.Open(dir)
	if err != nil {
		return false
	}
	defer func() { _ = folder.Close() }()
	names, _ := folder.Readdirnames(1)
	return len(names) == 0
}

func (o *Output) replaceRecord(list []byte) error {
	if err := o.stage.write(config.RecordName, list); err != nil {
		return err
	}
	return o.move(config.RecordName)
}
