package uses

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

var (
	unreadable = diag.Define("unreadable-uses", diag.Error)
	skipped    = diag.Define("skipped-uses", diag.Error)
)

// File is a text of the user's.
type File struct{ Name, Text string }

// Mentions reports whether the file's name or text has a word, in any letter case.
func (f File) Mentions(word string) bool {
	return containsWhole(strings.ToLower(filepath.Base(f.Name)+" "+f.Text), strings.ToLower(word))
}

// Reader reads a user's files.
type Reader struct {
	Files afero.Fs
	// Sources are the paths of the release notes. They name everything, so a folder is read without them.
	Sources []string
	Pipes   *Pipes
}

// Pipes remembers what pipes have given, since the next plan cannot read them again. It is safe for concurrent use.
type Pipes struct{ reads sync.Map }

func (p *Pipes) read(ctx context.Context, files afero.Fs, path string) ([]byte, error) {
	once, _ := p.reads.LoadOrStore(path, sync.OnceValues(func() ([]byte, error) { return limits.ReadPipe(ctx, files, path) }))
	return once.(func() ([]byte, error))()
}

// Read reads files, folders with all below them, and pipes. A check must not pass because it saw nothing,
// so a path without text is an error, and so is any file below it that cannot be read.
func (r Reader) Read(ctx context.Context, paths []string) ([]File, error) {
	reading := reading{Reader: r, ctx: ctx, seen: map[string]bool{}, sources: map[string]bool{}}
	for _, source := range r.Sources {
		reading.sources[limits.RealPath(r.Files, source)] = true
	}
	for _, path := range paths {
		reading.sawText = false
		if err := reading.named(path); err != nil {
			return nil, err
		}
		if !reading.sawText && len(reading.skipped) == 0 {
			return nil, unreadable.At(path, 0, "there is no text here for --uses to read").
				WithFix("Name a text file that is not empty, or a folder with some.")
		}
	}
	return reading.files, reading.skipped.Err()
}

type reading struct {
	Reader
	ctx context.Context
	// seen and sources hold paths without links.
	seen, sources map[string]bool
	sawText       bool
	files         []File
	skipped       diag.List
}

func (r *reading) named(path string) error {
	if limits.IsPipe(r.Files, path) {
		data, err := r.Pipes.read(r.ctx, r.Files, path)
		r.add(path, data)
		return failure(path, err)
	}
	info, err := r.Files.Stat(path)
	if err != nil {
		return failure(path, err)
	}
	return r.visit(path, info)
}

// toolFolders hold nothing that a user has written.
var toolFolders = []string{".git", ".hg", ".svn", "node_modules"}

func (r *reading) visit(path string, info fs.FileInfo) error {
	resolved := limits.RealPath(r.Files, path)
	switch {
	case r.ctx.Err() != nil:
		return r.ctx.Err()
	case r.seen[resolved]:
		r.sawText = true
		return nil
	case len(r.seen) >= limits.MaxFiles:
		return limits.Exceeded.At(path, 0, "--uses reads at most %d files", limits.MaxFiles).WithFix("Name a smaller folder.")
	}
	r.seen[resolved] = true
	if !info.IsDir() {
		data, err := limits.ReadFile(r.Files, path)
		r.add(path, data)
		return failure(path, err)
	}
	entries, err := afero.ReadDir(r.Files, path)
	if err != nil {
		return failure(path, err)
	}
	for _, entry := range entries {
		if err := r.visitEntry(filepath.Join(path, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// visitEntry follows links, since systemd units and mounted configuration often are some.
func (r *reading) visitEntry(path string) error {
	if slices.Contains(toolFolders, filepath.Base(path)) || r.sources[limits.RealPath(r.Files, path)] {
		return nil
	}
	info, err := r.Files.Stat(path)
	switch {
	case err != nil:
		r.skip(path, diag.Cause(err).Error())
	case info.Size() > limits.MaxFileSize:
		r.skip(path, "it is too large")
	case limits.Irregular(info) == nil:
		return r.visit(path, info)
	}
	return nil
}

func (r *reading) skip(path, cause string) {
	r.skipped = append(r.skipped, skipped.At(path, 0, "cannot read this for --uses: %s", cause).
		WithFix("Fix or remove it, or give --uses only the files and folders beside it."))
}

// textOrArchive matches the names of files that hold what a user has written, even if their bytes are no text.
var textOrArchive = regexp.MustCompile(`(?i)\.(?:ya?ml|json|toml|ini|conf|env|txt|xml|sh|ps1|zip|tar|tgz|gz|bz2|xz|zst|7z)$`)

func (r *reading) add(path string, data []byte) {
	if !packedName.MatchString(path) {
		r.addText(path, data)
	} else if err := r.unpack(path, data, 1, new(int64(limits.MaxFileSize))); err != nil {
		r.skip(path, err.Error())
	}
}

func (r *reading) addText(path string, data []byte) {
	switch text := charset.Decode(data); {
	case text.Binary && textOrArchive.MatchString(path):
		r.skip(path, "it is neither UTF-8 text nor a .tgz")
	case len(text.Bytes) > 0:
		r.sawText = true
		r.files = append(r.files, File{filepath.ToSlash(path), string(text.Bytes)})
	}
}

func failure(path string, err error) error {
	if _, refused := errors.AsType[diag.Diagnostic](err); refused || err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return unreadable.At(path, 0, "cannot read this for --uses: %v", diag.Cause(err)).
		WithFix("Check that it exists and that you may read it.")
}
