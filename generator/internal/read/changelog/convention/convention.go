// Package convention holds the habits of particular tools and projects, each in a file and a row of one table.
// They are decided for each release, so that no release changes how another reads.
package convention

import (
	"slices"

	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// table lists the conventions in the order in which they act.
var table = []*Convention{
	&krel, &kubernetesSections, &angular, &headingNotes, &paragraphs, &releasePlease, &calens, &openingWords,
}

// Convention is a habit that some changelogs have. Any of its functions may be nil.
type Convention struct {
	// Applies says whether a release follows the convention. Without it, every release does.
	// It sees the CreditsEveryNote of the conventions before it in the table.
	Applies func(*Release) bool
	// CreditsEveryNote says that a tool wrote the notes and gave each its PR, so that what has none is prose or is cut off.
	CreditsEveryNote bool
	// Rewrite rewrites the release's blocks before anything is read from them.
	Rewrite func(*Release)
	// RewriteSection returns the blocks under one heading as they are to be read. The trailers of lists are known by then.
	RewriteSection func(*Release, Section) []*syntax.Block
	// CutOrphans removes from a bullet what only its indentation ties to it, and returns that.
	CutOrphans func(r *Release, bullet *syntax.Block) []*syntax.Block
	// Finish sets fields of the release and of its notes, whose references are resolved by then.
	// It may replace a list, but not write to one.
	Finish func(*notes.Release)
	// FinishesExports says that a Markdown export leaves to Finish what that gives.
	FinishesExports bool
}

// Release is what a convention sees of one release, and it never sees another.
type Release struct {
	// Blocks are those under the release's heading.
	Blocks []*syntax.Block
	// Anchors are those of the headings that Rewrite has done away with. They lead to the release.
	Anchors []string
	// IsExcerpt says that no heading of the file names a release, so that its text may be cut anywhere.
	IsExcerpt bool
	// IsPost says that the release has a title and a date, but no version. IsOnlyLink says that it only links its notes.
	IsPost, IsOnlyLink bool
	// HasBullets says that some section lists changes. It is set for RewriteSection.
	HasBullets bool
	Marks      *credit.Marks
	Titles     topic.Titles
	// CreditsEveryNote is set by Decide, if a convention that the release follows has it.
	CreditsEveryNote bool

	followed Set
}

// Section is the blocks under one heading or label, up to the next.
type Section struct {
	Topic          *topic.Topic
	Blocks         []*syntax.Block
	HasSubsections bool
}

// Set is the conventions that a release follows, in the order of the table.
type Set []*Convention

// Decide finds the conventions that the release follows.
func (r *Release) Decide() Set {
	for _, c := range table {
		if c.Applies == nil || c.Applies(r) {
			r.followed = append(r.followed, c)
			r.CreditsEveryNote = r.CreditsEveryNote || c.CreditsEveryNote
		}
	}
	return r.followed
}

// OfExports returns the conventions that finish a release of a Markdown export.
func OfExports() Set {
	return slices.DeleteFunc(slices.Clone(table), func(c *Convention) bool { return !c.FinishesExports })
}

// Rewrite lets each convention rewrite the blocks.
func (r *Release) Rewrite() {
	for _, c := range r.followed {
		if c.Rewrite != nil {
			c.Rewrite(r)
		}
	}
}

// RewriteSection lets each convention rewrite the blocks under one heading.
func (r *Release) RewriteSection(s Section) []*syntax.Block {
	for _, c := range r.followed {
		if c.RewriteSection != nil {
			s.Blocks = c.RewriteSection(r, s)
		}
	}
	return s.Blocks
}

// CutOrphans removes from a bullet what a convention says is not part of it, and returns that.
func (r *Release) CutOrphans(bullet *syntax.Block) (orphans []*syntax.Block) {
	for _, c := range r.followed {
		if c.CutOrphans != nil {
			orphans = append(orphans, c.CutOrphans(r, bullet)...)
		}
	}
	return orphans
}

// Finish lets each convention finish a release.
func (s Set) Finish(release *notes.Release) {
	for _, c := range s {
		if c.Finish != nil {
			c.Finish(release)
		}
	}
}

// isWrittenByHand is the Applies of the conventions that guess, which have no place where a tool has marked every note.
func isWrittenByHand(r *Release) bool { return !r.CreditsEveryNote }

func isList(b *syntax.Block) bool { return b.Kind == syntax.List }

// listOf returns a list of bullets that a convention has made.
func listOf(bullets []*syntax.Block) *syntax.Block {
	for _, bullet := range bullets {
		bullet.Text = "-"
	}
	return &syntax.Block{Kind: syntax.List, File: bullets[0].File, Line: bullets[0].Line, Children: bullets}
}
