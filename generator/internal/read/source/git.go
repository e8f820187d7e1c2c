package source

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/evidence"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
)

var (
	gitFailed    = diag.Define("git-failed", diag.Error)
	shallowClone = diag.Define("shallow-clone", diag.Error)
)

// clone is the history of a checkout, with what it was read for. Loads share it while no tag and no commit is made.
type clone struct {
	*repo.Checkout
	repo.State
	history *repo.History
	diffs   *evidence.Diffs
	tips    []string
	// gap says why the clone lacks tags or commits, and is nil if it has all.
	gap *repo.Gap
}

// clones reads each checkout's history at most once in a load. Its maps are keyed by the checkout's root.
type clones struct {
	known, last map[string]*clone
}

// open returns the history of all version tags and of the head.
func (c *clones) open(ctx context.Context, checkout *repo.Checkout) (*clone, error) {
	if known := c.known[checkout.Root]; known != nil {
		return known, nil
	}
	state, err := checkout.State(ctx)
	if err != nil {
		return nil, err
	}
	opened := &clone{Checkout: checkout, State: state, gap: checkout.Lacks(ctx, repo.Commits)}
	for _, tag := range checkout.Tags(ctx) {
		opened.tips = append(opened.tips, tag.Commit)
	}
	if state.Head != "" {
		opened.tips = append(opened.tips, state.Head)
	}
	// A shallow clone may have been deepened under the same tips.
	if last := c.last[checkout.Root]; last != nil && !last.Shallow && slices.Equal(last.tips, opened.tips) {
		opened.history, opened.diffs = last.history, last.diffs
	} else {
		if opened.history, err = checkout.History(ctx, opened.tips); err != nil {
			return nil, err
		}
		opened.diffs = evidence.NewDiffs(checkout, opened.history)
	}
	c.known[checkout.Root] = opened
	return opened, nil
}

// cutsShort reports whether a span ends where the clone does, so that it may lack commits.
func (c *clone) cutsShort(span *repo.Span) bool {
	return c.Shallow && slices.ContainsFunc(span.Commits, func(commit *repo.Commit) bool { return len(commit.Parents) == 0 })
}

func (c *clone) remote() string {
	if len(c.Remotes) == 0 {
		return ""
	}
	return c.Remotes[0]
}

// below returns the path of a file or folder from the root of a checkout, with slashes. It is empty for the root itself.
func below(root, name string) string {
	relative, inside := limits.Below(root, absolute(cmp.Or(name, ".")))
	if !inside || relative == "." {
		return ""
	}
	return filepath.ToSlash(relative)
}

func cannotAskGit(path string, err error) diag.Diagnostic {
	return repo.Explain(gitFailed.At(path, 0, "cannot read the history"), err)
}

// tooShallow is the error for what cannot be read from a shallow clone.
func (c *clone) tooShallow(path, format string, args ...any) diag.Diagnostic {
	return repo.Explain(shallowClone.At(path, 0, format, args...), c.gap)
}
