package format

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/limits"
)

// includer returns what opens the files that the document includes. They must lie in its checkout, or in the project.
func (d *Document) includer(files afero.Fs) func(from, name string) (path, text string, err error) {
	if d.IsPipe {
		return nil
	}
	return func(from, name string) (path, text string, err error) {
		path = filepath.Join(filepath.Dir(from), filepath.FromSlash(name))
		if err := limits.NewFence(files, d.ProjectDir).Around(filepath.Dir(d.Path)).Check(path); err != nil {
			return "", "", err
		}
		d.Included = append(d.Included, path)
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
func withoutRepeatedIncludes(documents []*Document) []*Document {
	isSource := map[string]bool{}
	for _, doc := range documents {
		isSource[filepath.Clean(doc.Path)] = true
	}
	for i, doc := range documents {
		for _, path := range doc.Included {
			if isSource[path] && path != filepath.Clean(doc.Path) {
				documents[i] = documents[i].withoutReleasesOf(doc.Input(nil).NameOf(path))
			}
		}
	}
	return documents
}

func (d *Document) withoutReleasesOf(name string) *Document {
	rest := *d
	rest.Releases, rest.Drafts = nil, nil
	for i, draft := range d.Drafts {
		if draft.Release.Source.File != name {
			rest.Releases, rest.Drafts = append(rest.Releases, d.Releases[i]), append(rest.Drafts, draft)
		}
	}
	return &rest
}
