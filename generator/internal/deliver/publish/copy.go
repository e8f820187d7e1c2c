package publish

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"path"

	"github.com/spf13/afero"
)

// largestInMemory is the size up to which a file is quicker written from memory.
const largestInMemory = 1 << 20

// Copy takes one file of a site, of any size. It may be called concurrently.
type Copy = func(name string, size int64, content io.Reader) error

// Copy is Write for a file that may be too large to hold in memory.
func (o *Output) Copy(name string, size int64, content io.Reader) error {
	if size <= largestInMemory {
		data, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		return o.Write(name, data)
	}
	if err := o.checkName(name); err != nil {
		return err
	}
	recorded, exact := crc32.NewIEEE(), sha256.New()
	if err := o.stage.copy(name, io.TeeReader(content, io.MultiWriter(recorded, exact))); err != nil {
		return o.failure(err)
	}
	same, err := o.hasSame(name, size, func(path string) bool {
		old := sha256.New()
		return hashFile(o.files, path, old) == nil && bytes.Equal(old.Sum(nil), exact.Sum(nil))
	})
	if err == nil && same {
		err = o.files.Remove(o.stage.path(name))
	}
	if err == nil {
		err = o.addToRecord(name, size, recorded.Sum32(), !same)
	}
	return o.failure(err)
}

func (s *stage) copy(name string, content io.Reader) error {
	if err := s.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	file, err := s.files.OpenFile(s.path(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

func hashFile(files afero.Fs, path string, into hash.Hash) error {
	file, err := files.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(into, file)
	return errors.Join(err, file.Close())
}
