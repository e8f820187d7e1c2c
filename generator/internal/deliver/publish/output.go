// Package publish writes a site into its output folder, together with the files that hosts read.
//
// A build writes only what differs from the output, and only to a staging folder. Commit then makes that the
// output in one step. The output holds a record of the files that annals wrote; all others are the user's.
package publish

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
)

var (
	codeOutput  = diag.Define("bad-output", diag.Error)
	codeForeign = diag.Define("foreign-file", diag.Error)
)

// Summary counts the files of a published site.
type Summary struct {
	Files, Pages int
	Bytes        int64
	// Changed counts the files that were written, Removed the stale ones.
	Changed, Removed int
}

// Output is an output folder while a site is written to it.
type Output struct {
	files afero.Fs
	// name is the folder as the user gave it, dir its real path.
	name, dir string
	exists    bool
	previous  record
	stage     *stage
	unlock    func()
	// folders remembers which folders of the site the output has already.
	folders sync.Map

	mutex   sync.Mutex
	written record
	changed map[string]bool
	summary Summary
}

// Open begins a build into dir. It waits for another build into the same folder, and clears what a killed one left.
func Open(files afero.Fs, dir string, cfg *config.Config) (*Output, error) {
	o := &Output{files: files, name: dir, dir: realPath(files, dir), written: record{}, changed: map[string]bool{}}
	if err := o.checkPlace(cfg); err != nil {
		return nil, err
	}
	o.unlock = lock(files, o.dir)
	if err := o.begin(); err != nil {
		o.unlock()
		return nil, o.failure(err)
	}
	return o, nil
}

func (o *Output) begin() error {
	info, err := o.files.Stat(o.dir)
	switch {
	case err == nil && !info.IsDir():
		return errors.New("it is a file, not a folder")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	o.exists = err == nil
	if o.previous, err = readRecord(o.files, o.dir); err != nil {
		return err
	}
	o.stage, err = newStage(o.files, o.dir, o.exists)
	return err
}

// Write adds a file to the site. It may be called concurrently, and does not keep data.
func (o *Output) Write(name string, data []byte) error {
	if err := o.checkName(name); err != nil {
		return err
	}
	same, err := o.hasSame(name, int64(len(data)), func(path string) bool {
		old, err := afero.ReadFile(o.files, path)
		return err == nil && bytes.Equal(old, data)
	})
	if err == nil {
		err = o.addToRecord(name, int64(len(data)), crc32.ChecksumIEEE(data), !same)
	}
	if err == nil && !same {
		err = o.stage.write(name, data)
	}
	return o.failure(err)
}

func (o *Output) checkName(name string) error {
	if !validName(name) {
		return o.failure(fmt.Errorf("%q cannot be the name of a file of the site", name))
	}
	return nil
}

func (o *Output) addToRecord(name string, size int64, sum uint32, changed bool) error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.written.has(name) {
		return fmt.Errorf("the site has two files named %s", name)
	}
	o.written.add(name, sum)
	o.summary.Files++
	o.summary.Bytes += size
	if strings.HasSuffix(name, ".html") {
		o.summary.Pages++
	}
	if changed {
		o.changed[name] = true
		o.summary.Changed++
	}
	return nil
}

// hasSame reports whether the output has this very file already. It fails if something of the user's is in the way.
func (o *Output) hasSame(name string, size int64, isSame func(path string) bool) (bool, error) {
	if present, err := o.hasFolder(path.Dir(name)); !present {
		return false, err
	}
	info, err := lstat(o.files, o.path(name))
	if err != nil {
		return false, unlessMissing(err)
	}
	if info.Mode().IsRegular() && info.Size() == size && isSame(o.path(name)) {
		return true, nil
	}
	if info.Mode().IsRegular() && o.previous.has(name) {
		return false, nil
	}
	return false, o.checkRemovable(name)
}

// hasFolder never follows a link, so that nothing is written or removed outside the output.
func (o *Output) hasFolder(name string) (bool, error) {
	if name == "." || !o.exists {
		return o.exists, nil
	}
	if present, known := o.folders.Load(name); known {
		return present.(bool), nil
	}
	if present, err := o.hasFolder(path.Dir(name)); !present {
		return false, err
	}
	info, err := lstat(o.files, o.path(name))
	present := err == nil && info.IsDir()
	if err == nil && !present {
		err = o.checkRemovable(name)
	}
	if err = unlessMissing(err); err == nil {
		o.folders.Store(name, present)
	}
	return present, err
}

// checkRemovable fails unless all that lies at or under name is as annals wrote it.
func (o *Output) checkRemovable(name string) error {
	return afero.Walk(o.files, o.path(name), func(file string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		inside := name + filepath.ToSlash(strings.TrimPrefix(file, o.path(name)))
		if o.isOurs(inside) {
			return nil
		}
		return codeForeign.At(filepath.Join(o.name, inside), 0, "the site needs this place, but annals did not write what is there").
			WithFix("Move it away (a file of your own belongs in static/), or choose another output folder with -o.")
	})
}

// isOurs reports whether the output's file is still what an earlier build wrote.
func (o *Output) isOurs(name string) bool {
	if !o.previous.has(name) {
		return false
	}
	if info, err := lstat(o.files, o.path(name)); err != nil || !info.Mode().IsRegular() {
		return false
	}
	sum := crc32.NewIEEE()
	return hashFile(o.files, o.path(name), sum) == nil && o.previous.matches(name, sum.Sum32())
}

// Abort drops what was written and leaves the output as it was. After Commit it does nothing.
func (o *Output) Abort() {
	if o.stage != nil {
		o.stage.remove()
		o.stage = nil
		o.unlock()
	}
}

func (o *Output) path(name string) string { return filepath.Join(o.dir, filepath.FromSlash(name)) }

func (o *Output) failure(err error) error {
	if err == nil || errors.As(err, new(diag.Diagnostic)) {
		return err
	}
	// The staging folder's path means nothing to the user, and the output's own is said already.
	if inPath, ok := errors.AsType[*fs.PathError](err); ok && (strings.Contains(inPath.Path, stageName) || inPath.Path == o.dir) {
		err = inPath.Err
	}
	return codeOutput.At(o.name, 0, "cannot write the site: %v", err)
}

func lstat(files afero.Fs, name string) (fs.FileInfo, error) {
	if links, ok := files.(afero.Lstater); ok {
		info, _, err := links.LstatIfPossible(name)
		return info, err
	}
	return files.Stat(name)
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
