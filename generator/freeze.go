package generator

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/deliver/snapshot"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/site"
	"github.com/annals/annals/generator/notes"
)

var (
	todaysDocs   = diag.Define("snapshot-docs", diag.Warning)
	strandedLink = diag.Define("snapshot-link", diag.Warning)
)

// freezer renders the snapshots of one run.
type freezer struct {
	*Project
	writer *snapshot.Writer
	docs   *docs.Reader
	// isArchived tells the files that belong to a folder of snapshots.
	isArchived func(path string) bool
	// live is the whole site, without hand-written pages.
	live func() (*site.Site, error)
	// advice is about the run as a whole.
	advice Diagnostics
	// takesUntagged gives today's docs to a release without a tag, so that it does not hold up the others.
	takesUntagged bool

	mutex sync.Mutex
	// untagged are the releases that got today's docs for lack of a tag.
	untagged []*catalog.Release
	stranded []string
	faults   Diagnostics
}

func (p *Project) newFreezer(options SnapshotOptions) *freezer {
	if options.Progress == nil {
		options.Progress = func(string, int, int) {}
	}
	files, dir := p.options.Files, cmp.Or(options.Dir, p.config.Archive.Dir, snapshot.DefaultDir)
	f := &freezer{Project: p, docs: docs.NewReader(files)}
	f.isArchived = snapshot.InFolders(files, []string{dir, cmp.Or(p.config.Archive.Dir, dir)}, p.config.OwnFolders())
	f.live = sync.OnceValues(func() (*site.Site, error) {
		return site.New(site.Input{Files: files, Catalog: p.catalog, Paths: p.read.Paths, Content: docs.Empty()})
	})
	if options.Dir == "" && p.config.Archive.Dir == "" {
		f.advice = Diagnostics{snapshot.Unpublished(dir)}
	}
	f.writer = &snapshot.Writer{
		Files:     files,
		Dir:       dir,
		Container: cmp.Or(options.Format, archive.Zip),
		History:   options.History,
		Force:     options.Force,
		Progress:  options.Progress,
		Render:    f.freeze,
	}
	return f
}

// freeze renders the site of a release, as if the project had no releases but those of its snapshot.
func (f *freezer) freeze(ctx context.Context, release *catalog.Release, emit snapshot.Emit) (*notes.History, error) {
	live, err := f.live()
	if err != nil {
		return nil, err
	}
	tagged, err := f.docsOf(ctx, release)
	if err != nil {
		return nil, err
	}
	alone := f.read.Only(snapshot.Scope(f.catalog, release, f.writer.History))
	cfg := *f.config
	cfg.BaseURL, cfg.Archive = "/", config.Archive{}
	frozen := catalog.New(snapshot.Detach(alone.History.Releases), &cfg)
	pages, err := site.New(site.Input{
		Files: f.options.Files, Catalog: frozen, Title: alone.Title, Paths: f.read.Paths, Snapshot: frozen.Releases[0],
		Omit: f.isArchived, Docs: f.docs, Content: tagged, Live: live,
	})
	if err != nil {
		return nil, err
	}
	if err := pages.Build(ctx, emit); err != nil {
		return nil, err
	}
	var faults Diagnostics
	if tagged != nil {
		faults = slices.DeleteFunc(slices.Clone(pages.Diagnostics()), func(d Diagnostic) bool { return !docs.IsAboutTag(d) })
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.stranded, f.faults = append(f.stranded, pages.Stranded()...), append(f.faults, faults...)
	return frozen.History, nil
}

// docsOf returns the docs at a release's tag, or nil for today's if it has no tag.
func (f *freezer) docsOf(ctx context.Context, release *catalog.Release) (*docs.Content, error) {
	mayHaveDocs := f.config.File != "" || f.config.Docs.Dir != ""
	if !mayHaveDocs || release.Series == nil || release.Upcoming {
		return nil, nil
	}
	tagged, err := f.docs.AtRelease(ctx, f.catalog, release)
	if tagged != nil || err != nil || !f.config.Docs.IsVersioned() {
		return tagged, err
	}
	if !f.takesUntagged {
		return nil, docs.Untagged(f.config, release)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.untagged = append(f.untagged, release)
	return nil, nil
}

// finish adds what the run has found, in one line of each sort however many snapshots it made.
func (f *freezer) finish(result snapshot.Result, err error) (Snapshots, error) {
	found := slices.Concat(result.Warnings, f.advice, f.faults.Sorted())
	if names := namesOf(f.untagged); len(names) > 0 {
		found = append(found, todaysDocs.At(f.config.File, 0,
			"these releases have no tag, so their snapshots have today's docs: %s", strings.Join(names, ", ")).
			WithFix("If the tags exist, fetch them with `git fetch --tags`, and make these snapshots again with --force."))
	}
	if slices.Sort(f.stranded); len(f.stranded) > 0 {
		found = append(found, strandedLink.At(f.config.File, 0,
			"links that lead out of the snapshot do not work: %s", firstFew(slices.Compact(f.stranded))).
			WithFix("Set base_url to the live site's full address, and they lead there."))
	}
	result.Warnings = found.Without(f.config.Check.Disable)
	return Snapshots(result), cmp.Or(err, f.refuse(result.Warnings))
}

// namesOf returns them in the order of the catalog.
func namesOf(releases []*catalog.Release) (names []string) {
	slices.SortFunc(releases, func(a, b *catalog.Release) int { return a.Index - b.Index })
	for _, release := range releases {
		names = append(names, release.Name())
	}
	return names
}

func firstFew(names []string) string {
	const shown = 5
	if len(names) > shown {
		names = append(names[:shown:shown], "…")
	}
	return strings.Join(names, ", ")
}
