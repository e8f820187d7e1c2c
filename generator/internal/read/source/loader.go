// Package source turns the files that a configuration names into one normalized history.
package source

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/internal/read/merge"
	"github.com/annals/annals/generator/internal/read/next"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/internal/read/tagged"
	"github.com/annals/annals/generator/notes"
)

var (
	interrupted = diag.Define("interrupted", diag.Error)
	onlyPages   = diag.Define("only-pages", diag.Warning)
	noReleases  = diag.Define("no-releases", diag.Error)
)

// Loader reads sources, and remembers the last load so that the next parses only what has changed.
// It is safe for concurrent use.
type Loader struct {
	files afero.Fs

	mutex     sync.Mutex
	pipes     discover.Pipes
	documents *format.Cache
	merges    merge.Cache
	git       *tagged.Reader
}

// NewLoader returns a loader that reads from files.
func NewLoader(files afero.Fs) *Loader {
	return &Loader{files: files, pipes: discover.Pipes{}, documents: format.NewCache(files)}
}

// Included returns the paths of the files that the sources included in the last load.
func (l *Loader) Included() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.documents.Included()
}

// Load reads, merges and checks all the sources of cfg.
func (l *Loader) Load(ctx context.Context, cfg *config.Config) Result {
	l.mutex.Lock()
	defer l.mutex.Unlock()

	l.git = tagged.NewReader(l.files, cfg, l.git)
	fragments := next.NewReader(l.git)
	result := Result{History: &notes.History{Releases: []*notes.Release{}}, Paths: l.git.Paths, Code: map[string]repo.Code{}}
	documents, problems := l.read(ctx, cfg, fragments)
	if ctx.Err() != nil {
		result.Diagnostics = diag.List{interrupted.At("", 0, "stopped before the sources were read")}
		return result
	}
	if problems.Err() == nil {
		l.gather(ctx, documents, fragments)
		problems = append(problems, l.assemble(ctx, documents, &result)...)
		result.gaps.addLosses(problems)
		result.gaps.misdated = findMisdated(cfg, problems)
	}
	result.Diagnostics = discover.Summarize(problems.Without(cfg.Check.Disable).Sorted())
	return result
}

// read returns a document for each file of the sources.
func (l *Loader) read(ctx context.Context, cfg *config.Config, fragments *next.Reader) ([]*format.Document, diag.List) {
	list, problems := discover.List(ctx, l.files, cfg)
	list = fragments.WithoutFragments(list)
	problems = append(problems, l.pipes.Fill(ctx, l.files, list)...)
	l.git.Checkouts = product.FindCheckouts(ctx, l.git.Finder, list)
	format.FindPlaces(l.files, cfg, l.git.Checkouts, list)
	documents := l.git.WithoutPointers(ctx, l.documents.Read(ctx, list, publishable.New(l.files, cfg)))
	for _, doc := range documents {
		for _, path := range doc.Included {
			l.git.Paths[doc.Input(nil).NameOf(path)] = path
		}
		l.git.Paths[doc.Name] = doc.Path
		problems = append(problems, doc.Diagnostics...)
	}
	return documents, problems
}

