package discover

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

// A case's "flags" file holds a config.Flags as JSON on each line. Its want shows the sources that are found.
func TestCases(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		calls, err := afero.ReadFile(files, "flags")
		if err != nil {
			calls = []byte("{}\n")
		}
		var out strings.Builder
		for call := range strings.Lines(string(calls)) {
			var flags config.Flags
			if err := json.Unmarshal([]byte(call), &flags); err != nil {
				t.Fatal(err)
			}
			out.WriteString("> " + call)
			cfg, err := Configure(t.Context(), files, flags)
			if err != nil {
				fmt.Fprintln(&out, err)
				continue
			}
			fmt.Fprintln(&out, "Sources:", cfg.Sources)
			for _, found := range cfg.Discovery {
				fmt.Fprintln(&out, found.Error())
			}
		}
		return filepath.ToSlash(out.String())
	})
}
