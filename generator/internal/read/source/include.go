package source

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/limits"
)

// includer returns what opens the files that the document includes. They must lie in its checkout, or in the project.
func (d *document) includer(files afero.Fs) func(from, name string) (path, text string, err error) {
	if d.isPipe {
		return nil
	}
	return func(from, name string) (path, text string, err error) {
		path = filepath.Join(filepath.Dir(from), filepath.FromSlash(name))
		if err := limits.NewFence(files, d.projectDir).Around(filepath.Dir(d.path)).Check(path); err != nil {
			return "", "", err
		}
		d.included = append(d.included, path)
		data, err := limits.ReadFile(files, path)
		if errors.Is(err, fs.ErrNotExist) {
			return "", "", errors.New("there is no such file")
		} else if err != nil {
			return "", "", err
		}
		decoded := charset.Decode(data)
		if decoded.Binary {
			return "", "", errors.New("it is not text")
		}
		return path, string(decoded.Bytes), nil
	}
}

// withoutRepeatedIncludes drops the releases that a document has from including another source, as a page of the docs may.
func withoutRepeatedIncludes(documents []*document) []*document {
	isSource := map[string]bool{}
	for _, doc := range documents {
		isSource[filepath.Clean(doc.path)] = true
	}
	for i, doc := range documents {
		for _, path := range doc.included {
			if isSource[path] && path != filepath.Clean(doc.path) {
				documents[i] = documents[i].withoutReleasesOf(doc.input(nil).NameOf(path))
			}
		}
	}
	return documents
}

func (d *document) withoutReleasesOf(name string) *document {
	rest := *d
	rest.releases, rest.drafts = nil, nil
	for i, draft := range d.drafts {
		if draft.Release.Source.File != name {
			rest.releases, rest.drafts = append(rest.releases, d.releases[i]), append(rest.drafts, draft)
		}
	}
	return &rest
}

// Included returns the paths of the files that the sources included in the last load.
func (l *Loader) Included() (paths []string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, doc := range l.documents {
		paths = append(paths, doc.included...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
