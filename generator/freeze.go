package generator

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/deliver/snapshot"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/site"
	"github.com/annals/annals/generator/notes"
)

var (
	unknownDocs = diag.Define("snapshot-tag", diag.Error)
	todaysDocs  = diag.Define("snapshot-docs", diag.Warning)
	deadLink    = diag.Define("snapshot-link", diag.Warning)
)

// freezer renders the snapshots of one run.
type freezer struct {
	*Project
	writer *snapshot.Writer
	docs   *docs.Reader
	// isArchived reports whether a file belongs to a folder of snapshots.
	isArchived func(path string) bool
	// live is the whole site, without hand-written pages but for the announcements.
	live func() (*site.Site, error)
	// advice is about the run as a whole.
	advice Diagnostics
	// isAll says that the run is for all releases. One whose docs are unknown then does not hold up the others.
	isAll bool

	askGit sync.Once
	gap    *repo.Gap

	mutex sync.Mutex
	// untagged are the releases that got today's docs for lack of a tag.
	untagged []*catalog.Release
	// unbuilt are those that got no manual, since the built one is not theirs.
	unbuilt   []*catalog.Release
	deadLinks []string
	problems  Diagnostics
}

func (p *Project) newFreezer(options SnapshotOptions) *freezer {
	if options.Progress == nil {
		options.Progress = func(string, int, int) {}
	}
	files, dir := p.options.Files, cmp.Or(options.Dir, p.config.Archive.Dir, snapshot.DefaultDir)
	f := &freezer{Project: p, docs: docs.NewReader(files)}
	f.isArchived = snapshot.InFolders(files, []string{dir, cmp.Or(p.config.Archive.Dir, dir)}, p.config.OwnFolders())
	f.live = sync.OnceValues(func() (*site.Site, error) {
		// Only content/ is read: a fault in today's manual must not stop the snapshot of a tag, which has its own.
		contentOnly := *p.config
		contentOnly.Docs.Dir, contentOnly.Docs.Built = "", ""
		working, err := docs.NewReader(files).Working(&contentOnly)
		if err != nil {
			return nil, err
		}
		return site.New(site.Input{Files: files, Catalog: p.catalog, Paths: p.read.Paths, Content: working.OnlyAnnouncements()})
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
		Check:     f.checkComplete,
		Render:    f.freeze,
	}
	return f
}

// checkComplete refuses releases of which something is known to be missing, since a snapshot keeps it so for good.
func (f *freezer) checkComplete(releases []*catalog.Release) error {
	frozen := map[*notes.Release]bool{}
	for _, release := range releases {
		for _, other := range release.Owner.Releases {
			// Any earlier release may belong to the lineage, if a missing tag would have said so.
			if other == release || f.writer.History && other.Index > release.Index {
				frozen[other.Release] = true
			}
		}
	}
	if len(frozen) == 0 {
		return nil
	}
	return f.read.Incomplete(slices.Collect(maps.Keys(frozen))...).Err()
}

// freeze renders the site of a release, as if the project had no releases but those of its snapshot.
func (f *freezer) freeze(ctx context.Context, release *catalog.Release, emit snapshot.Emit) (*notes.History, error) {
	live, err := f.live()
	if err != nil {
		return nil, err
	}
	cfg := *f.config
	cfg.Docs.Built = f.builtDocsOf(release)
	tagged, err := f.docsOf(ctx, &cfg, release)
	if err != nil {
		return nil, err
	}
	alone := f.read.Only(snapshot.Scope(f.catalog, release, f.writer.History))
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
	var problems Diagnostics
	if tagged != nil || cfg.Docs.Built != "" {
		problems = slices.DeleteFunc(slices.Clone(pages.Diagnostics()), func(d Diagnostic) bool { return !docs.IsAboutVersion(d) })
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.deadLinks, f.problems = append(f.deadLinks, pages.Stranded()...), append(f.problems, problems...)
	return frozen.History, nil
}

// builtDocsOf returns the folder of built docs that a release's snapshot gets, or "". A release that the user has
// named gets it. Of all releases only the latest does, since one build cannot be the manual of each.
func (f *freezer) builtDocsOf(release *catalog.Release) string {
	if f.config.Docs.Built == "" || !f.isAll || release == release.Owner.Latest {
		return f.config.Docs.Built
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.unbuilt = append(f.unbuilt, release)
	return ""
}

// docsOf returns the docs at a release's tag, or nil for today's if it has no tag.
func (f *freezer) docsOf(ctx context.Context, cfg *config.Config, release *catalog.Release) (*docs.Content, error) {
	mayHaveDocs := f.config.File != "" || f.config.Docs.Dir != ""
	if !mayHaveDocs || release.Series == nil || release.Upcoming {
		return nil, nil
	}
	tagged, err := f.docs.AtRelease(ctx, f.catalog, cfg, release)
	if tagged != nil || err != nil {
		return tagged, err
	}
	if err := f.checkReallyUntagged(ctx, release); err != nil || !f.config.Docs.IsVersioned() || f.config.Docs.Built != "" {
		return nil, err
	}
	if !f.isAll {
		return nil, docs.Untagged(f.config, release)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.untagged = append(f.untagged, release)
	return nil, nil
}

// checkReallyUntagged fails if the project has docs, and the release may have a tag that this clone cannot show.
func (f *freezer) checkReallyUntagged(ctx context.Context, release *catalog.Release) error {
	gap := f.missingTags(ctx)
	if gap == nil {
		return nil
	}
	written := *f.config
	written.Docs.Built = "" // no tag has those
	today, err := f.docs.Working(&written)
	if err != nil || len(today.Pages) == 0 && today.Home.File == "" {
		return err
	}
	return repo.Explain(unknownDocs.At(f.config.File, 0, "the docs of %s are not known", release.Name()), gap)
}

// missingTags returns why the docs' checkout may lack tags, or nil if it has them all or there is no checkout.
func (f *freezer) missingTags(ctx context.Context) *repo.Gap {
	f.askGit.Do(func() {
		dir := cmp.Or(f.config.Docs.Dir, f.config.Dir, ".")
		if checkout := repo.NewFinder(f.options.Files, nil).Find(ctx, dir); checkout != nil {
			f.gap = checkout.Lacks(ctx, repo.Commits)
		}
	})
	return f.gap
}

// finish adds what the run has found, in one line for each code, however many snapshots it made.
func (f *freezer) finish(result snapshot.Result, err error) (Snapshots, error) {
	found := slices.Concat(result.Warnings, f.advice, f.problems.Sorted())
	if names := namesOf(f.unbuilt); len(names) > 0 {
		found = append(found, todaysDocs.At(f.config.File, 0,
			"the built docs are not those of these releases, so their snapshots have no manual: %s", firstFew(names)).
			WithFix("Build the docs at a release's tag, and run `annals snapshot VERSION --docs DIR --force`."))
	}
	if names := namesOf(f.untagged); len(names) > 0 {
		found = append(found, todaysDocs.At(f.config.File, 0,
			"these releases have no tag, so their snapshots have today's docs: %s", strings.Join(names, ", ")).
			WithFix("If the tags exist, fetch them with `git fetch --tags`, and make these snapshots again with --force."))
	}
	if slices.Sort(f.deadLinks); len(f.deadLinks) > 0 {
		found = append(found, deadLink.At(f.config.File, 0,
			"links that lead out of the snapshot do not work: %s", firstFew(slices.Compact(f.deadLinks))).
			WithFix("Set base_url to the live site's full URL, and they lead there."))
	}
	result.Warnings = found.Without(f.config.Check.Disable)
	return Snapshots(result), cmp.Or(err, f.refuse(result.Warnings))
}

// namesOf returns the names of releases in the order of the catalog.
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
