package snapshot

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/notes"
)

// findUnnamed finds the release of a snapshot that was made while its product had no name, as the only one.
// Of the releases with its version, that is the one which shares the most notes with it. A tie gives nil.
func findUnnamed(c *catalog.Catalog, version string, archived func() (*notes.History, error)) (found *catalog.Release) {
	best := 0
	for _, release := range c.Releases {
		if release.Version != version {
			continue
		}
		if release.Product == "" {
			return nil // the snapshot is simply this one's
		}
		history, err := archived()
		if err != nil || len(history.Releases) == 0 {
			return nil
		}
		if shared := similarity(history.Releases[0], release.Release); shared > best {
			found, best = release, shared
		} else if shared == best {
			found = nil
		}
	}
	return found
}

// similarity counts the notes that two releases share, plus one if they come from the same file.
func similarity(then, now *notes.Release) (shared int) {
	texts := map[string]bool{}
	for _, note := range then.Notes {
		texts[note.Text] = true
	}
	for _, note := range now.Notes {
		if texts[note.Text] {
			shared++
		}
	}
	if then.Source.File == now.Source.File {
		shared++
	}
	return shared
}

// hasUnnamed reports whether the folder has a snapshot of a release from before its product had a name.
func (f *destination) hasUnnamed(c *catalog.Catalog, release *catalog.Release) bool {
	return release.Product != "" && slices.ContainsFunc([]string{archive.Zip, archive.TarGz}, func(extension string) bool {
		name := stemOf("", release.Version) + "." + extension
		read := func() (*notes.History, error) { return archive.ReadHistory(f.files, f.path(name)) }
		return slices.Contains(f.names, name) && findUnnamed(c, release.Version, read) == release
	})
}
