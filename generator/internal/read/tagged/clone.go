package tagged

import (
	"context"
	"path"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/product"
)

var (
	gitFailed    = diag.Define("git-failed", diag.Error)
	shallowClone = diag.Define("shallow-clone", diag.Error)
)

// Clone is the history of a checkout, with what it was read for. Loads share it while no tag and no commit is made.
type Clone struct {
	*repo.Checkout
	repo.State
	History *repo.History
	tips    []string
	// Gap says why the clone lacks tags or commits, and is nil if it has all.
	Gap *repo.Gap
}

// Open returns the history of all version tags and of the head. It reads each at most once in a load.
func (r *Reader) Open(ctx context.Context, checkout *repo.Checkout) (*Clone, error) {
	if known := r.clones[checkout.Root]; known != nil {
		return known, nil
	}
	state, err := checkout.State(ctx)
	if err != nil {
		return nil, err
	}
	opened := &Clone{Checkout: checkout, State: state, Gap: r.Lacks(ctx, checkout)}
	for _, tag := range checkout.Tags(ctx) {
		opened.tips = append(opened.tips, tag.Commit)
	}
	if state.Head != "" {
		opened.tips = append(opened.tips, state.Head)
	}
	// A shallow clone may have been deepened under the same tips.
	if last := r.lastClones[checkout.Root]; last != nil && !last.Shallow && slices.Equal(last.tips, opened.tips) {
		opened.History = last.History
	} else if opened.History, err = checkout.History(ctx, opened.tips); err != nil {
		return nil, err
	}
	r.clones[checkout.Root] = opened
	return opened, nil
}

// CutsShort reports whether a span ends where the clone does, so that it may lack commits.
func (c *Clone) CutsShort(span *repo.Span) bool {
	return c.Shallow && slices.ContainsFunc(span.Commits, func(commit *repo.Commit) bool { return len(commit.Parents) == 0 })
}

// name is that of the repository.
func (c *Clone) name() string { return path.Base(product.RepositoryOf(c.Checkout)) }

func cannotAskGit(path string, err error) diag.Diagnostic {
	return repo.Explain(gitFailed.At(path, 0, "cannot read the history"), err)
}

// TooShallow is the error for what cannot be read from a shallow clone.
func (c *Clone) TooShallow(path, format string, args ...any) diag.Diagnostic {
	return repo.Explain(shallowClone.At(path, 0, format, args...), c.Gap)
}

// Lacks asks each checkout once in a load whether it has all tags and commits.
func (r *Reader) Lacks(ctx context.Context, checkout *repo.Checkout) *repo.Gap {
	gap, asked := r.lacking[checkout]
	if !asked {
		gap = checkout.Lacks(ctx, repo.Commits)
		r.lacking[checkout] = gap
	}
	return gap
}
