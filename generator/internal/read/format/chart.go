package format

import (
	"path/filepath"

	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/helm"
	"github.com/annals/annals/generator/notes"
)

func isChart(s sample) bool { return filepath.Base(s.Path) == discover.ChartFile }

func readChart(d *Document, in changelog.Input) error {
	chart, err := helm.Parse(in.Path, in.Text)
	if err != nil {
		return err
	}
	release, warnings := chart.Release(in)
	release.Product = chart.Name
	d.Releases, d.Diagnostics = []*notes.Release{release}, warnings
	return nil
}
