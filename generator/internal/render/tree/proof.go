package tree

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/render/view"
)

// proofLink says that a commit confirms something, and leads to it. It is empty if the commit is.
func (t *Tree) proofLink(r *catalog.Release, commit string) view.Link {
	if commit == "" {
		return view.Link{}
	}
	return view.Link{Text: t.words.Text("confirmed_by_git", "Commit", forge.ShortHash(commit)), URL: forge.Of(r.Release).Commit(commit)}
}
