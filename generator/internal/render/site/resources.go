package site

import (
	"bytes"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/afero"
)

// resources holds the files that users' templates have published. A site has several engines, and each may publish the same.
type resources struct {
	mutex  sync.Mutex
	byName map[string][]byte
}

func (r *resources) addFrom(published afero.Fs) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return afero.Walk(published, ".", func(path string, info fs.FileInfo, _ error) error {
		if info == nil || info.IsDir() {
			return nil // the folder is missing if nothing was published
		}
		data, err := afero.ReadFile(published, path)
		// Of two files of one name, the order of the engines must not decide which stays.
		if known, found := r.byName[filepath.ToSlash(path)]; !found || bytes.Compare(data, known) > 0 {
			r.byName[filepath.ToSlash(path)] = data
		}
		return err
	})
}

func (r *resources) find(name string) (data []byte, found bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	data, found = r.byName[name]
	return data, found
}

func (r *resources) emitAll(emit Emit) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, name := range slices.Sorted(maps.Keys(r.byName)) {
		if err := emit(name, r.byName[name]); err != nil {
			return err
		}
	}
	return nil
}
