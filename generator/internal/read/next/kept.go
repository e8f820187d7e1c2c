package next

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/fragment"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/internal/read/tagged"
	"github.com/annals/annals/generator/notes"
)

// taggedFragments lists, for each tag, the files in a folder whose fragments stay after their release.
type taggedFragments struct {
	*tagged.Clone
	spans    []*repo.Span
	listings map[*repo.Span]repo.Listing
}

// tagsHolding returns nil for a folder that lies in no checkout, or if git fails.
func (r *Reader) tagsHolding(ctx context.Context, folder *fragment.Folder, p *product.Product) (*taggedFragments, error) {
	checkout := r.Finder.Find(ctx, folder.Project)
	if checkout == nil {
		return nil, nil
	}
	c, err := r.Open(ctx, checkout)
	if err != nil {
		return nil, err
	}
	tags := r.Tags(ctx, p)
	if len(tags) == 0 {
		tags = tagsNamed(filepath.Base(discover.Absolute(folder.Project)), c.Tags(ctx))
	}
	kept := &taggedFragments{Clone: c, spans: c.History.Spans(tags), listings: map[*repo.Span]repo.Listing{}}
	commits := make([]string, len(kept.spans))
	for i, span := range kept.spans {
		commits[i] = span.Tip.Hash
	}
	listings, err := c.Listings(ctx, discover.PlaceIn(c.Root, folder.Path), commits)
	for i, listing := range listings {
		maps.DeleteFunc(listing, func(name, _ string) bool { return !folder.Holds(name) })
		kept.listings[kept.spans[i]] = listing
	}
	return kept, err
}

func tagsNamed(name string, tags []repo.Tag) []repo.Tag {
	prefixes := map[string]bool{}
	for _, tag := range tags {
		prefixes[tag.Prefix] = true
	}
	own := tagged.PrefixesOf(name, slices.Sorted(maps.Keys(prefixes)))
	return slices.DeleteFunc(slices.Clone(tags), func(tag repo.Tag) bool { return !slices.Contains(own, tag.Prefix) })
}

// keysIn returns the keys of the fragments that any of the tags holds.
func (k *taggedFragments) keysIn(folder *fragment.Folder, spans []*repo.Span) map[string]bool {
	keys := map[string]bool{}
	for _, span := range spans {
		for name := range k.listings[span] {
			keys[folder.Key(name)] = true
		}
	}
	return keys
}

// newIn returns the names of the fragments that a tag is the first on its branch to hold.
func (k *taggedFragments) newIn(folder *fragment.Folder, span *repo.Span) []string {
	old := k.keysIn(folder, span.Bases)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(k.listings[span])), func(name string) bool { return old[folder.Key(name)] })
}

// keysLeft returns a test for the fragments that are still there at the end of a release's branch. That is the working
// tree if the head contains the release, and else the last tag of its series.
func (k *taggedFragments) keysLeft(folder *fragment.Folder, span *repo.Span, isInHead bool, current map[string]string) func(key string) bool {
	if isInHead {
		return func(key string) bool { return current[key] != "" }
	}
	last := span
	for _, other := range k.spans {
		if other.Tag.Version.Series() == span.Tag.Version.Series() {
			last = other
		}
	}
	keys := k.keysIn(folder, []*repo.Span{last})
	return func(key string) bool { return keys[key] }
}

// AddKeptReleases gives a project without a changelog the history of the fragments that stay after their release.
// It reports whether the project has any.
func (r *Reader) AddKeptReleases(ctx context.Context) (found bool) {
	for _, folder := range r.folders {
		if folder.Keeps() {
			found = true
			r.reportFaults()
			r.addKept(ctx, folder)
		}
	}
	return found
}

