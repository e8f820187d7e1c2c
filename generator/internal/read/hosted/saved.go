package hosted

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/atomicfile"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/read/github"
)

// savedRelease is an entry of the file that an import updates.
type savedRelease struct {
	github.Release
	// raw keeps the fields that annals does not use, in a file that `gh api` wrote.
	raw json.RawMessage
}

// savedList is the content of that file.
type savedList []savedRelease

// readSaved returns nothing for a missing or empty file, and fails on one that holds anything but releases.
func readSaved(files afero.Fs, path string) (saved savedList, _ error) {
	if info, err := files.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, nil //nolint:nilerr // there is no file to lose, and the writing reports a bad path
	}
	text, err := limits.ReadFile(files, path)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	for err == nil && decoder.More() {
		var value json.RawMessage
		if err = decoder.Decode(&value); err == nil {
			err = saved.add(value)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a list of releases; choose another file with -o", path)
	}
	return saved, nil
}

// add takes one release, or arrays of them as `gh api --paginate --slurp` nests them.
func (s *savedList) add(value json.RawMessage) error {
	var values []json.RawMessage
	if json.Unmarshal(value, &values) == nil {
		for _, value := range values {
			if err := s.add(value); err != nil {
				return err
			}
		}
		return nil
	}
	entry := savedRelease{raw: value}
	if err := json.Unmarshal(value, &entry.Release); err != nil {
		return err
	}
	if entry.Tag == "" && !entry.Draft {
		return errors.New("no tag")
	}
	*s = append(*s, entry)
	return nil
}

// overlaps reports whether one of the fetched releases is saved already, with the same tag and time.
func (s savedList) overlaps(fetched []github.Release) bool {
	known := map[[2]string]bool{}
	for _, entry := range s {
		known[[2]string{entry.Tag, entry.PublishedAt}] = true
	}
	return slices.ContainsFunc(fetched, func(r github.Release) bool { return known[[2]string{r.Tag, r.PublishedAt}] })
}

// otherRepository returns the URL of the saved releases' repository, if the fetched ones belong to a different one.
// A renamed repository has a new URL but the same releases.
func (s savedList) otherRepository(fetched []github.Release) string {
	if len(s) == 0 || len(fetched) == 0 || s.overlaps(fetched) {
		return ""
	}
	if saved := s[0].Repository(); !strings.EqualFold(saved, fetched[0].Repository()) {
		return saved
	}
	return ""
}

// merge returns the fetched releases, and after them the saved ones that the server did not list.
func (s savedList) merge(fetched []github.Release) []any {
	merged, positions := make([]any, len(fetched)), map[string]int{}
	for i, r := range fetched {
		merged[i], positions[r.Tag] = r, i
	}
	for _, entry := range s {
		if i, listed := positions[entry.Tag]; !listed {
			merged = append(merged, entry.raw)
		} else if reflect.DeepEqual(entry.Release, fetched[i]) {
			merged[i] = entry.raw
		}
	}
	return merged
}

func write(files afero.Fs, path string, releases []any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(releases); err != nil {
		return err
	}
	if err := atomicfile.Write(files, path, text.Bytes()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
