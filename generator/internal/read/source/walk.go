package source

import (
	"cmp"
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
	"github.com/annals/annals/generator/internal/base/limits"
)

var (
	unreadable = config.UnreadableSource
	passedOver = diag.Define("passed-over", diag.Info)
)

// file is a file to read, with all that its reading depends on besides its content.
type file struct {
	// path is as the user gave it, and name as positions have it.
	path, name string
	// place is its path in the repository, if that is known.
	place string
	// named says that the user named this very file, not just a folder that holds it.
	named bool
	// isPipe says that it is standard input or a named pipe, and piped is what that gave.
	isPipe bool
	piped  []byte
	// product, repository and forge are the configured ones, remote is git's, and release is the value of --release.
	product, repository, forge, remote, release string
	trackers                                    []config.Tracker
	// projectDir bounds what the file may include.
	projectDir string
}

// walker lists each file once, however many sources lead to it.
type walker struct {
	files    afero.Fs
	list     []file
	problems diag.List
	// seen holds real paths: of what is listed, and of what no search may enter.
	seen, closed map[string]bool
	// project encloses the project, and fence the folder that is being searched.
	project, fence limits.Fence
}

func listFiles(files afero.Fs, cfg *config.Config) ([]file, diag.List) {
	w := walker{files: files, seen: map[string]bool{}, closed: map[string]bool{}, project: limits.NewFence(files, cfg.Dir)}
	w.closed[w.realPath(cfg.Output)] = true
	if cfg.File != "" {
		for _, own := range append(cfg.OwnFolders(), filepath.Join(cfg.Dir, filepath.Base(cfg.File))) {
			w.closed[w.realPath(own)] = true
		}
	}
	for _, product := range append(slices.Clip(cfg.Products), config.Product{Sources: cfg.Sources}) {
		for _, source := range product.Sources {
			w.source(file{
				path: source, product: product.Name, repository: cmp.Or(product.Repository, cfg.Repository),
				forge: cfg.Forge, release: cfg.Release, trackers: cfg.Trackers, projectDir: cfg.Dir,
			})
		}
	}
	if len(w.list) > limits.MostFiles {
		return nil, diag.List{limits.Exceeded.At(firstSource(cfg), 0, "the sources hold more than %d files", limits.MostFiles).
			WithFix("Name the folder that holds only the release notes.")}
	}
	distinguishNames(w.list)
	return w.list, w.problems
}

func (w *walker) source(f file) {
	if _, isGit := config.GitPath(f.path); isGit {
		return
	}
	info, err := w.files.Stat(f.path)
	switch {
	case limits.IsPipe(w.files, f.path) && !archive.HasName(f.path):
		f.name, f.named, f.isPipe = filepath.Base(f.path), true, true
		w.add(f, w.realPath(f.path))
	case err != nil:
		w.problems = append(w.problems, cannotRead(f.path, err))
	case info.IsDir():
		w.fence = w.project.Around(f.path)
		w.folder(f, w.realPath(f.path), 0)
	default:
		f.name, f.named = filepath.Base(f.path), true
		w.add(f, w.realPath(f.path))
	}
}

func (w *walker) add(f file, resolved string) {
	if !w.seen[resolved] {
		w.seen[resolved] = true
		w.list = append(w.list, f)
	}
}

func (w *walker) folder(dir file, resolved string, depth int) {
	if w.seen[resolved] || len(w.list) > limits.MostFiles {
		return
	}
	w.seen[resolved] = true
	entries, err := afero.ReadDir(w.files, dir.path)
	switch {
	case err != nil:
		w.problems = append(w.problems, cannotRead(dir.path, err))
		return
	case depth > limits.Deepest:
		w.problems = append(w.problems, limits.Exceeded.At(dir.path, 0, "folders may nest %d deep", limits.Deepest).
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
		child.path, child.name = filepath.Join(dir.path, entry.Name()), path.Join(dir.name, entry.Name())
		w.entry(child, filepath.Join(resolved, entry.Name()), entry, depth)
	}
}

func isNamed(name string) func(fs.FileInfo) bool {
	return func(entry fs.FileInfo) bool { return entry.Name() == name }
}

func (w *walker) entry(f file, resolved string, info fs.FileInfo, depth int) {
	if name := info.Name(); config.IsForeignFolder(name) || w.closed[resolved] || name == "SHA256SUMS" || strings.HasSuffix(name, "~") {
		return
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := w.files.Stat(f.path)
		if err != nil {
			w.problems = append(w.problems, passedOver.At(f.path, 0, "passed over: it is a link that leads nowhere"))
			return
		}
		if err := w.fence.Check(f.path); err != nil {
			w.problems = append(w.problems, cannotRead(f.path, err))
			return
		}
		info, resolved = target, w.realPath(f.path)
	}
	switch {
	case info.IsDir():
		w.folder(f, resolved, depth+1)
	case limits.Irregular(info) == nil:
		w.add(f, resolved)
	case impliedBy(f).isAbout(f.path):
		w.problems = append(w.problems, config.NotAFile(f.path, info))
	default:
		w.problems = append(w.problems, passedOver.At(f.path, 0, "passed over: %v", limits.Irregular(info)))
	}
}

func (w *walker) realPath(name string) string { return limits.RealPath(w.files, name) }

func absolute(name string) string {
	if full, err := filepath.Abs(name); err == nil {
		return full
	}
	return filepath.Clean(name)
}

// distinguishNames gives files that share a name as much more of their paths as tells them apart.
func distinguishNames(list []file) {
	for changed := true; changed; {
		changed = false
		users := make(map[string]int, len(list))
		for _, f := range list {
			users[f.name]++
		}
		for i, f := range list {
			if users[f.name] == 1 {
				continue
			}
			rest := strings.TrimSuffix(filepath.ToSlash(filepath.Clean(f.path)), f.name)
			if parent := path.Base(rest); parent != "." && parent != "/" {
				list[i].name, changed = parent+"/"+f.name, true
			}
		}
	}
}

func cannotRead(name string, err error) diag.Diagnostic {
	if refusal, ok := errors.AsType[diag.Diagnostic](err); ok {
		return refusal
	}
	switch {
	case name == "":
		return unreadable.At("", 0, "the name of a source is empty").WithFix("Name a file or a folder, or leave the argument out.")
	case strings.Contains(name, "://"):
		return unreadable.At(name, 0, "annals reads no addresses, so that a build needs no network").
			WithFix("Download the file and name that. For GitHub releases, run `annals import github OWNER/REPO`.")
	case errors.Is(err, fs.ErrNotExist):
		return unreadable.At(name, 0, "there is no such file or folder").
			WithFix("Check the path. A source is a file or a folder of release notes.")
	}
	return unreadable.At(name, 0, "cannot read it: %v", diag.Cause(err)).WithFix("Check its permissions, or leave it out of the sources.")
}

// summarize keeps a folder full of other files from burying the diagnostics that matter.
func summarize(list diag.List) diag.List {
	const shown = 20
	count := 0
	list = slices.DeleteFunc(list, func(d diag.Diagnostic) bool {
		if d.Code == passedOver.Name {
			count++
		}
		return d.Code == passedOver.Name && count > shown
	})
	if count > shown {
		list = append(list, passedOver.At("", 0, "passed over %d more files that are not release notes", count-shown))
	}
	return list
}
