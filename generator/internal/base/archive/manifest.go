// Package archive is the file format of snapshots: a zip or tar.gz that holds one folder, with a site, its notes as
// JSON, and a manifest of every other file.
package archive

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// Format is the number of the format that this package writes, and the highest that it reads.
const Format = 1

// The two files that a snapshot has besides its site. No file of a user's is likely to have these names.
const (
	ManifestName = "annals-manifest.json"
	NotesName    = "annals-notes.json"
)

// The containers, named as their files end.
const (
	Zip   = "zip"
	TarGz = "tar.gz"
)

// The limits of a snapshot, unpacked.
const (
	maxFiles     = limits.MaxArchivedFiles
	largestFile  = limits.MaxArchivedFileSize
	largestTotal = limits.MaxArchiveSize
)

// Manifest says what a snapshot is of, and lists its files.
type Manifest struct {
	Format  int    `json:"format"`
	Product string `json:"product,omitempty"`
	Version string `json:"version"`
	// History says that the snapshot holds the release's whole lineage.
	History bool   `json:"history"`
	Files   []File `json:"files"`
}

// File is an entry of a manifest. Path is relative to the manifest.
type File struct {
	Path   string `json:"path"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

func (m *Manifest) find(path string) (File, bool) {
	if at := slices.IndexFunc(m.Files, func(file File) bool { return file.Path == path }); at >= 0 {
		return m.Files[at], true
	}
	return File{}, false
}

// HasName reports whether a file is named like a snapshot.
func HasName(path string) bool {
	path = strings.ToLower(path)
	return strings.HasSuffix(path, "."+Zip) || strings.HasSuffix(path, "."+TarGz) || strings.HasSuffix(path, ".tgz")
}

// Checksum is the SHA-256 of data, as manifests and sha256sum write it.
func Checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func parseManifest(data []byte) (*Manifest, error) {
	manifest := new(Manifest)
	if err := decode(ManifestName, data, manifest); err != nil {
		return nil, err
	}
	if !validVersion(manifest.Version) {
		return nil, fmt.Errorf("%s names no version", ManifestName)
	}
	for _, file := range manifest.Files {
		if err := checkPath(file.Path); err != nil {
			return nil, err
		}
	}
	return manifest, nil
}

// newerFormat is the error for a file that a later annals wrote.
type newerFormat int

func (f newerFormat) Error() string {
	return fmt.Sprintf("it has format %d, and this annals reads no format newer than %d", int(f), Format)
}

// decode looks at the format number first, since a newer format may have changed every other field.
func decode(name string, data []byte, value any) error {
	var head struct {
		Format int `json:"format"`
	}
	err := json.Unmarshal(data, &head)
	switch {
	case err != nil:
	case head.Format > Format:
		return newerFormat(head.Format)
	case head.Format < 1:
		err = errors.New("it has no format number")
	default:
		err = json.Unmarshal(data, value)
	}
	if err != nil {
		return fmt.Errorf("%s is malformed: %w", name, err)
	}
	return nil
}

func validVersion(text string) bool {
	_, ok := version.Parse(text)
	return ok || text == notes.Unreleased
}

// checkPath is the same on every system, so that what one accepts is safe to unpack on all.
func checkPath(name string) error {
	hasDrive := len(name) > 1 && name[1] == ':'
	if !fs.ValidPath(name) || name == "." || hasDrive || strings.ContainsAny(name, "\\\x00") {
		return fmt.Errorf("the path %q leaves the archive's root", name)
	}
	return nil
}

// budget adds up the entries of an archive against the limits.
type budget struct{ files, bytes int64 }

func (b *budget) spend(name string, size int64) error {
	b.files++
	b.bytes += size
	switch {
	case size < 0 || size > largestFile:
		return fmt.Errorf("%s is larger than the limit of %d MiB for one file", name, largestFile>>20)
	case b.bytes > largestTotal:
		return fmt.Errorf("it unpacks to more than the limit of %d GiB", largestTotal>>30)
	case b.files > maxFiles:
		return fmt.Errorf("it has more than the limit of %d files", maxFiles)
	}
	return nil
}
