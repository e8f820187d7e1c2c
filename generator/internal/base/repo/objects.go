package repo

import (
	"bufio"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/limits"
)

// TagMessages returns the messages of the annotated tags, without their signatures, by name.
func (c *Checkout) TagMessages(ctx context.Context) (map[string]string, error) {
	messages := map[string]string{}
	const format = "--format=%(if)%(*objectname)%(then)%(refname:strip=2) %(contents)%00%(end)"
	err := c.records(ctx, nil, 0, func(record string) {
		name, message, _ := strings.Cut(strings.TrimLeft(record, "\n"), " ")
		message, _, _ = strings.Cut(message, "-----BEGIN ")
		messages[name] = cleanMessage(message)
	}, "for-each-ref", format, "refs/tags")
	return messages, err
}

// objects calls each for every object that exists, with its index in names.
func (c *Checkout) objects(ctx context.Context, names []string, each func(i int, found object) error) error {
	if len(names) == 0 {
		return nil
	}
	return c.stream(ctx, names, func(out *bufio.Reader) error {
		for i, name := range names {
			found, err := readObject(out, name)
			if err == nil {
				err = each(i, found)
			}
			if err != nil && !errors.Is(err, errMissing) {
				return err
			}
		}
		return nil
	}, "cat-file", "--batch", "--buffer")
}

// Blobs returns the contents of files by their hashes.
func (c *Checkout) Blobs(ctx context.Context, hashes []string) (map[string][]byte, error) {
	contents := make(map[string][]byte, len(hashes))
	err := c.objects(ctx, hashes, func(_ int, blob object) error {
		contents[blob.id] = blob.data
		return nil
	})
	isMissing := func(hash string) bool { return contents[hash] == nil }
	if err == nil && slices.ContainsFunc(hashes, isMissing) {
		err = c.blamePartialClone(errMissing)
	}
	return contents, err
}

// Listing maps the paths of the files in and below a folder to the hashes of their contents.
type Listing map[string]string

// Listings returns what a folder holds in each of the commits, with one run of git for each level below it.
func (c *Checkout) Listings(ctx context.Context, folder string, commits []string) ([]Listing, error) {
	type place struct {
		listing Listing
		prefix  string
	}
	listings := make([]Listing, len(commits))
	var names []string
	var places []place
	for i, commit := range commits {
		listings[i] = Listing{}
		names, places = append(names, commit+":"+folder), append(places, place{listing: listings[i]})
	}
	if err := c.requireTrees(ctx, commits); err != nil {
		return nil, err
	}
	for depth := 0; len(names) > 0 && depth <= limits.MaxDepth; depth++ {
		asked, askedAt := names, places
		names, places = nil, nil
		err := c.objects(ctx, asked, func(i int, found object) error {
			if found.kind != "tree" {
				return nil
			}
			at := askedAt[i]
			children, err := found.children()
			for _, child := range children {
				if child.mode == folderMode {
					names, places = append(names, child.id), append(places, place{at.listing, at.prefix + child.name + "/"})
				} else if strings.HasPrefix(child.mode, "100") {
					at.listing[at.prefix+child.name] = child.id
				}
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return listings, nil
}

// requireTrees fails if a partial clone lacks the tree of a commit, which git would report like a path that is not in it.
func (c *Checkout) requireTrees(ctx context.Context, commits []string) error {
	if !c.isPartial {
		return nil
	}
	trees := make([]string, len(commits))
	for i, commit := range commits {
		trees[i] = commit + "^{tree}"
	}
	found := 0
	err := c.objects(ctx, trees, func(int, object) error {
		found++
		return nil
	})
	if err == nil && found < len(trees) {
		return partial
	}
	return err
}
