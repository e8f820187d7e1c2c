package repo

import (
	"context"
	"strconv"
	"strings"
	"time"
)

// Blame is a file as a commit has it.
type Blame struct {
	Text []byte
	// Written holds when each line was last committed. The first line has the index 0.
	Written []time.Time
}

// Blame follows a file back through its renames. The path is from the root, with slashes.
// The result is empty if the commit lacks the file.
func (c *Checkout) Blame(ctx context.Context, commit, path string) (Blame, error) {
	stored, _ := c.blames.Load(commit + ":" + path)
	if known, found := stored.(Blame); found {
		return known, nil
	}
	listed, err := lines(ctx, c.Root, "ls-tree", commit, "--", path)
	if err != nil || len(listed) == 0 {
		return Blame{}, c.blamePartialClone(err)
	}
	var blame Blame
	var written time.Time
	err = c.records(ctx, nil, '\n', func(line string) {
		if seconds, isTime := strings.CutPrefix(line, "committer-time "); isTime {
			unix, _ := strconv.ParseInt(seconds, 10, 64)
			written = time.Unix(unix, 0)
		} else if text, isText := strings.CutPrefix(line, "\t"); isText {
			blame.Text = append(append(blame.Text, strings.TrimSuffix(text, "\r")...), '\n')
			blame.Written = append(blame.Written, written)
		}
	}, "blame", "--line-porcelain", "-w", "--no-textconv", "--no-ignore-revs-file", commit, "--", path)
	if err == nil {
		c.blames.Store(commit+":"+path, blame)
	}
	return blame, err
}
