//go:build slow

package generator_test

import (
	"path/filepath"
	"testing"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit"
)

// BenchmarkBuild is for profiles. cmd/bench gives the ratios to Hugo used the usual way.
func BenchmarkBuild(b *testing.B) {
	for _, name := range []string{"changelog", "krel-json"} {
		b.Run(name, func(b *testing.B) {
			sources := []string{testkit.Corpus(b, "kubernetes/"+name)}
			for b.Loop() {
				project, err := generator.Load(b.Context(), generator.Options{Sources: sources, Output: filepath.Join(b.TempDir(), "public")})
				if err == nil {
					_, err = project.Build(b.Context(), generator.BuildOptions{})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
