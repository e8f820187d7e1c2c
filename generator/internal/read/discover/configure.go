package discover

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/lists"
)

var chosenSources = diag.Define("chosen-sources", diag.Info)

// Configure loads the configuration, and finds the sources if it names none. Its error is a diag.List.
func Configure(ctx context.Context, files afero.Fs, flags config.Flags) (*config.Config, error) {
	cfg, err := config.Load(files, flags)
	if err != nil || !cfg.Found {
		return cfg, err
	}
	if err := Find(ctx, files, cfg); err != nil {
		return nil, err
	}
	_, inCheckout := limits.Checkout(files, Absolute(cfg.Dir))
	mayFindMore := cfg.MayUseGit() && (inCheckout || cfg.Next) // the loader looks for tags and fragments
	if len(cfg.Sources) == 0 && !cfg.HasContent(files) && !mayFindMore {
		return nil, append(cfg.Discovery, NothingFound(cfg)).Sorted()
	}
	return cfg, nil
}

// NothingFound is the error of a project that names no source and has none under the usual names.
func NothingFound(cfg *config.Config) diag.Diagnostic {
	const names = "CHANGELOG, CHANGES, HISTORY, NEWS, RELEASES and release-notes"
	return config.NoSource.At(cfg.File, 0, "found no release notes: looked for %s, here, in the docs and in packages", names).
		WithFix("Name the file or folder, as in `annals build docs/notes.md`, or set `sources` in annals.toml. " +
			"For GitHub releases, run `annals import github OWNER/REPO`.")
}

// Find sets the sources to the release notes of the project and of its packages. Its error is a diag.List.
func Find(ctx context.Context, files afero.Fs, cfg *config.Config) error {
	t := newTree(ctx, files, cfg)
	root := &finder{files: files, dir: cmp.Or(cfg.Dir, ".")}
	own := t.withoutIgnored(ctx, root.usualPlaces())
	packages := t.packageChangelogs(ctx, own)
	// changesets gives the website's package a changelog too, which is not the project's.
	var ofWebsite []string
	if len(packages) > 0 && len(own) > 0 && t.isMembersChangelog(own[0]) {
		own, ofWebsite = nil, own
	}
	isChoice := len(root.passed) > 0

	imported := filepath.Join(root.dir, config.ImportFile)
	hasImport := isImport(files, imported)
	if len(own) == 0 && !hasImport {
		if found := root.search(slices.Concat(packages, ofWebsite)); found != "" {
			own, isChoice = t.withoutIgnored(ctx, []string{found}), true
		}
	}
	if older := t.withoutIgnored(ctx, root.olderThan(own)); len(older) > 0 {
		own, isChoice = append(own, older...), true
	}
	if hasImport {
		own = append(own, imported)
	}
	if len(own) == 0 {
		packages = append(packages, t.annotatedCharts(ctx)...)
	}
	cfg.OfPackages = packages
	cfg.Found, cfg.Sources = true, slices.Concat(withoutLinksTo(files, packages, own), packages)
	// In the docs, a file without releases is a page like any other, such as one on the release policy.
	unversioned := slices.DeleteFunc(root.passed, func(path string) bool { return filepath.Dir(path) != filepath.Clean(root.dir) })
	switch {
	case len(cfg.Sources) == 0 && len(unversioned) > 0:
		// Notes without any version are better than none, and the loader says what is wrong with them.
		cfg.Sources = t.withoutIgnored(ctx, unversioned)
	case len(cfg.Sources) == 0:
		cfg.Sources = root.usualIn(root.dir, unreadTypes)
	case isChoice:
		t.problems = append(t.problems, describeChoice(cfg.Sources))
	}
	cfg.Discovery = slices.Concat(t.problems, t.manifests.Problems(root.dir), t.reportLeftOut(cfg.Sources))
	return slices.Concat(cfg.Discovery, config.CheckFound(files, limits.NewFence(files, cfg.Dir), cfg.Sources)).Sorted().Err()
}

// withoutLinksTo drops the paths that are only symbolic links to one of the targets.
func withoutLinksTo(files afero.Fs, targets, paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		resolved := limits.RealPath(files, path)
		return slices.ContainsFunc(targets, func(target string) bool { return limits.RealPath(files, target) == resolved })
	})
}

// describeChoice says in one line which sources a search has chosen.
func describeChoice(sources []string) diag.Diagnostic {
	names := filepath.ToSlash(lists.Some(sources, 3))
	return chosenSources.At("", 0, "took the release notes from %s; set `sources` in annals.toml to choose others", names)
}
