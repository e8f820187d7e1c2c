package archive

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
)

var (
	codeRefused = diag.Define("bad-snapshot", diag.Error)
	codeMissing = diag.Define("snapshot-file-missing", diag.Error)
	codeChanged = diag.Define("snapshot-file-changed", diag.Error)
	codeExtra   = diag.Define("snapshot-file-extra", diag.Error)
)

// ErrNotSnapshot is the cause when a valid zip or tar.gz holds something else.
var ErrNotSnapshot = errors.New("it has no " + ManifestName + ", so annals snapshot did not write it")

// ReadManifest reads no more of a snapshot than its manifest.
func ReadManifest(files afero.Fs, file string) (*Manifest, error) {
	s, err := readManifest(files, file)
	return s.manifest, err
}

func readManifest(files afero.Fs, file string) (*scanned, error) {
	s := &scanned{file: file, found: map[string]content{}}
	return s, s.conclude(walk(files, file, func(m member) error {
		if !isAtRoot(m.name, ManifestName) {
			return nil
		}
		return cmp.Or(s.takeManifest(m), fs.SkipAll)
	}))
}

// Verify compares a snapshot with its manifest. Its error is a diag.List with each missing, changed or extra file,
// or with the reason why the snapshot cannot be read at all.
func Verify(files afero.Fs, file string) (*Manifest, error) {
	read, err := scan(files, file, func(string) bool { return true }, false)
	if err != nil {
		return nil, err
	}
	return read.manifest, read.differences().Err()
}

// scanned is a snapshot as it was found.
type scanned struct {
	file     string
	manifest *Manifest
	// root is the folder of the manifest, with its slash. The keys of found include it.
	root  string
	found map[string]content
}

// scan reads the manifest and the wanted files. It goes on past a file that does not unpack, to name the others too.
func scan(files afero.Fs, file string, wanted func(name string) bool, keep bool) (*scanned, error) {
	s := &scanned{file: file, found: map[string]content{}}
	return s, s.conclude(walk(files, file, func(m member) error {
		switch {
		case s.manifest == nil && isAtRoot(m.name, ManifestName):
			return s.takeManifest(m)
		case wanted(m.name):
			s.found[m.name] = m.read(keep)
		}
		return nil
	}))
}

func (s *scanned) takeManifest(m member) (err error) {
	switch found := m.read(true); {
	case found.damaged:
		return damaged(found.err)
	case found.err != nil:
		return found.err
	default:
		s.root = strings.TrimSuffix(m.name, ManifestName)
		s.manifest, err = parseManifest(found.data)
		return err
	}
}

// conclude turns the result of a walk into a diagnostic, and fails if the walk met no manifest.
func (s *scanned) conclude(err error) error {
	if err == nil && s.manifest == nil {
		err = ErrNotSnapshot
	}
	return refusal(s.file, err)
}

// isAtRoot allows for a snapshot that was packed again without its folder.
func isAtRoot(name, base string) bool {
	return path.Base(name) == base && strings.Count(name, "/") <= 1
}

func (s *scanned) differences() diag.List {
	var list diag.List
	listed := map[string]bool{s.root + ManifestName: true}
	for _, file := range s.manifest.Files {
		listed[s.root+file.Path] = true
		list = append(list, s.compare(file)...)
	}
	for _, name := range slices.Sorted(maps.Keys(s.found)) {
		if !listed[name] {
			list = append(list, codeExtra.At(s.file, 0, "%s is extra: the manifest does not list it", strings.TrimPrefix(name, s.root)))
		}
	}
	return list
}

func (s *scanned) compare(file File) diag.List {
	switch found, ok := s.found[s.root+file.Path]; {
	case !ok:
		return diag.List{codeMissing.At(s.file, 0, "%s is missing", file.Path)}
	case found.err != nil:
		return diag.List{codeChanged.At(s.file, 0, "%s has changed: it does not unpack (%v)", file.Path, found.err)}
	case found.checksum != file.SHA256 || found.size != file.Size:
		return diag.List{codeChanged.At(s.file, 0, "%s has changed: its SHA-256 or size is not the manifest's", file.Path)}
	}
	return nil
}

// refused is a diagnostic that keeps its cause for errors.Is.
type refused struct {
	diag.List
	cause error
}

func (r refused) Unwrap() []error { return []error{r.List, r.List[0], r.cause} }

func refusal(file string, cause error) error {
	if cause == nil {
		return nil
	}
	found := codeRefused.At(file, 0, "cannot read the snapshot: %v", diag.Cause(cause))
	switch {
	case errors.As(cause, new(newerFormat)):
		found = found.WithFix("Install a newer annals.")
	case errors.Is(cause, errPlainFolder):
		found = found.WithFix("Name the archives in it, as in snapshots/*.zip, or the folder that holds an unpacked snapshot's index.html.")
	}
	return refused{diag.List{found}, cause}
}
