package tagged

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/helm"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// chartAtTag is a chart as one of its own tags has it.
type chartAtTag struct {
	*helm.Chart
	tag repo.Tag
}

// chartsAtTags returns the released versions of the chart in a folder, lowest first. A tag is the chart's if the chart
// has that version there, so its prefix may be anything.
func (r *Reader) chartsAtTags(ctx context.Context, checkout *repo.Checkout, dir string) (charts []chartAtTag) {
	if checkout == nil {
		return nil
	}
	tags := checkout.Tags(ctx)
	commits := make([]string, len(tags))
	for i, tag := range tags {
		commits[i] = tag.Commit
	}
	texts, err := checkout.FileAt(ctx, path.Join(discover.PlaceIn(checkout.Root, dir), discover.ChartFile), commits)
	if r.Failed(filepath.Join(dir, discover.ChartFile), err) {
		return nil
	}
	parsed := map[string]*helm.Chart{} // in a repository of many charts, most tags have the same text
	for i, text := range texts {
		chart, known := parsed[string(text)]
		if !known {
			chart, _ = helm.Parse("", charset.Decode(text).Bytes) // Helm could not have released it
			parsed[string(text)] = chart
		}
		if chart != nil && product.VersionKey(chart.Version) == tags[i].Version.Key() {
			charts = append(charts, chartAtTag{chart, tags[i]})
		}
	}
	slices.SortStableFunc(charts, func(a, b chartAtTag) int { return version.Compare(a.tag.Version, b.tag.Version) })
	return slices.CompactFunc(charts, func(a, b chartAtTag) bool { return a.tag.Version.Key() == b.tag.Version.Key() })
}

// AddCharts gives each product that has a Chart.yaml as a source the releases that this file has at its tags.
func (r *Reader) AddCharts(ctx context.Context) {
	for _, p := range r.Products {
		at := slices.IndexFunc(p.Documents, func(doc *format.Document) bool { return filepath.Base(doc.Path) == discover.ChartFile })
		if at < 0 {
			continue
		}
		current := p.Documents[at]
		checkout := r.Checkouts[current.Path]
		if checkout != nil && r.Lacks(ctx, checkout) != nil {
			r.Problems = append(r.Problems, cannotAskGit(current.Path, r.Lacks(ctx, checkout)))
			continue
		}
		doc, known := &format.Document{File: current.File}, product.VersionsOf(p.AsRead())
		charts := r.chartsAtTags(ctx, checkout, filepath.Dir(current.Path))
		for i, chart := range charts {
			if p.Tagged = append(p.Tagged, chart.tag); known[chart.tag.Version.Key()] {
				continue
			}
			release, warnings := chart.Release(doc.Input(nil))
			if i > 0 && chart.HasChangesOf(charts[i-1].Chart) {
				release.Notes, release.Sections = nil, nil
			}
			doc.Releases, doc.Diagnostics = append(doc.Releases, release), append(doc.Diagnostics, warnings...)
		}
		r.Add(p, doc, checkout)
	}
}

// AddAppVersions tells the releases of a chart that has an app which version of it they install.
func (r *Reader) AddAppVersions(ctx context.Context, p *product.Product, releases []*notes.Release) {
	configured := r.Cfg.Product(p.Name)
	if configured == nil || configured.App == "" {
		return
	}
	dir, found := r.chartFolder(configured.Sources)
	if !found {
		return
	}
	apps := map[string]string{}
	if text, err := limits.ReadFile(r.Files, filepath.Join(dir, discover.ChartFile)); err == nil {
		if chart, err := helm.Parse("", charset.Decode(text).Bytes); err == nil {
			apps[product.VersionKey(chart.Version)] = chart.AppVersion
		}
	}
	for _, chart := range r.chartsAtTags(ctx, r.Finder.Find(ctx, dir), dir) {
		apps[chart.tag.Version.Key()] = chart.AppVersion
	}
	for _, release := range releases {
		if app := apps[product.VersionKey(release.Version)]; app != "" {
			release.AppVersion = app
		}
	}
}

// chartFolder returns the chart that one of the sources is or lies in, as in CHART/changelog/1.2.0.md.
func (r *Reader) chartFolder(sources []string) (dir string, found bool) {
	for _, source := range sources {
		if folder, isGit := config.GitPath(source); isGit {
			source = folder
		}
		for _, dir := range []string{source, filepath.Dir(source), filepath.Dir(filepath.Dir(source))} {
			if discover.IsChart(r.Files, dir) {
				return dir, true
			}
		}
	}
	return "", false
}
