// Package discover decides which files are release notes, and what their paths and manifests say of them.
package discover

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/base/repo"
)

// PassedOver is the code for a file in a folder that is not release notes.
var PassedOver = diag.Define("passed-over", diag.Info)

// walker lists each file once, however many sources lead to it.
type walker struct {
	files    afero.Fs
	list     []File
	problems diag.List
	// seen holds real paths: of what is listed, and of what no search may enter.
	seen, closed map[string]bool
	// project encloses the project, and fence the folder that is being searched.
	project, fence limits.Fence
}

// List returns the files of the sources, each once.
func List(ctx context.Context, files afero.Fs, cfg *config.Config) ([]File, diag.List) {
	w := walker{files: files, seen: map[string]bool{}, closed: map[string]bool{}, project: limits.NewFence(files, cfg.Dir)}
	rule := publishable.New(files, cfg)
	w.closed[w.realPath(cfg.Output)] = true
	if cfg.File != "" {
		for _, own := range append(cfg.OwnFolders(), filepath.Join(cfg.Dir, filepath.Base(cfg.File))) {
			w.closed[w.realPath(own)] = true
		}
	}
	for _, product := range append(slices.Clip(cfg.Products), config.Product{Sources: cfg.Sources}) {
		for _, source := range product.Sources {
			start := len(w.list)
			w.source(File{
				Path: source, Product: product.Name, Repository: cmp.Or(product.Repository, cfg.Repository),
				Forge: cfg.Forge, release: cfg.Release, Trackers: cfg.Trackers, ProjectDir: cfg.Dir,
			})
			w.dropIgnored(ctx, rule, start)
		}
	}
	if len(w.list) > limits.MaxFiles {
		return nil, diag.List{limits.Exceeded.At(FirstSource(cfg), 0, "the sources hold more than %d files", limits.MaxFiles).
			WithFix("Name the folder that holds only the release notes.")}
	}
	distinguishNames(w.list)
	return w.list, slices.Concat(w.problems, cfg.Discovery, findHomes(files, cfg, w.list))
}

func (w *walker) source(f File) {
	if _, isGit := config.GitPath(f.Path); isGit {
		return
	}
	info, err := w.files.Stat(f.Path)
	switch {
	case limits.IsPipe(w.files, f.Path) && !archive.HasName(f.Path):
		f.Name, f.Named, f.IsPipe = filepath.Base(f.Path), true, true
		w.add(f, w.realPath(f.Path))
	case err != nil:
		w.problems = append(w.problems, CannotRead(f.Path, err))
	case info.IsDir() && hasOnlyAnnotations(w.files, f.Path):
		f.Path = filepath.Join(f.Path, ChartFile)
		w.source(f)
	case info.IsDir():
		w.fence = w.project.Around(f.Path)
		w.folder(f, w.realPath(f.Path), 0)
	default:
		f.Name, f.Named = filepath.Base(f.Path), true
		w.add(f, w.realPath(f.Path))
	}
}

// dropIgnored removes what git ignores from the files of one source, which start at an index of the list.
// If git ignores them all, the user has named a generated folder, and they stay.
func (w *walker) dropIgnored(ctx context.Context, rule *publishable.Rule, start int) {
	var kept []File
	var ignored []string
	files := w.list[start:]
	if slices.ContainsFunc(files, func(f File) bool { return f.Named }) {
		return
	}
	verdicts := make([]error, len(files))
	parallel.Each(len(files), parallel.Cores(), func(i int) { verdicts[i] = rule.Check(ctx, files[i].Path) })
	for i, f := range files {
		err := verdicts[i]
		if gap, failed := errors.AsType[*repo.Gap](err); failed {
			w.problems = append(w.problems, publishable.Undecided(filepath.Dir(f.Path), gap))
			return
		}
		if errors.Is(err, publishable.ErrIgnored) {
			ignored = append(ignored, f.Path)
		} else {
			kept = append(kept, f)
		}
	}
	if slices.ContainsFunc(kept, func(f File) bool { return f.IsNamedLikeNotes() || isTextName(f.Path) }) {
		w.list, w.problems = append(w.list[:start], kept...), append(w.problems, publishable.Report(ignored)...)
	}
}

func (w *walker) add(f File, resolved string) {
	if !w.seen[resolved] {
		w.seen[resolved] = true
		w.list = append(w.list, f)
	}
}

