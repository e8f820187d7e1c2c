package repo

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"hash/maphash"
	"maps"
	"slices"
	"unicode"

	"github.com/annals/annals/generator/internal/base/parallel"
)

// plainDiff asks diff-tree for the same answer whatever the user has configured, and with no program of theirs.
var plainDiff = []string{
	"diff-tree", "--stdin", "-r", "--root", "--always", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color",
}

// Distinct returns each of the commits once, newest first.
func Distinct(commits []*Commit) []*Commit {
	return slices.Compact(slices.SortedFunc(slices.Values(commits), func(a, b *Commit) int { return a.Index - b.Index }))
}

// againstFirstParents is the input by which diff-tree compares even a merge with just its first parent.
func againstFirstParents(commits []*Commit) []string {
	lines := make([]string, len(commits))
	for i, commit := range commits {
		if lines[i] = commit.Hash; len(commit.Parents) > 1 {
			lines[i] += " " + commit.Parents[0].Hash
		}
	}
	return lines
}

// ChangedFile is a file that a commit adds, changes or removes.
type ChangedFile struct {
	Path string
	// Contents names what the file held before and holds after.
	Contents string
}

// ChangedFiles returns the files that each of the commits changes, of those in the folders if any are given.
func (c *Checkout) ChangedFiles(ctx context.Context, commits []*Commit, folders []string) (map[*Commit][]ChangedFile, error) {
	return inShares(commits, func(commits []*Commit, changed map[*Commit][]ChangedFile) error {
		next, contents := 0, ""
		return c.records(ctx, againstFirstParents(commits), 0, func(record string) {
			switch {
			case contents != "":
				current := commits[next-1]
				changed[current], contents = append(changed[current], ChangedFile{Path: record, Contents: contents}), ""
			case next < len(commits) && record == commits[next].Hash:
				changed[commits[next]] = nil
				next++
			case next > 0:
				contents = record
			}
		}, slices.Concat(plainDiff, []string{"-z", "--raw", "--"}, folders)...)
	})
}

// inShares divides the commits among a few runs of git side by side, and joins their answers.
func inShares[T any](commits []*Commit, ask func(share []*Commit, answers map[*Commit]T) error) (map[*Commit]T, error) {
	const maxRuns, smallestShare = 4, 100
	commits = Distinct(commits)
	runs := min(parallel.Cores(), maxRuns, (len(commits)+smallestShare-1)/smallestShare)
	answers, errs := make([]map[*Commit]T, runs), make([]error, runs)
	parallel.Each(runs, runs, func(i int) {
		answers[i] = map[*Commit]T{}
		errs[i] = ask(commits[len(commits)*i/runs:len(commits)*(i+1)/runs], answers[i])
	})
	all := make(map[*Commit]T, len(commits))
	for _, share := range answers {
		maps.Copy(all, share)
	}
	return all, cmp.Or(errs...)
}

// Patch is what a commit changes, less white space and line numbers. Its hashes hold only while the program runs.
type Patch struct {
	// ID is the same where git patch-id is, and BareID even where the lines around the changes differ.
	ID, BareID uint64
	// Lines holds a hash of each line that is added or removed and has a word in it.
	Lines map[uint64]bool
}

var patchSeed = maphash.MakeSeed()

// Patches returns the patch of each of the commits.
func (c *Checkout) Patches(ctx context.Context, commits []*Commit) (map[*Commit]*Patch, error) {
	return inShares(commits, func(commits []*Commit, patches map[*Commit]*Patch) error { return c.readPatches(ctx, commits, patches) })
}

func (c *Checkout) readPatches(ctx context.Context, commits []*Commit, patches map[*Commit]*Patch) error {
	return c.stream(ctx, againstFirstParents(commits), func(out *bufio.Reader) error {
		reader := &patchReader{}
		for next := 0; ; {
			line, err := out.ReadBytes('\n')
			if err != nil {
				return ignoreEOF(err)
			}
			if next < len(commits) && bytes.HasPrefix(line, []byte(commits[next].Hash)) {
				reader = &patchReader{Patch: Patch{Lines: map[uint64]bool{}}}
				patches[commits[next]] = &reader.Patch
				next++
			} else if next > 0 {
				reader.read(line)
			}
		}
	}, slices.Concat(plainDiff, []string{"--patch", "--unified=3", "--full-index"})...)
}

type patchReader struct {
	Patch
	// index is the line that names the contents of the current file, which is all that git says of a binary one.
	index []byte
}

// read overwrites the line.
func (r *patchReader) read(line []byte) {
	starts := func(prefix string) bool { return bytes.HasPrefix(line, []byte(prefix)) }
	switch {
	case starts("index "):
		r.index = line
		return
	case starts("@@"), starts("\\"):
		return
	case starts("Binary "):
		line = r.index
	}
	isContext := starts(" ")
	isChange := (starts("+") || starts("-")) && !starts("+++ ") && !starts("--- ")
	line = slices.DeleteFunc(line, func(b byte) bool { return b <= ' ' })
	hash := maphash.Bytes(patchSeed, line)
	r.ID = maphash.Comparable(patchSeed, [2]uint64{r.ID, hash})
	if !isContext {
		r.BareID = maphash.Comparable(patchSeed, [2]uint64{r.BareID, hash})
	}
	if isChange && bytes.ContainsFunc(line, unicode.IsLetter) {
		r.Lines[hash] = true
	}
}
