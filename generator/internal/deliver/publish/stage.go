package publish

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/spf13/afero"
)

const stageName = ".annals-staging"

// stage is the hidden folder that a build writes to.
type stage struct {
	files afero.Fs
	dir   string
	// beside says that the stage lies next to the output and can take its place. Otherwise it lies in it.
	beside bool
	// fast is nil where files must be written through afero.
	fast    *fastFolder
	folders sync.Map
}

func newStage(files afero.Fs, output string, outputExists bool) (*stage, error) {
	inside := filepath.Join(output, stageName)
	beside := filepath.Join(filepath.Dir(output), stageName+"-"+filepath.Base(output))
	for _, leftover := range []string{inside, beside} {
		if _, err := lstat(files, leftover); err == nil {
			if err := files.RemoveAll(leftover); err != nil {
				return nil, err
			}
		}
	}
	s := &stage{files: files, dir: beside, beside: true}
	if outputExists {
		s.dir, s.beside = inside, false
	}
	if err := files.MkdirAll(s.dir, 0o777); err != nil {
		return nil, err
	}
	// The move fails if the output is a mount point or its parent is read-only, and then so would the exchange.
	if outputExists && mayExchange(files, output) && files.Rename(inside, beside) == nil {
		s.dir, s.beside = beside, true
	}
	if onDisk(files) {
		s.fast = openFastFolder(s.dir)
	}
	return s, nil
}

// mayExchange is false for the working folder: the user's shell would be left in a folder that is gone.
func mayExchange(files afero.Fs, output string) bool {
	return canExchange && onDisk(files) && !contains(files, output, realPath(files, "."))
}

func (s *stage) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

func (s *stage) write(name string, data []byte) error {
	if err := s.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	if s.fast != nil {
		return s.fast.write(name, data)
	}
	return afero.WriteFile(s.files, s.path(name), data, 0o666)
}

// makeFolder costs one system call for each folder, where MkdirAll would cost three or more.
func (s *stage) makeFolder(name string) error {
	if _, made := s.folders.Load(name); made || name == "." {
		return nil
	}
	err := s.makeFolder(path.Dir(name))
	if err != nil {
		return err
	}
	if s.fast != nil {
		err = s.fast.mkdir(name)
	} else {
		err = s.files.Mkdir(s.path(name), os.ModePerm)
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	s.folders.Store(name, true)
	return nil
}

// remove may fail silently: the next build tries again, and reports it.
func (s *stage) remove() {
	if s.fast != nil {
		s.fast.close()
	}
	_ = s.files.RemoveAll(s.dir)
}