func (w *walker) folder(dir File, resolved string, depth int) {
	if w.seen[resolved] || len(w.list) > limits.MaxFiles {
		return
	}
	w.seen[resolved] = true
	entries, err := afero.ReadDir(w.files, dir.Path)
	switch {
	case err != nil:
		w.problems = append(w.problems, CannotRead(dir.Path, err))
		return
	case depth > limits.MaxDepth:
		w.problems = append(w.problems, limits.Exceeded.At(dir.Path, 0, "folders may nest %d deep", limits.MaxDepth).
			WithFix("Name a folder further down."))
		return
	case depth > 0 && slices.ContainsFunc(entries, isNamed(config.RecordName)): // the output of a build
		return
	case slices.ContainsFunc(entries, isNamed(archive.ManifestName)): // an unpacked snapshot, whose other files repeat its notes
		if at := slices.IndexFunc(entries, isNamed(archive.NotesName)); at >= 0 {
			entries = entries[at : at+1]
		}
	}
	for _, entry := range entries {
		child := dir
		child.Path, child.Name = filepath.Join(dir.Path, entry.Name()), path.Join(dir.Name, entry.Name())
		w.entry(child, filepath.Join(resolved, entry.Name()), entry, depth)
	}
}

func isNamed(name string) func(fs.FileInfo) bool {
	return func(entry fs.FileInfo) bool { return entry.Name() == name }
}

func (w *walker) entry(f File, resolved string, info fs.FileInfo, depth int) {
	if name := info.Name(); config.IsForeignFolder(name) || w.closed[resolved] || name == "SHA256SUMS" || strings.HasSuffix(name, "~") {
		return
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := w.files.Stat(f.Path)
		switch {
		case err != nil && f.IsNamedLikeNotes():
			w.problems = append(w.problems, config.UnreadableSource.At(f.Path, 0, "this link leads nowhere").WithFix("Correct the link, or remove it."))
			return
		case err != nil:
			w.problems = append(w.problems, PassedOver.At(f.Path, 0, "passed over: it is a link that leads nowhere"))
			return
		}
		if err := w.fence.Check(f.Path); err != nil {
			w.problems = append(w.problems, CannotRead(f.Path, err))
			return
		}
		info, resolved = target, w.realPath(f.Path)
	}
	switch {
	case info.IsDir():
		w.folder(f, resolved, depth+1)
	case limits.Irregular(info) == nil:
		w.add(f, resolved)
	case f.IsNamedLikeNotes():
		w.problems = append(w.problems, config.NotAFile(f.Path, info))
	default:
		w.problems = append(w.problems, PassedOver.At(f.Path, 0, "passed over: %v", limits.Irregular(info)))
	}
}

func (w *walker) realPath(name string) string { return limits.RealPath(w.files, name) }

// distinguishNames gives files that share a name more of their paths, until the names differ.
func distinguishNames(list []File) {
	for changed := true; changed; {
		changed = false
		users := make(map[string]int, len(list))
		for _, f := range list {
			users[f.Name]++
		}
		for i, f := range list {
			if users[f.Name] == 1 {
				continue
			}
			rest := strings.TrimSuffix(filepath.ToSlash(filepath.Clean(f.Path)), f.Name)
			if parent := path.Base(rest); parent != "." && parent != "/" {
				list[i].Name, changed = parent+"/"+f.Name, true
			}
		}
	}
}

// CannotRead describes why a source cannot be read, with the likely fix.
func CannotRead(name string, err error) diag.Diagnostic {
	if refusal, ok := errors.AsType[diag.Diagnostic](err); ok {
		return refusal
	}
	switch {
	case name == "":
		return config.UnreadableSource.At("", 0, "the name of a source is empty").WithFix("Name a file or a folder, or leave the argument out.")
	case strings.Contains(name, "://"):
		return config.UnreadableSource.At(forge.WithoutCredentials(name), 0, "annals reads no URL but that of a git repository").
			WithFix("Download the file and name that. For GitHub releases, run `annals import github OWNER/REPO`.")
	case errors.Is(err, fs.ErrNotExist):
		return config.UnreadableSource.At(name, 0, "there is no such file or folder").
			WithFix("Check the path. A source is a file or a folder of release notes.")
	}
	return config.UnreadableSource.At(name, 0, "cannot read it: %v", diag.Cause(err)).WithFix("Check its permissions, or leave it out of the sources.")
}

// Summarize keeps a folder full of other files from burying the diagnostics that matter.
func Summarize(list diag.List) diag.List {
	const shown = 20
	count := 0
	list = slices.DeleteFunc(list, func(d diag.Diagnostic) bool {
		if d.Code == PassedOver.Name {
			count++
		}
		return d.Code == PassedOver.Name && count > shown
	})
	if count > shown {
		list = append(list, PassedOver.At("", 0, "passed over %d more files that are not release notes", count-shown))
	}
	return list
}

// FirstSource returns the path at which to report a fault of the sources as a whole.
func FirstSource(cfg *config.Config) string {
	if len(cfg.Sources) > 0 {
		return cfg.Sources[0]
	}
	return cfg.File
}
