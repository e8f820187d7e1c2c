package format

import (
	"errors"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/notes"
)

// locateMedia finds the files of the pictures and videos that the document's releases show.
// One that is missing or may not be published is dropped, and so its link leads to the repository, as any other does.
func (d *Document) locateMedia(files disk) {
	releases := d.Releases
	for _, draft := range d.Drafts {
		releases = append(releases, &draft.Release)
	}
	var withheld []string
	for _, release := range releases {
		for i := range release.Media {
			media := &release.Media[i]
			file := d.mediaFile(files, *media)
			if file == "" {
				continue
			}
			switch err := d.admit(files, file); {
			case err == nil:
				media.Path, media.Place = file, d.placeInProject(files, file)
			case errors.Is(err, publishable.ErrIgnored), errors.Is(err, publishable.ErrHidden):
				withheld = append(withheld, file)
			case errors.As(err, new(*repo.Gap)):
				d.Diagnostics = append(d.Diagnostics, publishable.Undecided(filepath.Dir(file), err))
				return
			}
		}
		if release.Media = slices.DeleteFunc(release.Media, func(m notes.Media) bool { return m.Place == "" }); len(release.Media) == 0 {
			release.Media = nil
		}
	}
	d.Diagnostics = append(d.Diagnostics, publishable.Report(withheld)...)
}

// mediaFile returns the path of an existing picture or video, or "". An export states the place of each, and
// an unpacked snapshot has its own copies.
func (d *Document) mediaFile(files disk, media notes.Media) string {
	ref, err := url.Parse(media.Ref)
	if err != nil || d.IsPipe {
		return ""
	}
	var candidates []string
	switch dir := filepath.Dir(d.Path); {
	case filepath.Base(d.Path) == archive.NotesName && media.Place != "":
		candidates = []string{filepath.Join(dir, media.Name()), filepath.Join(d.ProjectDir, media.Place)}
	case media.Place != "":
		candidates = []string{filepath.Join(d.ProjectDir, media.Place)}
	case strings.HasPrefix(ref.Path, "/"):
		candidates = []string{filepath.Join(rootOf(files, d.Path), ref.Path)}
	default:
		// The text may be in an included file, which is named from beside the document.
		from, _ := filepath.Rel(path.Dir(d.Name), path.Dir(media.File))
		candidates = []string{filepath.Join(dir, from, ref.Path)}
	}
	for _, file := range candidates {
		if info, err := files.Stat(file); err == nil && info.Mode().IsRegular() && markup.IsMedia(limits.RealPath(files, file)) {
			return file
		}
	}
	return ""
}

// placeInProject returns a file's path from the project's folder. For one that lies elsewhere it returns only the name,
// since an export must hold no path of the machine.
func (d *Document) placeInProject(files disk, file string) string {
	place, inside := limits.Below(limits.RealPath(files, d.ProjectDir), limits.RealPath(files, file))
	if !inside {
		return filepath.Base(file)
	}
	return filepath.ToSlash(place)
}

// locateInSnapshot points the media of a snapshot's releases at the archive, which has a copy of each.
func (d *Document) locateInSnapshot() {
	for _, release := range d.Releases {
		for i := range release.Media {
			release.Media[i].Path = d.Path
		}
	}
}
