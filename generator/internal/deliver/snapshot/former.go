package snapshot

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/notes"
)

// formerRelease finds the release of a snapshot that was made while its product had no name: of those that have its
// version, the one that shares most with its notes. It is nil if none does, or two do alike.
func formerRelease(c *catalog.Catalog, version string, archived func() (*notes.History, error)) (found *catalog.Release) {
	most := 0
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
		if shared := likeness(history.Releases[0], release.Release); shared > most {
			found, most = release, shared
		} else if shared == most {
			found = nil
		}
	}
	return found
}

// likeness counts the notes that two releases share, and their file if that has not moved.
func likeness(then, now *notes.Release) (shared int) {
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

// hasFormer reports whether the folder has such a snapshot of a release.
func (f *folder) hasFormer(c *catalog.Catalog, release *catalog.Release) bool {
	return release.Product != "" && slices.ContainsFunc([]string{archive.Zip, archive.TarGz}, func(extension string) bool {
		name := stemOf("", release.Version) + "." + extension
		read := func() (*notes.History, error) { return archive.ReadHistory(f.files, f.path(name)) }
		return slices.Contains(f.names, name) && formerRelease(c, release.Version, read) == release
	})
}
