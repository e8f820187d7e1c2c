//go:build unix

package discover

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
)

func TestTheSearchWaitsForNoPipe(t *testing.T) {
	for _, pipe := range []string{"CHANGELOG.md", "packages/lid/CHANGELOG.md", "changelog/notes.md"} {
		t.Run(pipe, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, err := range []error{
				os.MkdirAll(filepath.Dir(pipe), 0o700),
				syscall.Mkfifo(pipe, 0o600),
				os.WriteFile("NEWS.md", []byte("## 1.0.0\n- Steam\n"), 0o600),
				os.WriteFile("changes-old.md", []byte("## 0.2.0\n- Heat\n## 0.1.0\n- Water\n"), 0o600),
			} {
				if err != nil {
					t.Fatal(err)
				}
			}
			got, want := "", ""
			if _, err := Configure(t.Context(), afero.NewOsFs(), config.Flags{}); err != nil {
				got = diag.First(err).Message
			}
			if pipe == "CHANGELOG.md" {
				want = "cannot read it: it is a pipe, not a file"
			}
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
