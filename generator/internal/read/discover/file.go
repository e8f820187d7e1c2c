package discover

import (
	"path/filepath"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/read/manifest"
)

// File is a file to read, with all that its reading depends on besides its content.
type File struct {
	// Path is as the user gave it, and Name as positions have it.
	Path, Name string
	// Place is its path in the repository, if that is known.
	Place string
	// Named says that the user named this very file, not just a folder that holds it.
	Named bool
	// IsPipe says that it is standard input or a named pipe, and piped is what that gave.
	IsPipe bool
	piped  []byte
	// Product, Repository and Forge are the configured ones, Remote is git's, and release is the value of --release.
	Product, Repository, Forge, Remote, release string
	Trackers                                    []config.Tracker
	// ProjectDir bounds what the file may include.
	ProjectDir string
	// Package is the manifest of the project or package that the file is about.
	Package manifest.Package
	// home is the folder of that project or package, or empty if only Path is known.
	home string
}

// Content returns the bytes of a file or a pipe.
func (f File) Content(files afero.Fs) ([]byte, error) {
	if f.IsPipe {
		return f.piped, nil
	}
	return limits.ReadFile(files, f.Path)
}

// Absolute returns the absolute form of a path, without following links.
func Absolute(name string) string {
	if full, err := filepath.Abs(name); err == nil {
		return full
	}
	return filepath.Clean(name)
}

// PlaceIn returns the slash-separated path of a file or folder from an absolute root.
// It is empty for the root itself, and for what lies outside it.
func PlaceIn(root, name string) string {
	place, inside := limits.Below(root, Absolute(name))
	if !inside || place == "." {
		return ""
	}
	return filepath.ToSlash(place)
}
