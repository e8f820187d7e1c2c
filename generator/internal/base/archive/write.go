package archive

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"time"
)

// Every entry has this time and mode, so that the bytes depend on names and contents alone.
var epoch = time.Date(2000, time.January, 1, 12, 0, 0, 0, time.UTC)

const mode = 0o644

type entry struct {
	name string
	data []byte
}

// Write packs files into the folder root of a container. It fills in the manifest's Format and Files.
func Write(w io.Writer, container, root string, manifest Manifest, files map[string][]byte) error {
	entries, err := arrange(root, manifest, files)
	switch {
	case err != nil:
		return err
	case container == Zip:
		return writeZip(w, entries)
	case container == TarGz:
		return writeTarGz(w, entries)
	}
	return fmt.Errorf("unknown format %q: use %s or %s", container, Zip, TarGz)
}

// arrange puts the manifest first, where a reader of a tar finds it without unpacking the rest.
func arrange(root string, manifest Manifest, files map[string][]byte) ([]entry, error) {
	if _, taken := files[ManifestName]; taken {
		return nil, fmt.Errorf("the site has a file of its own named %s", ManifestName)
	}
	manifest.Format, manifest.Files = Format, nil
	entries := []entry{{name: path.Join(root, ManifestName)}}
	var spent budget
	for _, name := range slices.Sorted(maps.Keys(files)) {
		data := files[name]
		if err := errors.Join(checkPath(name), spent.spend(name, int64(len(data)))); err != nil {
			return nil, err
		}
		manifest.Files = append(manifest.Files, File{Path: name, Size: int64(len(data)), SHA256: Checksum(data)})
		entries = append(entries, entry{path.Join(root, name), data})
	}
	text, err := json.MarshalIndent(manifest, "", "  ")
	text = append(text, '\n')
	entries[0].data = text
	return entries, errors.Join(err, spent.spend(ManifestName, int64(len(text))))
}

func writeZip(w io.Writer, entries []entry) error {
	packer := zip.NewWriter(w)
	for _, entry := range entries {
		header := &zip.FileHeader{Name: entry.name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(mode)
		file, err := packer.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(entry.data); err != nil {
			return err
		}
	}
	return packer.Close()
}

func writeTarGz(w io.Writer, entries []entry) error {
	compressor := gzip.NewWriter(w)
	packer := tar.NewWriter(compressor)
	for _, entry := range entries {
		header := &tar.Header{Typeflag: tar.TypeReg, Name: entry.name, Size: int64(len(entry.data)), Mode: mode, ModTime: epoch}
		if err := packer.WriteHeader(header); err != nil {
			return err
		}
		if _, err := packer.Write(entry.data); err != nil {
			return err
		}
	}
	return errors.Join(packer.Close(), compressor.Close())
}
