// Package scaffold writes a project's first annals.toml, and the files that deploy its site.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/deliver/publish"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/notes"
)

var (
	exists       = diag.Define("init-exists", diag.Error)
	kept         = diag.Define("init-kept", diag.Info)
	cannotWrite  = diag.Define("init-unwritable", diag.Error)
	nothingFound = diag.Define("init-no-source", diag.Warning)
	nowPublished = diag.Define("init-folder-counts", diag.Warning)

	//go:embed annals.toml.tmpl
	configTemplate string
)

// templateValues is what the template gets.
type templateValues struct {
	Title, Repository string
	Sources           []string
	// Undated is a version without a date, to stand in the example.
	Undated  string
	Products string
	// HasBranches says that the checkout has release branches.
	HasBranches bool
	Manual      manual
}

// Write writes, in the working folder, those of the files that are not there yet, and returns their paths.
// host may be empty. version is that of annals, which the host's file pins.
func Write(ctx context.Context, files afero.Fs, host, version string) (written []string, diagnostics diag.List, err error) {
	wanted, diagnostics, err := plan(ctx, files, host, version)
	if err != nil {
		return nil, nil, err
	}
	var present diag.List
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		switch err := create(files, filepath.FromSlash(name), wanted[name]); {
		case errors.Is(err, fs.ErrExist):
			diagnostics = append(diagnostics, kept.At(name, 0, "exists already, and is left as it is"))
			present = append(present, exists.At(name, 0, "exists already, and init overwrites nothing").
				WithFix("Edit it, or move it away and run init again."))
		case err != nil:
			return written, nil, cannotWrite.At(name, 0, "%v", err).WithFix("Check the folder's permissions.")
		default:
			written = append(written, name)
		}
	}
	if len(written) == 0 {
		return nil, nil, present
	}
	return written, diagnostics, nil
}

func plan(ctx context.Context, files afero.Fs, host, version string) (wanted map[string][]byte, diagnostics diag.List, err error) {
	wanted, cfg := map[string][]byte{config.FileName: nil}, config.Default()
	switch configured, _ := afero.Exists(files, config.FileName); {
	case !configured:
		wanted[config.FileName], diagnostics, err = configuration(ctx, files, cfg)
	case host != "":
		cfg, err = discover.Configure(ctx, files, config.Flags{})
	}
	if err != nil || host == "" {
		return wanted, diagnostics, err
	}
	deployment := publish.Deployment{Host: publish.Host(host), Version: version, Folder: folderInCheckout(files)}
	name, text, err := deployment.File(cfg)
	wanted[name] = text
	return wanted, diagnostics, err
}

// folderInCheckout leads from the top of the git checkout to the working folder. It is empty at the top, and outside of one.
func folderInCheckout(files afero.Fs) string {
	dir := limits.RealPath(files, ".")
	top, _ := limits.Checkout(files, dir)
	if folder, inside := limits.Below(top, dir); inside && folder != "." {
		return filepath.ToSlash(folder)
	}
	return ""
}

// configuration reads the sources as a build would, and leaves in cfg what it finds.
func configuration(ctx context.Context, files afero.Fs, cfg *config.Config) ([]byte, diag.List, error) {
	// Once it is written down, a path counts as named, and is read wherever it leads. Find refuses those that lead outside.
	if err := discover.Find(ctx, files, cfg); err != nil {
		return nil, nil, err
	}
	read := source.NewLoader(files).Load(ctx, cfg)
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	found := describe(read.History)
	checkout := repo.NewFinder(files, nil).Find(ctx, ".")
	found.HasBranches = checkout != nil && checkout.HasReleaseBranches(ctx)
	found.Title, found.Sources, cfg.Repository = read.Title, patterns(files, cfg.Sources), found.Repository

	found.Manual = findManual(files)
	found.Title, cfg.Docs.Dir = cmp.Or(found.Manual.Name, found.Title), found.Manual.Dir

	var text bytes.Buffer
	quote := func(text string) string { return strconv.Quote(strings.ToValidUTF8(diag.Printable(text), "")) }
	err := template.Must(template.New("").Funcs(template.FuncMap{"quote": quote}).Parse(configTemplate)).Execute(&text, found)
	return text.Bytes(), diagnose(files, cfg, read), err
}

func describe(history *notes.History) templateValues {
	found := templateValues{Undated: "1.0.0"}
	var products, repositories []string
	for _, release := range slices.Backward(history.Releases) {
		if release.Date == "" && release.Product == "" && release.Version != notes.Unreleased {
			found.Undated = release.Version
		}
		products, repositories = append(products, diag.Printable(release.Product)), append(repositories, release.Repository)
	}
	found.Products = strings.Join(distinct(products), ", ")
	// The key would overrule the links of every note, so it is set only where they all agree.
	if repositories = distinct(repositories); len(repositories) == 1 {
		found.Repository = repositories[0]
	}
	return found
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// patterns writes packages/*/CHANGELOG.md for the packages of a monorepo, so that a new package needs no edit.
func patterns(files afero.Fs, sources []string) (list []string) {
	for _, found := range sources {
		name := filepath.ToSlash(found)
		if workspace := path.Dir(path.Dir(name)); workspace != "." {
			pattern := path.Join(workspace, "*", path.Base(name))
			matches, _ := afero.Glob(files, filepath.FromSlash(pattern))
			if len(matches) > 0 && !slices.ContainsFunc(matches, func(match string) bool { return !slices.Contains(sources, match) }) {
				name = pattern
			}
		}
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

func diagnose(files afero.Fs, cfg *config.Config, read source.Result) (diagnostics diag.List) {
	if len(cfg.Sources) > 0 {
		for _, problem := range read.Diagnostics.Only(diag.Error) {
			problem.Severity = diag.Warning // init has done its part; a build will fail on it
			diagnostics = append(diagnostics, problem)
		}
	} else if len(read.History.Releases) == 0 && cfg.Docs.Dir == "" {
		diagnostics = append(diagnostics, nothingFound.At(config.FileName, 0, "found no release notes under the usual names").
			WithFix("Set `sources`, or run `annals import github OWNER/REPO`."))
	}
	for _, folder := range []string{"content", "layouts", "static"} {
		if isDir, _ := afero.IsDir(files, folder); isDir {
			diagnostics = append(diagnostics, nowPublished.At(folder, 0, "beside an annals.toml, this folder becomes a part of the site").
				WithFix("If it is not meant to, move annals.toml into a folder of its own and pass --config."))
		}
	}
	return diagnostics
}

func create(files afero.Fs, name string, data []byte) error {
	if found, _ := afero.Exists(files, name); found {
		return fs.ErrExist
	}
	if err := files.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := files.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
