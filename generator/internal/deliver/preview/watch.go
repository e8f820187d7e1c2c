package preview

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/annals/annals/generator/internal/base/config"
)

const (
	// shortPause is how long a saved file must stay unchanged before it is read. A file that is missing or empty gets
	// longPause instead: an editor is probably halfway through saving it.
	shortPause = 2 * time.Millisecond
	longPause  = 75 * time.Millisecond
	// maxBurst ends the wait for a file that keeps changing.
	maxBurst = 500 * time.Millisecond
	// minPollInterval is how often the watcher looks for the changes that the system does not report.
	minPollInterval = time.Second
)

// watcher reports when an input has changed. It watches folders, never files, since editors save by replacing the file.
type watcher struct {
	system *fsnotify.Watcher
	list   func() []string
	inputs []string
	// pollInterval is the time until the inputs are listed again.
	pollInterval time.Duration
	// roots are the real paths of the inputs and of what their links lead to.
	roots   map[string]bool
	folders map[string]bool
	// foldersChanged says that a folder may have been created or deleted since the folders were listed.
	foldersChanged bool
	// polled holds the folders that the system refused to watch, each with its listing.
	polled map[string]string
}

func newWatcher(list func() []string) (*watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{system: system, list: list}
	w.follow()
	return w, nil
}

func (w *watcher) close() { _ = w.system.Close() }

// wait returns when inputs have changed and then stayed unchanged for a moment. It calls began at the first sign of the change.
// saved holds the real paths of the files, or is nil if more than files may have changed.
func (w *watcher) wait(ctx context.Context, began func()) (saved []string, _ error) {
	var deadline time.Time
	timer := time.NewTimer(w.pollInterval)
	defer timer.Stop()
	changed := func(pause time.Duration) {
		if deadline.IsZero() {
			deadline = time.Now().Add(maxBurst)
			began()
		}
		timer.Reset(min(pause, time.Until(deadline)))
	}
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-w.system.Errors: // events were lost, so anything may have changed
			w.foldersChanged = true
			changed(longPause)
		case event := <-w.system.Events:
			if w.affectsInputs(event) {
				saved = append(saved, filepath.Clean(event.Name))
				changed(pauseAfter(event.Name))
			}
		case <-timer.C:
			if deadline.IsZero() && (w.inputsChanged() || w.polledChanged()) {
				w.foldersChanged = true
				changed(0)
			}
			if w.foldersChanged {
				return nil, nil
			}
			if len(saved) > 0 {
				slices.Sort(saved)
				return slices.Compact(saved), nil
			}
			timer.Reset(w.pollInterval)
		}
	}
}

// follow watches the inputs as they are now.
func (w *watcher) follow() {
	if w.inputsChanged() || w.foldersChanged {
		w.watchInputs()
	}
}

func pauseAfter(name string) time.Duration {
	if info, err := os.Stat(name); err != nil || info.Size() == 0 || info.IsDir() {
		return longPause
	}
	return shortPause
}

// inputsChanged lists the inputs. It polls less often where that is slow, as with a pattern that searches a large tree.
func (w *watcher) inputsChanged() bool {
	start, before := time.Now(), w.inputs
	w.inputs = slices.Compact(slices.Sorted(slices.Values(w.list()))) // naming an input again is no change
	w.pollInterval = max(minPollInterval, 50*time.Since(start))
	return !slices.Equal(before, w.inputs)
}

func (w *watcher) affectsInputs(event fsnotify.Event) bool {
	name := filepath.Clean(event.Name)
	// Indexers change attributes all the time, and Windows reports a write to a folder for each file in it.
	if event.Op == fsnotify.Chmod || event.Op == fsnotify.Write && w.folders[name] {
		return false
	}
	// A log may be the preview's own, so its growth is no change. Creating or deleting it is: a page may link it.
	isLogEntry := filepath.Ext(name) == ".log" && event.Has(fsnotify.Write)
	isWatched := w.roots[name] || w.folders[name]
	if !isWatched && (isLogEntry || isScratch(filepath.Base(name)) || !w.inRoot(filepath.Dir(name))) {
		return false
	}
	if info, err := os.Lstat(name); w.folders[name] || err == nil && !info.Mode().IsRegular() {
		w.foldersChanged = true
	}
	return true
}

func (w *watcher) inRoot(dir string) bool {
	for ; !w.roots[dir]; dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return false
		}
	}
	return true
}

// isScratch recognizes hidden files and the working copies of editors.
func isScratch(name string) bool {
	isHidden := name[0] == '.' && name != ".well-known"
	isCopy := strings.HasSuffix(name, "~") || slices.Contains([]string{".swp", ".tmp"}, filepath.Ext(name))
	isEditors := name[0] == '#' || name == "4913" || strings.Contains(name, "___jb_") // Emacs, Vim and JetBrains
	return isHidden || isCopy || isEditors || name == "node_modules"
}

func (w *watcher) watchInputs() {
	before := w.folders
	w.roots, w.folders, w.foldersChanged = map[string]bool{}, map[string]bool{}, false
	w.polled = map[string]string{}
	for _, input := range w.inputs {
		if name, err := filepath.Abs(input); err == nil {
			w.watchRoot(name)
		}
	}
	for dir := range before {
		if !w.folders[dir] {
			_ = w.system.Remove(dir) // the watch of a deleted folder has gone with it
		}
	}
}

// watchRoot watches the folder that holds name, and all under it. If that folder is missing, it watches for it to appear.
func (w *watcher) watchRoot(name string) {
	parent, err := filepath.EvalSymlinks(filepath.Dir(name))
	if err != nil {
		if name != filepath.Dir(name) {
			w.watchRoot(filepath.Dir(name))
		}
		return
	}
	if name = filepath.Join(parent, filepath.Base(name)); w.roots[name] {
		return
	}
	w.roots[name] = true
	w.watchFolder(parent)
	// What cannot be listed is reported when the site is loaded.
	_ = filepath.WalkDir(name, func(file string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.Type()&fs.ModeSymlink != 0:
			if target, err := filepath.EvalSymlinks(file); err == nil {
				w.watchRoot(target)
			}
		case !entry.IsDir():
		case file != name && (isScratch(entry.Name()) || isOutput(file)):
			return fs.SkipDir
		default:
			w.watchFolder(file)
		}
		return nil
	})
}

func isOutput(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, config.RecordName))
	return err == nil
}

func (w *watcher) watchFolder(dir string) {
	if w.folders[dir] {
		return
	}
	w.folders[dir] = true
	if err := w.system.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.polled[dir] = listing(dir) // the system's limit on watches is reached
	}
}

// listing describes the files of a folder, so that saving one changes the description.
func listing(dir string) string {
	var text strings.Builder
	entries, _ := os.ReadDir(dir) // a folder that has gone has an empty listing
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !isScratch(entry.Name()) && filepath.Ext(entry.Name()) != ".log" {
			fmt.Fprintln(&text, entry.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	return text.String()
}

func (w *watcher) polledChanged() bool {
	for dir, before := range w.polled {
		if listing(dir) != before {
			return true
		}
	}
	return false
}
