package repo

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// patience is how long git may take over an answer that annals can do without.
const patience = 10 * time.Second

// hookVariables are set by git for a hook, and would lead to the hook's own repository.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"}

// command prepares a run of git in a checkout.
func command(ctx context.Context, root string, args ...string) *exec.Cmd {
	git := exec.CommandContext(ctx, "git", args...)
	git.Dir = root
	git.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(hookVariables, name)
	})
	// A partial clone would go to the network for what it lacks.
	git.Env = append(git.Env, "GIT_NO_LAZY_FETCH=1")
	return git
}

// optionalLines returns the lines of git's answer, or none if git is missing or fails.
func optionalLines(ctx context.Context, root string, args ...string) []string {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	out, err := command(ctx, root, args...).Output()
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}
