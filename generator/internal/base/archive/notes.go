package archive

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/notes"
)

// notesFile has the form of `annals export`.
type notesFile struct {
	Format int `json:"format"`
	*notes.History
}

// EncodeHistory makes the file that a snapshot stores as NotesName.
func EncodeHistory(history *notes.History) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(notesFile{Format, history})
	return text.Bytes(), err
}

// ReadHistory returns the notes of a snapshot. They must match the manifest; a damaged page does not hold them back.
// errors.As finds a diag.Diagnostic in its error.
func ReadHistory(files afero.Fs, path string) (*notes.History, error) {
	read, err := readManifest(files, path)
	if err == nil {
		read, err = scan(files, path, func(name string) bool { return name == read.root+NotesName }, true)
	}
	if err != nil {
		return nil, err
	}
	listed, found := read.manifest.find(NotesName)
	if !found {
		return nil, refusal(path, fmt.Errorf("its manifest does not list %s", NotesName))
	}
	if content := read.found[read.root+NotesName]; content.err != nil && !content.damaged {
		return nil, refusal(path, content.err)
	}
	if differences := read.compare(listed); len(differences) > 0 {
		return nil, differences[0]
	}
	file := notesFile{History: new(notes.History)}
	if err = decode(NotesName, read.found[read.root+NotesName].data, &file); err == nil {
		err = checkHistory(file.History)
	}
	if err != nil {
		return nil, refusal(path, err)
	}
	return file.History, nil
}

func checkHistory(history *notes.History) error {
	for i, release := range history.Releases {
		if release == nil || !validVersion(release.Version) {
			return fmt.Errorf("%s is malformed: release %d has no version", NotesName, i+1)
		}
		if slices.Contains(release.Notes, nil) || slices.Contains(release.Sections, nil) {
			return fmt.Errorf("%s is malformed: %s has a note or a section that is null", NotesName, release.Version)
		}
	}
	return nil
}
