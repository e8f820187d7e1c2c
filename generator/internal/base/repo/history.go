package repo

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/parallel"
)

// logFormat holds the fields that are read of each commit.
const logFormat = "--format=%H %P%n%ct%n%an%n%ae%n%ce%n%B"

// Commit is one commit of a History.
type Commit struct {
	Hash    string
	Parents []*Commit
	// Index is its place in History.Commits.
	Index int
	// Time is when it was committed, in seconds since 1970.
	Time          int64
	Author, Email string
	Message       string

	// queued is set once byDate has reached it, and placed once childrenFirst has.
	queued, placed bool
}

// Subject is the first line of the message.
func (c *Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(subject)
}

// Body is the message after its first line.
func (c *Commit) Body() string {
	_, body, _ := strings.Cut(c.Message, "\n")
	return body
}

// History is the commits that lead to some tips. Nothing changes it once it is read.
type History struct {
	// Commits are newest first, and each stands before its parents.
	Commits []*Commit
	// Emails holds the addresses of all authors and committers, in lower case.
	Emails map[string]bool
	byHash map[string]*Commit
	// sorted is made when a hash is first looked up by its start.
	sorted func() []string
}

// History reads the commits that lead to the tips, which are hashes. Two runs of git share the work, side by side.
func (c *Checkout) History(ctx context.Context, tips []string) (*History, error) {
	h := &History{Emails: map[string]bool{}, byHash: map[string]*Commit{}}
	h.sorted = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(h.byHash)) })
	var mutex sync.Mutex
	add := func(record string) {
		mutex.Lock()
		defer mutex.Unlock()
		h.add(record)
	}
	ranges := halves(tips, c.Tags(ctx))
	err := parallel.Try(ctx, len(ranges), len(ranges), func(ctx context.Context, i int) error {
		return c.records(ctx, ranges[i], 0, add, "log", "-z", "--no-notes", "--no-color", logFormat, "--stdin")
	})
	h.Commits = childrenFirst(h.byDate(tips))
	for i, commit := range h.Commits {
		commit.Index = i
	}
	return h, err
}

// halves returns the revisions for each run of git: the older half of the tagged tips, and what the others add to it.
func halves(tips []string, tags []Tag) [][]string {
	if len(tips) == 0 {
		return nil
	}
	isTip := map[string]bool{}
	for _, tip := range tips {
		isTip[tip] = true
	}
	tags = slices.DeleteFunc(slices.Clone(tags), func(tag Tag) bool { return !isTip[tag.Commit] })
	slices.SortStableFunc(tags, func(a, b Tag) int { return strings.Compare(a.Date, b.Date) })
	var older []string
	newer := slices.Clone(tips)
	for _, tag := range tags[:len(tags)/2] {
		older, newer = append(older, tag.Commit), append(newer, "^"+tag.Commit)
	}
	if len(older) == 0 {
		return [][]string{tips}
	}
	return [][]string{older, newer}
}

// add may get a commit twice: where a clock was wrong, git lets some through that a range excludes.
func (h *History) add(record string) {
	line := func() (text string) {
		text, record, _ = strings.Cut(record, "\n")
		return text
	}
	hash, parents, _ := strings.Cut(line(), " ")
	commit := h.named(hash)
	commit.Parents = nil
	for parent := range strings.FieldsSeq(parents) {
		commit.Parents = append(commit.Parents, h.named(parent))
	}
	commit.Time, _ = strconv.ParseInt(line(), 10, 64)
	commit.Author, commit.Email = line(), line()
	h.Emails[strings.ToLower(commit.Email)], h.Emails[strings.ToLower(line())] = true, true
	commit.Message = cleanMessage(record)
}

// cleanMessage returns the message of a commit or a tag as valid text, without the passwords of its URLs.
func cleanMessage(message string) string {
	return forge.WithoutCredentials(strings.ToValidUTF8(strings.ReplaceAll(message, "\r", ""), "\uFFFD"))
}

func (h *History) named(hash string) *Commit {
	commit := h.byHash[hash]
	if commit == nil {
		commit = &Commit{Hash: hash}
		h.byHash[hash] = commit
	}
	return commit
}

// Find returns the commit that has a hash, or the only one whose hash starts so, or nil.
func (h *History) Find(hash string) *Commit {
	const shortest, whole = 7, 40
	if commit := h.byHash[hash]; commit != nil || len(hash) < shortest || len(hash) >= whole {
		return commit
	}
	sorted := h.sorted()
	at, _ := slices.BinarySearch(sorted, hash)
	matches := func(i int) bool { return i < len(sorted) && strings.HasPrefix(sorted[i], hash) }
	if !matches(at) || matches(at+1) {
		return nil
	}
	return h.byHash[sorted[at]]
}

// Ancestors reports, by Commit.Index, whether a commit is the tip or leads to it. The tip may be nil.
func (h *History) Ancestors(tip *Commit) []bool {
	reached := make([]bool, len(h.Commits))
	for _, commit := range h.Commits {
		if commit == tip || reached[commit.Index] {
			reached[commit.Index] = true
			for _, parent := range commit.Parents {
				reached[parent.Index] = true
			}
		}
	}
	return reached
}
