// Package source turns the files that a configuration names into one normalized history.
package source

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/evidence"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/notes"
)

var (
	interrupted   = diag.Define("interrupted", diag.Error)
	onlyPages     = diag.Define("only-pages", diag.Warning)
	chosenSources = diag.Define("chosen-sources", diag.Info)
	noReleases    = diag.Define("no-releases", diag.Error)
)

// Result is what the sources say.
type Result struct {
	// History is never nil, but is empty if Diagnostics has an error.
	// Do not change it: while a release stays the same, later loads return the very same notes.
	History *notes.History
	// Title is a name for the site, or empty if the sources suggest none.
	Title string
	// Paths leads from the File of a position to the path as the user gave it.
	Paths map[string]string
	// Diagnostics are sorted, and lack those that the configuration switches off.
	Diagnostics diag.List
	// Unnoted tells of the tags that are newer than the notes. Only a check reports them.
	Unnoted diag.List
	// Evidence is what git shows of the notes. It is nil unless the configuration asks for it.
	Evidence *evidence.Evidence

	// merges tells what each release was made from.
	merges merges
	gaps   gaps
	// repository is the configured one, and documentTitle what the documents call themselves.
	repository, documentTitle string
}

// Loader reads sources, and remembers the last load so that the next parses only what has changed.
// It is safe for concurrent use.
type Loader struct {
	files afero.Fs

	mutex       sync.Mutex
	documents   map[string]*document
	resolutions map[*document]resolution
	merges      merges
	finder      *repo.Finder
	checkouts   map[string]*repo.Checkout
	clones      clones
	pipes       pipes
}

// NewLoader returns a loader that reads from files.
func NewLoader(files afero.Fs) *Loader { return &Loader{files: files, pipes: pipes{}} }

// Load reads, merges and checks all the sources of cfg.
func (l *Loader) Load(ctx context.Context, cfg *config.Config) Result {
	l.mutex.Lock()
	defer l.mutex.Unlock()

	result := Result{History: &notes.History{Releases: []*notes.Release{}}, Paths: map[string]string{}}
	fromRepo := l.newRepoReader(cfg, result.Paths)
	list, problems := listFiles(l.files, cfg)
	list = fromRepo.withoutFragments(list)
	problems = append(problems, tellChoice(cfg)...)
	problems = append(problems, l.pipes.fill(ctx, l.files, list)...)
	l.finder = repo.NewFinder(l.files, l.finder)
	l.checkouts = findCheckouts(ctx, l.finder, list)
	findPlaces(l.files, cfg, l.checkouts, list)
	documents := l.readAll(ctx, list)
	if ctx.Err() != nil {
		result.Diagnostics = diag.List{interrupted.At("", 0, "stopped before the sources were read")}
		return result
	}
	documents = fromRepo.withoutPointers(ctx, withoutRepeatedIncludes(l.resolveAll(documents)))
	for _, doc := range documents {
		for _, path := range doc.included {
			result.Paths[doc.input(nil).NameOf(path)] = path
		}
		result.Paths[doc.name] = doc.path
		problems = append(problems, doc.diagnostics...)
	}
	if problems.Err() == nil {
		products := fromRepo.gather(ctx, documents)
		history, found := l.assemble(ctx, fromRepo, products)
		if problems = slices.Concat(problems, fromRepo.problems, found, tellGuessedForge(documents, history)); problems.Err() == nil {
			unifyCase(history.Releases)
			result.History, result.merges = history, l.merges
			result.repository, result.documentTitle = cfg.Repository, documentTitle(documents)
			result.Title, result.Unnoted = result.title(), fromRepo.unnoted
			result.Evidence, found = fromRepo.findEvidence(ctx, history)
			problems = append(problems, found...)
			result.gaps = fromRepo.gaps
			result.gaps.addLosses(problems)
		}
	}
	result.Diagnostics = summarize(problems.Without(cfg.Check.Disable).Sorted())
	return result
}

