package generator

import (
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/archive"
)

// Verified describes a snapshot that matches its manifest.
type Verified struct {
	Product, Version string
	// Files counts what the manifest lists.
	Files int
}

// Verify checks a snapshot on disk against its manifest. The error is a [Diagnostics] that names each missing,
// changed or extra file, or says why the archive cannot be read.
func Verify(path string) (Verified, error) {
	manifest, err := archive.Verify(afero.NewOsFs(), path)
	if err != nil {
		return Verified{}, err
	}
	return Verified{manifest.Product, manifest.Version, len(manifest.Files)}, nil
}
