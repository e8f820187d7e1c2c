package publish

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
)

const recordHeader = "# annals wrote these files (CRC-32, name). It replaces or removes no others.\n"

// record maps the names of files to their checksums. A name has two while the file is being replaced.
type record map[string][]uint32

func (r record) has(name string) bool { return len(r[name]) > 0 }

func (r record) matches(name string, sum uint32) bool { return slices.Contains(r[name], sum) }

func (r record) add(name string, sums ...uint32) {
	for _, sum := range sums {
		if !r.matches(name, sum) {
			r[name] = append(r[name], sum)
		}
	}
}

func (r record) names() []string { return slices.Sorted(maps.Keys(r)) }

func (r record) union(other record) record {
	both := record{}
	for _, part := range []record{r, other} {
		for name, sums := range part {
			both.add(name, sums...)
		}
	}
	return both
}

func (r record) encode() []byte {
	text := []byte(recordHeader)
	for _, name := range r.names() {
		for _, sum := range r[name] {
			text = fmt.Appendf(text, "%08x %s\n", sum, name)
		}
	}
	return text
}

// readRecord skips lines that it cannot read: their files then count as the user's, which is the safe side.
func readRecord(files afero.Fs, dir string) (record, error) {
	data, err := afero.ReadFile(files, filepath.Join(dir, config.RecordName))
	r := record{}
	for line := range strings.Lines(string(data)) {
		digits, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
		if sum, err := strconv.ParseUint(digits, 16, 32); err == nil && validName(name) {
			r.add(name, uint32(sum))
		}
	}
	return r, unlessMissing(err)
}

func validName(name string) bool {
	isInside := fs.ValidPath(name) && name != "." && filepath.IsLocal(name)
	isReserved := name == config.RecordName || strings.HasPrefix(name, stageName)
	return isInside && !isReserved && !strings.ContainsAny(name, "\r\n")
}
