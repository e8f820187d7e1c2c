package site

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
)

// BenchmarkEdit is what the preview does from a save to the page, among few pages and many.
func BenchmarkEdit(b *testing.B) {
	for _, count := range []int{30, 3000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.Chdir(b.TempDir())
			check := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			save := func(name, text string) {
				check(os.MkdirAll(filepath.Dir(name), 0o755))
				check(os.WriteFile(name, []byte(text), 0o644))
			}
			save(config.FileName, "[docs]\ndir = \"docs\"\n")
			for i := range count {
				name := fmt.Sprintf("docs/part-%d/page-%d.md", i/100, i)
				save(name, "# A page\n\nSee [the others](/docs/).\n")
				check(os.Chtimes(name, time.Time{}, time.Now().Add(-time.Hour)))
			}
			in, err := read(afero.NewOsFs(), config.Flags{})
			check(err)
			page, err := filepath.Abs("docs/part-0/page-0.md")
			check(err)
			var last *Site
			edit := func() {
				save(page, time.Now().String())
				in.Previous, in.Saved = last, []string{page}
				last, err = New(in)
				check(err)
				_, _, err = last.File(b.Context(), "docs/part-0/page-0/index.html")
				check(err)
			}
			for edit(); b.Loop(); {
				edit()
			}
		})
	}
}