// addKept makes a release of each tag, from the first that holds a fragment on.
// A fragment reads as it does now, since it may have been corrected. One that is gone reads as its tag has it,
// unless the tool takes its note back.
func (r *Reader) addKept(ctx context.Context, folder *fragment.Folder) {
	p := r.ownerOf(folder)
	kept, err := r.tagsHolding(ctx, folder, p)
	if r.Failed(folder.Path, err) || kept == nil {
		return
	}
	current := map[string]string{}
	for _, name := range folder.Files {
		current[folder.Key(name)] = name
	}
	var gone []string
	inHead := kept.History.Ancestors(kept.History.Find(kept.Head))
	added := map[*repo.Span][]string{}
	for _, span := range kept.spans {
		added[span] = kept.newIn(folder, span)
		if folder.Retracts() {
			left := kept.keysLeft(folder, span, inHead[span.Tip.Index], current)
			added[span] = slices.DeleteFunc(added[span], func(name string) bool { return !left(folder.Key(name)) })
		}
		for _, name := range added[span] {
			if current[folder.Key(name)] == "" {
				gone = append(gone, kept.listings[span][name])
			}
		}
	}
	contents, err := kept.Blobs(ctx, gone)
	messages, tagErr := kept.TagMessages(ctx)
	if r.Failed(folder.Path, cmp.Or(err, tagErr)) {
		return
	}
	reader := r.NewBatch(kept.Clone, p, r.Cfg.Repository).Reader
	reader.Name = folder.Name
	doc := &format.Document{File: discover.File{Path: folder.Path, Name: folder.Name}}
	for _, span := range kept.spans {
		var entries []fragment.Entry
		for _, name := range added[span] {
			if now := current[folder.Key(name)]; now != "" {
				entries = append(entries, r.readFragment(folder, now, reader.Repository)...)
			} else {
				found, _ := folder.Read(name, contents[kept.listings[span][name]], reader.Repository.URL) // it is too late to fix its faults
				entries = append(entries, found...)
			}
		}
		if p.Tagged = append(p.Tagged, span.Tag); len(entries) > 0 || len(doc.Releases) > 0 {
			doc.Releases = append(doc.Releases, reader.Release(span, messages[span.Tag.Name]))
			fragment.Fill(doc.Releases[len(doc.Releases)-1], entries)
		}
	}
	r.Add(p, doc, kept.Checkout)
	if kept.Gap != nil {
		r.reportShallowFragments(folder, kept.Clone)
	}
}

func (r *Reader) reportShallowFragments(folder *fragment.Folder, c *tagged.Clone) {
	r.Problems = append(r.Problems, c.TooShallow(folder.Path, "it is not known which release each fragment is in"))
}

// pendingIn returns the names of a folder's fragments that wait for a release.
func (r *Reader) pendingIn(ctx context.Context, folder *fragment.Folder) []string {
	if !folder.Keeps() {
		return folder.Files
	}
	p := r.ownerOf(folder)
	kept, err := r.tagsHolding(ctx, folder, p)
	if err != nil && r.Cfg.Next {
		r.Failed(folder.Path, err)
	}
	released := map[string]bool{}
	if kept != nil {
		released = kept.keysIn(folder, upToHead(kept.History, kept.Head, kept.spans))
	}
	if kept != nil && kept.Shallow && r.Cfg.Next {
		r.reportShallowFragments(folder, kept.Clone)
	}
	// Where tags may be missing, a fragment counts as released if the changelog cites the PR that it is named for.
	cited := map[string]bool{}
	if kept == nil || kept.Shallow || len(kept.spans) == 0 {
		cited = citedNumbers(p.AsRead())
	}
	return slices.DeleteFunc(slices.Clone(folder.Files), func(name string) bool {
		return released[folder.Key(name)] || cited[strings.TrimSuffix(name, filepath.Ext(name))]
	})
}

func citedNumbers(releases []*notes.Release) map[string]bool {
	cited := map[string]bool{}
	for _, release := range releases {
		if release.Version == notes.Unreleased || release.Upcoming {
			continue
		}
		for _, note := range release.Notes {
			for _, number := range note.PRs {
				cited[strconv.Itoa(number)] = true
			}
			for _, ref := range note.Refs {
				cited[ref.ID] = true
			}
		}
	}
	return cited
}
