package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// edit is a note that can be changed by putting a word after a phrase of it.
type edit struct {
	release *notes.Release
	index   int
	phrase  string
	// file holds the note, and page shows it.
	file, page string
}

var plainPhrase = regexp.MustCompile(`[a-z]+ [a-z]+ [a-z]+ `)

// copySources lets the notes be edited without touching the user's files.
func (b *bench) copySources() (dir string, copies []string, _ error) {
	dir = b.newOutput()
	for i, source := range b.sources {
		// The folder above may be what names the version.
		target := filepath.Join(dir, strings.Repeat("_", i+1), filepath.Base(filepath.Dir(source)), filepath.Base(source))
		data, err := os.ReadFile(source)
		if err == nil {
			err = writeFile(target, string(data))
		} else {
			err = os.CopyFS(target, os.DirFS(source))
		}
		if err != nil {
			return "", nil, err
		}
		copies = append(copies, target)
	}
	return dir, copies, nil
}

// findEdit picks a note of the newest release that has one with a phrase of its own.
func findEdit(dir string, releases []*notes.Release) (edit, error) {
	for _, release := range releases {
		for index, note := range release.Notes {
			file := findFile(dir, note.Source.File)
			text, _ := os.ReadFile(file) // then it has no such phrase
			for _, phrase := range plainPhrase.FindAllString(note.Text, -1) {
				// krel's JSON has each text twice, and a final release repeats its pre-releases.
				if found := strings.Count(string(text), phrase); found == 1 || found == 2 {
					return edit{release, index, phrase, file, releasePage(release)}, nil
				}
			}
		}
	}
	return edit{}, errors.New("found no note to edit: none has three plain words of its own")
}

func releasePage(release *notes.Release) string {
	return strings.TrimPrefix(fileName(release.Product)+"/releases/"+strings.ToLower(release.Version)+"/", "/")
}

func findFile(dir, name string) (found string) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(filepath.ToSlash(path), "/"+name) {
			found = path
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// inBaseline is the same edit in Hugo's content.
func (e edit) inBaseline(dir string) edit {
	e.file, e.page = hugoNote(dir, e.release, e.index), hugoSection(e.release)
	return e
}

var earlierMark = regexp.MustCompile(`edit\d+mark `)

// prepare returns the file with the edit of the given number in place of any earlier one, and the word that shows it.
func (e edit) prepare(number int) (text []byte, mark string, err error) {
	mark = "edit" + strconv.Itoa(number) + "mark "
	text, err = os.ReadFile(e.file)
	return []byte(strings.ReplaceAll(earlierMark.ReplaceAllString(string(text), ""), e.phrase, e.phrase+mark)), mark, err
}
