//go:build slow

package search

import (
	"bytes"
	"maps"
	"sync"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/testkit"
)

var kubernetes struct {
	sync.Once
	Input
}

func loadKubernetes(tb testing.TB) Input {
	tb.Helper()
	path := testkit.Corpus(tb, "kubernetes/changelog")
	kubernetes.Do(func() { kubernetes.Input = load(tb, afero.NewOsFs(), path) })
	return kubernetes.Input
}

func TestKubernetesIsBuiltAlikeTwiceInFewFiles(t *testing.T) {
	in := loadKubernetes(t)
	built := Build(in)
	if !maps.EqualFunc(built, Build(in), bytes.Equal) {
		t.Error("two builds differ")
	}
	size := 0
	for _, data := range built {
		size += len(data)
	}
	t.Logf("%d files, %d KB", len(built), size>>10)
	if len(built) > 1600 {
		t.Errorf("%d files", len(built))
	}
}

func BenchmarkBuild(b *testing.B) {
	in := loadKubernetes(b)
	in.Catalog.Changes()
	for b.Loop() {
		Build(in)
	}
}
