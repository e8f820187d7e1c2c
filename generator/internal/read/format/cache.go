package format

import (
	"context"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/read/discover"
)

// Cache reads files as documents. It remembers the last load, so that the next parses only what has changed.
type Cache struct {
	files afero.Fs
	// documents are keyed by path.
	documents   map[string]*Document
	resolutions map[*Document]resolution
}

// NewCache returns an empty cache that reads from files.
func NewCache(files afero.Fs) *Cache { return &Cache{files: files} }

// Read returns a document for each file, in the order of the list, or nil if the context ends first.
// The rule decides which other files a document may include.
func (c *Cache) Read(ctx context.Context, list []discover.File, rule *publishable.Rule) []*Document {
	files, posts := newDisk(ctx, c.files, rule), findPosts(list)
	documents := make([]*Document, len(list))
	parallel.Each(len(list), parallel.Cores(), func(i int) {
		if ctx.Err() == nil {
			documents[i] = read(files, list[i], posts[i], c.documents[list[i].Path])
		}
	})
	if ctx.Err() != nil {
		return nil
	}
	c.documents = make(map[string]*Document, len(list))
	for _, doc := range documents {
		c.documents[doc.Path] = doc
	}
	return withoutRepeatedIncludes(c.resolveAll(numberPosts(documents)))
}

// Len returns how many documents the cache holds.
func (c *Cache) Len() int { return len(c.documents) }

// Included returns the paths of the files that the documents of the last load included.
func (c *Cache) Included() (paths []string) {
	for _, doc := range c.documents {
		paths = append(paths, doc.Included...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
