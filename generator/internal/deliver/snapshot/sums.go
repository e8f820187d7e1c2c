package snapshot

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

// sumsName is the list of a folder's archives, in the form that `sha256sum -c` reads.
const sumsName = "SHA256SUMS"

var codeSumDiffers = diag.Define("snapshot-sum-differs", diag.Warning)

// writeSums adds the folder's snapshots to the list, and leaves its other lines alone. A snapshot that was not just
// written keeps the sum that it had, so that damage is never recorded as the truth.
func (f *destination) writeSums(written map[string]bool) (warnings diag.List, _ error) {
	before, err := afero.ReadFile(f.files, f.path(sumsName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, unwritable(f.path(sumsName), err)
	}
	names, err := archivesIn(f.files, f.dir)
	if err != nil {
		return nil, unwritable(f.path(sumsName), err)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !f.isSnapshot(name) })
	text, recorded := splitSums(string(before), names)
	for _, name := range names {
		sum, err := f.checksum(name)
		if err != nil {
			return nil, err
		}
		if old := recorded[name]; old != "" && !strings.EqualFold(old, sum) && !written[name] {
			sum = old
			warnings = append(warnings, codeSumDiffers.At(f.path(name), 0, "it has changed since %s listed it", sumsName).
				WithFix("Run `annals verify` on it. Restore it, or delete its line from %s to accept it.", sumsName))
		}
		text = fmt.Appendf(text, "%s  %s\n", sum, name)
	}
	if string(text) == string(before) {
		return warnings, nil
	}
	return warnings, f.write(sumsName, text)
}

// isSnapshot is false for an archive that holds something else, such as a release's binaries. A damaged snapshot is one still.
func (f *destination) isSnapshot(name string) bool {
	_, err := archive.ReadManifest(f.files, f.path(name))
	return err == nil || strings.HasPrefix(name, stemOf("", "")) && !errors.Is(err, archive.ErrNotSnapshot)
}

// splitSums returns the lines that are not about one of the sorted names, and the sums of those that are.
func splitSums(text string, names []string) (others []byte, sums map[string]string) {
	sums = map[string]string{}
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		name = path.Clean(strings.TrimLeft(name, " *"))
		if _, found := slices.BinarySearch(names, name); found {
			sums[name] = sum
		} else {
			others = append(others, strings.TrimSuffix(line, "\n")+"\n"...)
		}
	}
	return others, sums
}

func (f *destination) checksum(name string) (string, error) {
	file, _, err := limits.Open(f.files, f.path(name))
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

func isArchive(name string) bool {
	return archive.HasName(name) && name[0] != '.' && !strings.ContainsAny(name, "\\\r\n")
}

// archivesIn returns the sorted names of a folder's zip and tar.gz files.
func archivesIn(files afero.Fs, dir string) (names []string, _ error) {
	if info, err := files.Stat(dir); err == nil && !info.IsDir() {
		return nil, errors.New("it is not a folder")
	}
	entries, err := afero.ReadDir(files, dir)
	for _, entry := range entries {
		if !entry.IsDir() && isArchive(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}
