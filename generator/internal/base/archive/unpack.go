package archive

import (
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/afero"
)

// Entry is a file of a snapshot while it is being unpacked.
type Entry struct {
	// Name is relative to the manifest.
	Name string
	Size int64
	// Content can be read once, until the next entry is visited.
	Content io.Reader

	member member
	file   string
}

// Bytes reads the whole content, unless it is out of all proportion to the size of the archive.
func (e Entry) Bytes() ([]byte, error) {
	data, err := e.member.hold(e.Content)
	return data, refusal(e.file, err)
}

// Unpack visits the files of a snapshot one at a time, all but the manifest, and holds none in memory.
// It verifies them as it goes, so if it fails, all that it has visited is to be dropped.
func Unpack(files afero.Fs, file string, visit func(Entry) error) error {
	s, err := readManifest(files, file)
	if err != nil {
		return err
	}
	var visitErr error
	err = walk(files, file, func(m member) error {
		name, inRoot := strings.CutPrefix(m.name, s.root)
		s.found[m.name] = m.digest(func(content io.Reader) error {
			if inRoot && name != ManifestName {
				visitErr = visit(Entry{Name: name, Size: m.size, Content: content, member: m, file: file})
			}
			return visitErr
		})
		if s.found[m.name].damaged {
			visitErr = nil // it follows from the damage, which differences names
		}
		return visitErr
	})
	switch {
	case visitErr != nil:
		return visitErr
	case err != nil:
		return refusal(file, err)
	}
	return s.differences().Err()
}

// ReadFile returns one file that the manifest lists, and with which it must agree.
func ReadFile(files afero.Fs, file, name string) (data []byte, found bool, err error) {
	s, err := readManifest(files, file)
	if err != nil {
		return nil, false, err
	}
	listed, found := s.manifest.find(name)
	if !found {
		return nil, false, nil
	}
	err = walk(files, file, func(m member) error {
		if m.name != s.root+name {
			return nil
		}
		s.found[m.name] = m.digest(func(content io.Reader) (err error) {
			data, err = io.ReadAll(content)
			return err
		})
		return fs.SkipAll
	})
	if err != nil {
		return nil, true, refusal(file, err)
	}
	return data, true, s.compare(listed).Err()
}