// gather groups the documents into products, and adds the releases that only git or the fragments have.
func (l *Loader) gather(ctx context.Context, documents []*format.Document, fragments *next.Reader) {
	l.git.Products = product.Gather(documents)
	for _, p := range l.git.Products {
		if p.Package.Ecosystem == manifest.Python {
			p.UsePEP440()
		}
	}
	l.git.AddCharts(ctx)
	sources := tagged.Sources(l.git.Cfg)
	for _, source := range sources {
		l.git.AddTagged(ctx, source)
	}
	if len(sources) > 0 || slices.ContainsFunc(documents, (*format.Document).HasVersions) {
		l.git.AddRootFromTags(ctx)
	} else if !fragments.AddKeptReleases(ctx) {
		l.git.AddFromTags(ctx)
	}
	fragments.AddNext(ctx)
	slices.SortStableFunc(l.git.Products, func(a, b *product.Product) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
}

// assemble merges the products into one history, and gives it to the result unless there is an error.
func (l *Loader) assemble(ctx context.Context, documents []*format.Document, result *Result) diag.List {
	cfg, problems := l.git.Cfg, diag.List(nil)
	history := &notes.History{Releases: []*notes.Release{}}
	last := l.merges
	l.merges, result.gaps.undated = merge.Cache{}, map[string]undatedReleases{}
	for _, p := range l.git.Products {
		if len(p.Listings) > limits.MaxReleases {
			return diag.List{limits.Exceeded.At(p.Listings[0][0].Doc.Path, 0, "a product may have at most %d releases, and this has %d",
				limits.MaxReleases, len(p.Listings)).
				WithFix("Leave the oldest out of the sources.")}
		}
		releases, conflicts := merge.Product(p, cfg, result.Paths, last, l.merges)
		l.git.AddAppVersions(ctx, p, releases)
		records, faults := merge.RecordsOf(p, releases)
		problems = slices.Concat(problems, conflicts, faults, l.dateAndCheck(ctx, p, releases, result))
		history.Releases = append(history.Releases, releases...)
		history.Prefaces, history.Records = append(history.Prefaces, p.Prefaces...), append(history.Records, records...)
	}
	problems = slices.Concat(l.git.Problems, problems, merge.AddAdvisories(history, documents, cfg))
	problems = slices.Concat(problems, merge.CheckHistory(cfg, history, result.Paths), noteGuessedForge(documents, history))
	if len(history.Releases) == 0 && l.git.Problems.Err() == nil {
		problems = append(problems, withoutReleases(ctx, l.git))
	}
	if problems.Err() != nil {
		result.Unnoted = nil
		return problems
	}
	var choice diag.List
	history.Main, choice = l.chooseMain(ctx, history)
	merge.UnifyCase(history.Releases)
	result.History, result.merges = history, l.merges
	result.repository, result.documentTitle = cfg.Repository, documentTitle(documents)
	result.Title = result.title()
	tips, faults := l.git.FindTips(ctx, history)
	result.Tagged = tips
	return slices.Concat(problems, choice, faults)
}

// dateAndCheck gives a product's releases their dates, and compares them with its tags.
func (l *Loader) dateAndCheck(ctx context.Context, p *product.Product, releases []*notes.Release, result *Result) (problems diag.List) {
	cfg := l.git.Cfg
	var tags []repo.Tag
	if cfg.GitTags {
		tags = l.git.Tags(ctx, p)
	}
	checkout := l.git.CheckoutOf(p)
	result.Code[p.Name] = repo.Code{Checkout: checkout, Tags: tags, Folder: p.FolderIn(checkout)}
	merge.AddDates(p, cfg, releases, tags)
	if cfg.GitTags {
		former, err := l.git.FormerTags(ctx, p, releases)
		merge.AddDates(p, cfg, releases, former)
		problems = result.gaps.checkTagsPresent(ctx, l.git, p, releases, err)
	}
	result.Unnoted = append(result.Unnoted, checkNewerTags(p, cfg, releases, tags)...)
	unread := findUnread(p, releases, tags)
	if len(unread) == 0 {
		return append(problems, checkNotesFound(p, releases)...)
	}
	for _, one := range unread {
		if problems = append(problems, one.warning); !slices.Contains(cfg.Check.Disable, one.warning.Code) {
			result.gaps.unread = append(result.gaps.unread, one)
		}
	}
	return problems
}

// withoutReleases says why the sources gave no release.
func withoutReleases(ctx context.Context, r *tagged.Reader) diag.Diagnostic {
	cfg := r.Cfg
	hasSources := len(cfg.Sources)+len(cfg.Products) > 0
	switch {
	case cfg.HasContent(r.Files), !hasSources && !cfg.MayUseGit():
		return onlyPages.At(cfg.File, 0, "found no release notes, so the site has only the pages of content/").
			WithFix("Set `sources`, or if that is meant, add \"only-pages\" to `disable` under [check].")
	case !hasSources:
		return r.NothingFound(ctx)
	}
	return noReleases.At(discover.FirstSource(cfg), 0, "found no release and no note").
		WithFix("annals reads changelogs with a heading for each version, krel's JSON, GitHub releases as JSON, and its own exports.")
}
