package discover

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

// A case's "flags" file holds a config.Flags as JSON on each line. Its want shows the sources that are found.
func TestCases(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		return testkit.Calls(t, files, "{}", func(flags config.Flags) string {
			cfg, err := Configure(t.Context(), files, flags)
			if err != nil {
				return filepath.ToSlash(fmt.Sprintln(err))
			}
			text := fmt.Sprintln("Sources:", cfg.Sources)
			for _, found := range cfg.Discovery {
				text += found.Error() + "\n"
			}
			return filepath.ToSlash(text)
		})
	})
}
