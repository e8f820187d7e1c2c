package format

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/limits"
)

// admit returns an error unless a file that the document names may be published with it.
// The file must lie in the document's checkout, or in the project.
func (d *Document) admit(files disk, path string) error {
	if err := limits.NewFence(files, d.ProjectDir).Around(filepath.Dir(d.Path)).Check(path); err != nil {
		return err
	}
	d.Included = append(d.Included, path)
	if _, err := files.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file")
	}
	return files.checkPublishable(path)
}

// includer returns the function that opens the files which the document includes.
func (d *Document) includer(files disk) func(from, name string) (path, text string, err error) {
	if d.IsPipe {
		return nil
	}
	return func(from, name string) (path, text string, err error) {
		path = filepath.Join(filepath.Dir(from), filepath.FromSlash(name))
		if err := d.admit(files, path); err != nil {
			return "", "", err
		}
		data, err := limits.ReadFile(files, path)
		if err != nil {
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
// A picture, or a file that was passed over, is no such source.
func withoutRepeatedIncludes(documents []*Document) []*Document {
	isSource := map[string]bool{}
	for _, doc := range documents {
		isSource[filepath.Clean(doc.Path)] = len(doc.Releases) > 0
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
