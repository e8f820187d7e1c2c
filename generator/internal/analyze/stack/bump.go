package stack

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
)

var (
	noStack    = diag.Define("no-stack", diag.Error)
	unknownRef = diag.Define("since-unknown", diag.Error)
)

// Bump is the upgrade of one product that is to be planned.
type Bump struct {
	Product string
	// To has no version if it is the latest release.
	From, To config.Pin
	// IsNew says that the product had no running version before. From and To are then the same.
	IsNew bool
	// Err says why the versions are not known.
	Err error
}

// IsUnchanged reports whether there is nothing to plan.
func (b Bump) IsUnchanged() bool {
	return b.Err == nil && !b.IsNew && strings.TrimPrefix(b.From.Version, "v") == strings.TrimPrefix(b.To.Version, "v")
}

// Releases returns the two ends of the upgrade.
func (b Bump) Releases(c *catalog.Catalog) (from, to *catalog.Release, err error) {
	if from, err = Find(c, b.Product, b.From); err != nil {
		return nil, nil, err
	}
	if b.To.Version == "" {
		return from, Latest(from), nil
	}
	to, err = Find(c, b.Product, b.To)
	return from, to, err
}

// Bumps returns one for each product that has a running version: from that to the latest, or if since names a git
// ref, from the version that was running there to that.
func Bumps(ctx context.Context, files afero.Fs, cfg *config.Config, since string) (bumps []Bump, err error) {
	if len(cfg.Stack()) == 0 {
		return nil, noStack.At(cfg.File, 0, "no product has a running version").
			WithFix(`In annals.toml, give a [[product]] the key running = "1.2.3".`)
	}
	var then *revision
	if since != "" {
		if then, err = openRevision(ctx, files, cfg, since); err != nil {
			return nil, err
		}
	}
	for _, product := range cfg.Stack() {
		bump := Bump{Product: product.Name, From: product.Pin, Err: product.PinError}
		if then != nil && bump.Err == nil {
			bump.To = product.Pin
			bump.From, bump.IsNew, bump.Err = then.pinOf(product)
		}
		bumps = append(bumps, bump)
	}
	return bumps, nil
}

// revision is the project as it was at a git ref. Its paths start at the top of the checkout.
type revision struct {
	ref   string
	files afero.Fs
	cfg   *config.Config
	// fromTop gives such a path for one on disk, and whether that lies in the checkout.
	fromTop func(path string) (string, bool)
}

func openRevision(ctx context.Context, files afero.Fs, cfg *config.Config, ref string) (*revision, error) {
	checkout := repo.NewFinder(files, nil).Find(ctx, cfg.Dir)
	cannotRead := unknownRef.At("", 0, "cannot read the versions at %s", ref)
	if gap := checkout.Lacks(ctx, repo.Git); gap != nil {
		return nil, repo.Explain(cannotRead, gap)
	}
	commit := checkout.Resolve(ctx, ref)
	if commit == "" {
		return nil, unknownRef.At("", 0, "this clone has no branch, tag or commit %q", ref).
			WithFix("Fetch it first. In CI, a branch is usually there only as origin/NAME.")
	}
	tree, err := checkout.Store().Tree(commit)
	if err != nil {
		return nil, repo.Explain(cannotRead, err)
	}
	r := &revision{ref: ref, files: tree, cfg: config.Default(), fromTop: func(path string) (string, bool) {
		below, inside := limits.Below(limits.RealPath(files, checkout.Root), limits.RealPath(files, path))
		return filepath.ToSlash(below), inside
	}}
	file, _ := r.fromTop(cfg.File)
	if exists, _ := afero.Exists(tree, file); exists {
		if r.cfg, err = config.LoadStack(tree, file); err != nil {
			return nil, r.at(err)
		}
	}
	return r, nil
}

// pinOf takes the product's `running` of that time, or else today's pattern on the file of that time.
// A new product has today's version.
func (r *revision) pinOf(product config.Product) (pin config.Pin, isNew bool, _ error) {
	old := r.cfg.Product(product.Name)
	wasRunning := old != nil && old.Running.IsSet()
	if wasRunning && old.PinError == nil {
		old.Pin.File = r.ref + ":" + old.Pin.File
		return old.Pin, false, nil
	}
	if product.Running.File != "" {
		path, inside := r.fromTop(product.Running.File)
		if !inside {
			return pin, false, unknownRef.At(product.Running.File, 0, "%s: this file is not in the checkout, so it has no past", product.Name).
				WithFix("Run without --since.")
		}
		product.Running.File = path
		pin, err := r.cfg.ReadPin(r.files, product)
		if err == nil {
			pin.File = r.ref + ":" + pin.File
			return pin, false, nil
		}
		// With a line, the pattern has found something, which is no one version.
		if problem, ok := errors.AsType[diag.Diagnostic](err); ok && problem.File == path && problem.Line > 0 {
			return pin, false, r.at(err)
		}
	}
	if wasRunning {
		return pin, false, r.at(old.PinError)
	}
	return product.Pin, true, nil
}

// at names the files of diagnostics as git does: main:deploy/Chart.yaml.
func (r *revision) at(err error) error {
	problems, ok := errors.AsType[diag.List](diag.Join(err))
	if !ok {
		return err
	}
	for i := range problems {
		problems[i].File = r.ref + ":" + problems[i].File
	}
	return problems
}
