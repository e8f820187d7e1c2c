package repo

import (
	"context"
	"regexp"
	"slices"
)

// releaseBranch matches release-1.2, release/1.2.x, stable/2024.1, origin/v1.2 and 1.x, but not the release-1.2.3 of one PR.
var releaseBranch = regexp.MustCompile(`(?i)(?:^|/)(?:(?:release|stable|maint\w*|support)s?[-/_]?)?v?\d+\.(?:\d+(?:\.x)?|x)(?:-stable)?$`)

// HasReleaseBranches reports whether a branch is named for a series, or the tag of a patch release lies off the head's line.
func (c *Checkout) HasReleaseBranches(ctx context.Context) bool {
	branches, _ := lines(ctx, c.Root, "for-each-ref", "--format=%(refname:strip=2)", "refs/heads", "refs/remotes")
	if slices.ContainsFunc(branches, releaseBranch.MatchString) {
		return true
	}
	aside, _ := lines(ctx, c.Root, "for-each-ref", "--format=%(refname:strip=2)", "--no-merged=HEAD", "refs/tags")
	return slices.ContainsFunc(c.Tags(ctx), func(tag Tag) bool { return tag.Version.IsPatch() && slices.Contains(aside, tag.Name) })
}

// PrivateCommits returns the hashes of the commits that tags lead to, but not HEAD, a remote's branch or a release branch.
func (c *Checkout) PrivateCommits(ctx context.Context) (map[string]bool, error) {
	branches, err := lines(ctx, c.Root, "for-each-ref", "--format=%(refname)", "refs/heads")
	if err != nil {
		return nil, err
	}
	args := []string{"rev-list", "--ignore-missing", "--tags", "--not", "HEAD", "--remotes"}
	args = append(args, slices.DeleteFunc(branches, func(name string) bool { return !releaseBranch.MatchString(name) })...)
	private := map[string]bool{}
	return private, c.records(ctx, nil, '\n', func(hash string) { private[hash] = true }, append(args, "--")...)
}
