package repo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

// Gap is why git cannot provide something. It is the error of every failed run of git.
type Gap struct {
	// Cause is a clause, such as "this clone is shallow". Where git refuses, it holds git's own message.
	Cause string
	// Fix is one or more sentences, with the command to run.
	Fix string
}

func (g *Gap) Error() string { return g.Cause }

var (
	noCheckout = &Gap{"this is not a git checkout", "Run annals in a clone of the project."}
	shallow    = &Gap{
		"this clone is shallow",
		"Run `git fetch --unshallow --tags`. In GitHub Actions, give actions/checkout `fetch-depth: 0`.",
	}
	tagless = &Gap{"this clone was made without tags", "Run `git fetch --tags`."}
	partial = &Gap{
		"this is a partial clone, which lacks the files of old commits",
		"Run `git fetch --refetch --no-filter --tags`, or clone without --filter.",
	}
)

// Need is what a caller wants of git.
type Need int

const (
	// Git needs only that git is installed and accepts the checkout.
	Git Need = iota
	// Commits also needs every tag and commit. Whether the files of old commits are there shows when they are read.
	Commits
)

// Lacks returns why git cannot meet a need, or nil if it can. A nil checkout meets none.
func (c *Checkout) Lacks(ctx context.Context, need Need) *Gap {
	if c == nil {
		return noCheckout
	}
	state, err := c.State(ctx)
	if gap, failed := errors.AsType[*Gap](err); failed || need == Git {
		return gap
	}
	tags, err := c.readTags(ctx)
	gap, failed := errors.AsType[*Gap](err)
	switch {
	case failed:
		return gap
	case state.Shallow:
		return shallow
	case c.skipsTags && len(tags) == 0:
		return tagless
	}
	return nil
}

// Explain ends a diagnostic's message with an error, and takes its fix from the Gap in that error, if there is one.
func Explain(problem diag.Diagnostic, err error) diag.Diagnostic {
	if gap, ok := errors.AsType[*Gap](err); ok {
		err, problem.Fix = gap, gap.Fix
	}
	problem.Message += ": " + err.Error()
	return problem
}

func cannotStart(err error) *Gap {
	if errors.Is(err, exec.ErrNotFound) {
		return &Gap{"git is not installed", "Install git, and put it on the PATH."}
	}
	return &Gap{fmt.Sprintf("cannot run git: %v", err), "Check that `git status` works there."}
}

// refusal passes on git's message. Its first line is the cause, and any others are git's own advice.
func refusal(subcommand, status, stderr string) *Gap {
	cause, advice, _ := strings.Cut(strings.TrimSpace(stderr), "\n")
	if cause == "" {
		cause = fmt.Sprintf("git %s failed (%s)", subcommand, status)
	} else {
		cause = "git says: " + strings.TrimPrefix(cause, "fatal: ")
	}
	return &Gap{cause, cmp.Or(strings.Join(strings.Fields(advice), " "), "Check that `git status` works there.")}
}

// blamePartialClone names the likely cause of a failure to read an object, since git only says that it cannot fetch it.
func (c *Checkout) blamePartialClone(err error) error {
	if _, failed := errors.AsType[*Gap](err); failed && c.isPartial {
		return partial
	}
	return err
}
