package repo

import (
	"context"
	"strings"
)

// Resolve returns the commit that a branch, a tag or a hash names, or "" if the checkout has none of that name.
func (c *Checkout) Resolve(ctx context.Context, name string) string {
	answer, _ := lines(ctx, c.Root, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	return strings.Join(answer, "")
}

// FileAt returns the content of one file in each of the commits, and nil where a commit lacks it.
func (c *Checkout) FileAt(ctx context.Context, path string, commits []string) ([][]byte, error) {
	names, contents := make([]string, len(commits)), make([][]byte, len(commits))
	for i, commit := range commits {
		names[i] = commit + ":" + path
	}
	return contents, c.objects(ctx, names, func(i int, found object) error {
		if found.kind == "blob" {
			contents[i] = found.data
		}
		return nil
	})
}