// readAll returns a document for each file, in the order of the list.
func (l *Loader) readAll(ctx context.Context, list []file) []*document {
	documents := make([]*document, len(list))
	parallel.Each(len(list), parallel.Cores(), func(i int) {
		if ctx.Err() == nil {
			documents[i] = read(l.files, list[i], l.documents[list[i].path])
		}
	})
	if ctx.Err() == nil {
		l.documents = make(map[string]*document, len(list))
		for _, doc := range documents {
			l.documents[doc.path] = doc
		}
	}
	return documents
}

func (l *Loader) assemble(ctx context.Context, fromRepo *repoReader, products []*product) (*notes.History, diag.List) {
	cfg, paths := fromRepo.cfg, fromRepo.paths
	var problems diag.List
	history := &notes.History{Releases: []*notes.Release{}}
	last := l.merges
	l.merges = merges{}
	for _, p := range products {
		if len(p.listings) > limits.MostReleases {
			return history, diag.List{limits.Exceeded.At(p.listings[0][0].doc.path, 0, "a product may have at most %d releases, and this has %d",
				limits.MostReleases, len(p.listings)).
				WithFix("Leave the oldest out of the sources.")}
		}
		releases, found := p.merge(cfg, paths, last, l.merges)
		problems = append(problems, found...)
		var tags []repo.Tag
		if cfg.GitTags {
			tags = fromRepo.tags(ctx, p)
		}
		p.date(cfg, releases, tags)
		if cfg.GitTags {
			problems = append(problems, fromRepo.checkTagsPresent(ctx, p, releases)...)
		}
		unread := p.findUnread(releases, tags)
		for _, one := range unread {
			if problems = append(problems, one.warning); !slices.Contains(cfg.Check.Disable, one.warning.Code) {
				fromRepo.gaps.unread = append(fromRepo.gaps.unread, one)
			}
		}
		if len(unread) == 0 {
			problems = append(problems, p.checkNotesFound(releases)...)
		}
		fromRepo.unnoted = append(fromRepo.unnoted, p.checkNewerTags(cfg, releases, tags)...)
		history.Releases = append(history.Releases, releases...)
		history.Prefaces = append(history.Prefaces, p.prefaces...)
		records, found := p.records(releases)
		history.Records, problems = append(history.Records, records...), append(problems, found...)
	}
	problems = slices.Concat(problems, checkSIGs(history, paths), checkDateOrder(history, paths), checkDateKeys(cfg, history))
	if len(history.Releases) == 0 && fromRepo.problems.Err() == nil {
		problems = append(problems, fromRepo.withoutReleases(ctx))
	}
	return history, problems
}

// withoutReleases says why the sources gave no release.
func (r *repoReader) withoutReleases(ctx context.Context) diag.Diagnostic {
	cfg := r.cfg
	hasSources := len(cfg.Sources)+len(cfg.Products) > 0
	switch {
	case cfg.HasContent(r.files), !hasSources && !cfg.MayUseGit():
		return onlyPages.At(cfg.File, 0, "found no release notes, so the site has only the pages of content/").
			WithFix("Set `sources`, or if that is meant, add \"only-pages\" to `disable` under [check].")
	case !hasSources:
		return r.nothingFound(ctx)
	}
	return noReleases.At(firstSource(cfg), 0, "found no release and no note").
		WithFix("annals reads changelogs with a heading for each version, krel's JSON, GitHub releases as JSON, and its own exports.")
}

// tellChoice says in one line which sources a search has chosen.
func tellChoice(cfg *config.Config) diag.List {
	const shown = 3
	if !cfg.Searched {
		return nil
	}
	names := filepath.ToSlash(strings.Join(cfg.Sources[:min(len(cfg.Sources), shown)], ", "))
	if more := len(cfg.Sources) - shown; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	return diag.List{chosenSources.At("", 0, "took the release notes from %s; set `sources` in annals.toml to choose others", names)}
}

func firstSource(cfg *config.Config) string {
	if len(cfg.Sources) > 0 {
		return cfg.Sources[0]
	}
	return cfg.File
}
