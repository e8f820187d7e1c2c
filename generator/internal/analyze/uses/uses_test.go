package uses_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/symbol"
)

// What counts as a use is tested with whole plans, in the cases of the package plan.

var search = uses.Search{
	Symbols: []symbol.Symbol{
		symbol.New(symbol.Flag, "--old"), symbol.New(symbol.API, "jobs/v1"), symbol.New(symbol.Metric, "jobs_done_total"),
		symbol.New(symbol.Identifier, "boil"), symbol.NewArgument("pour", "speed"), symbol.NewPair("mode", "relay"),
	},
	Programs: uses.Programs{Known: []string{"agent"}},
}

func packed(t *testing.T, name string, content []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	headerErr := archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))})
	_, err := archive.Write(content)
	if err := errors.Join(headerErr, err, archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestPackedCharts(t *testing.T) {
	chart := packed(t, "lid/values.yaml", []byte("a: 1\nargs: [--old]\n"))
	endless := chart
	for range 5 {
		endless = packed(t, "a.tgz", endless)
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{chart, "mine/chart.tgz/lid/values.yaml:2"},
		{packed(t, "jar/charts/lid.tgz", chart), "mine/chart.tgz/jar/charts/lid.tgz/lid/values.yaml:2"},
		{chart[:len(chart)/2], "mine/chart.tgz: error: cannot read this for --uses: unexpected EOF [skipped-uses]"},
		{endless, "mine/chart.tgz: error: cannot read this for --uses: it is too large when unpacked [skipped-uses]"},
	} {
		files := afero.NewMemMapFs()
		if err := afero.WriteFile(files, "mine/chart.tgz", c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		read, err := uses.Reader{Files: files}.Read(t.Context(), []string{"mine"})
		got, _, _ := strings.Cut(fmt.Sprint(err), "\n")
		if found := search.In(read).Uses; err == nil && len(found) == 1 {
			got = fmt.Sprintf("%s:%d", found[0].File, found[0].Line)
		}
		if got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

// Whatever stands before it, a flag in a document of its own is found on its line.
func FuzzSearch(f *testing.F) {
	for _, seed := range []string{"a: |\n  b\nc: >\n", "{{ a }}: [", "a: &x [1]\nb: *x\n<<: {c: é d\n e}", "- - - a \\", "pour(speed=1) mode: relay", "a: 'b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, before string) {
		found := search.In([]uses.File{{Name: "a.yaml", Text: before + "\n---\nargs: [--old]\n"}}).Uses
		if line := strings.Count(before, "\n") + 3; len(found) == 0 || found[len(found)-1].Line != line {
			t.Errorf("the flag on line %d is not the last of %v", line, found)
		}
	})
}
