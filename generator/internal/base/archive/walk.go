package archive

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
)

var (
	errNoArchive   = errors.New("it is neither a zip nor a tar.gz file")
	errPlainFolder = errors.New("it is a folder without " + ManifestName)
)

func damaged(err error) error { return fmt.Errorf("it is truncated or damaged (%w)", err) }

// walk visits the files of an archive, each after checking its path, type and size. visit may return fs.SkipAll.
func walk(files afero.Fs, path string, visit func(member) error) error {
	file, info, err := limits.Open(files, path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if info.IsDir() {
		return ignoreSkipAll(walkFolder(files, path, checking(0, visit)))
	}
	magic := make([]byte, 2)
	_, _ = file.ReadAt(magic, 0) // a shorter file matches neither
	switch {
	case bytes.Equal(magic, []byte("PK")):
		err = walkZip(file, info.Size(), checking(info.Size(), visit))
	case bytes.Equal(magic, []byte{0x1f, 0x8b}):
		err = walkTarGz(io.NewSectionReader(file, 0, info.Size()), checking(info.Size(), visit))
	case info.Size() == 0:
		err = errors.New("it is empty")
	default:
		err = errNoArchive
	}
	return ignoreSkipAll(err)
}

func ignoreSkipAll(err error) error {
	if errors.Is(err, fs.SkipAll) {
		return nil
	}
	return err
}

// checking wraps visit in the checks of each member's path, type and size. packed is the size of the archive.
func checking(packed int64, visit func(member) error) func(member) error {
	var spent budget
	seen := map[string]bool{}
	return func(m member) error {
		// Tools that repack a folder add "./" and entries for folders.
		m.name = strings.TrimPrefix(m.name, "./")
		if err := spent.spend(m.name, m.size); err != nil {
			return err
		}
		if m.mode.IsDir() {
			if m.name == "" || m.name == "." {
				return nil
			}
			return checkPath(strings.TrimSuffix(m.name, "/"))
		}
		switch err := checkPath(m.name); {
		case err != nil:
			return err
		case !m.mode.IsRegular():
			return fmt.Errorf("%s is a link or a device, not a file", m.name)
		case seen[m.name]:
			return fmt.Errorf("it holds %s twice", m.name)
		}
		seen[m.name], m.maxHeld = true, limits.Held(packed)
		return visit(m)
	}
}

// walkFolder visits the files of an unpacked snapshot.
func walkFolder(files afero.Fs, dir string, visit func(member) error) error {
	if found, _ := afero.Exists(files, filepath.Join(dir, ManifestName)); !found {
		return errPlainFolder
	}
	return afero.Walk(files, dir+string(filepath.Separator), func(path string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		name, err := filepath.Rel(dir, path)
		if err != nil {
			return err
		}
		open := func() (io.ReadCloser, error) { return files.Open(path) }
		return visit(member{name: filepath.ToSlash(name), size: info.Size(), mode: info.Mode(), open: open})
	})
}

// walkZip can trust the stated sizes: the zip package fails on an entry that unpacks to more.
func walkZip(file io.ReaderAt, size int64, visit func(member) error) error {
	reader, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return damaged(err)
	}
	for _, entry := range reader.File {
		size := int64(min(entry.UncompressedSize64, math.MaxInt64))
		if err := visit(member{name: entry.Name, size: size, mode: entry.Mode(), open: entry.Open}); err != nil {
			return err
		}
	}
	return nil
}

func walkTarGz(file io.Reader, visit func(member) error) error {
	unpacker, err := gzip.NewReader(bufio.NewReaderSize(file, 1<<16))
	if err != nil {
		return damaged(err)
	}
	// Headers and padding are outside the sum of the files' sizes, and need a bound too.
	stream := &io.LimitedReader{R: unpacker, N: 2 * largestTotal}
	reader := tar.NewReader(stream)
	open := func() (io.ReadCloser, error) { return io.NopCloser(reader), nil }
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return readTrailer(stream)
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return damaged(err)
		}
		mode := header.FileInfo().Mode()
		if header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeDir {
			mode = fs.ModeIrregular
		}
		if err := visit(member{name: header.Name, size: header.Size, mode: mode, open: open}); err != nil {
			return err
		}
	}
}

// readTrailer reads on to gzip's own checksum, which lies after the end of the tar.
func readTrailer(stream *io.LimitedReader) error {
	if _, err := io.Copy(io.Discard, stream); err != nil {
		return damaged(err)
	}
	if stream.N == 0 {
		return new(budget).spend("its padding", math.MaxInt64)
	}
	return nil
}
