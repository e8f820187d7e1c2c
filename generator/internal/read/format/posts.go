package format

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/discover"
)

// datedSlug has as groups the day and the rest of a post's name.
var datedSlug = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)[-_ ]+(.+)$`)

// slugOf returns the name of a post, and the folder of its neighbours. That of boards/index.md is boards.
func slugOf(file string) (slug, folder string) {
	slug, folder = discover.Stem(file), filepath.Dir(file)
	if strings.EqualFold(slug, "index") || strings.EqualFold(slug, "readme") && datedSlug.MatchString(filepath.Base(folder)) {
		return filepath.Base(folder), filepath.Dir(folder)
	}
	return slug, folder
}

// findPosts says of each file whether it may be a post. A folder in which most names have a version holds no posts:
// its other files, such as a blog's articles, are no releases.
func findPosts(list []discover.File) []changelog.PostName {
	names := make([]changelog.PostName, len(list))
	// balance counts the dated names of each folder, less those with a version or of a changelog.
	balance := map[string]int{}
	for _, f := range list {
		slug, folder := slugOf(f.Path)
		implied := discover.ImpliedBy(f)
		_, isDay := dates.Parse(implied.Version)
		switch hasVersion := implied.Version != "" && !isDay; {
		case markup.IsMedia(f.Path):
		case hasVersion || discover.IsUsualFile(filepath.Base(f.Path)):
			balance[folder]--
		case datedSlug.MatchString(slug):
			balance[folder]++
		}
	}
	for i, f := range list {
		slug, folder := slugOf(f.Path)
		isListPage := slices.Contains([]string{"index", "_index", "readme"}, strings.ToLower(strings.TrimSuffix(f.Name, path.Ext(f.Name))))
		if balance[folder] < 0 || isListPage && !f.Named || slug == "_index" {
			continue
		}
		names[i] = changelog.PostName{Title: titleOf(slug), Possible: true}
		if match := datedSlug.FindStringSubmatch(slug); match != nil && balance[folder] > 0 {
			names[i].Day, _ = dates.Parse(match[1])
			names[i].Title = titleOf(match[2])
		}
	}
	return names
}

// titleOf makes "Boards are here" of boards-are-here.
func titleOf(slug string) string {
	return kinds.Capitalize(strings.NewReplacer("-", " ", "_", " ").Replace(slug))
}

// numberPosts gives the second post of a day the version 2026-12-10.2, and so on. It counts up from the end of a file,
// and in the order of the files' names, so that a new post at the top of a file changes no other's URL.
func numberPosts(documents []*Document) []*Document {
	type day struct{ product, folder, version string }
	counts := map[day]int{}
	numbered := slices.Clone(documents)
	for i, doc := range documents {
		_, folder := slugOf(doc.Path)
		for at, draft := range slices.Backward(doc.Drafts) {
			if !draft.Release.IsPost() || draft.IsExported() {
				continue
			}
			key := day{cmp.Or(doc.Product, draft.Release.Product), folder, draft.Release.Version}
			if counts[key]++; counts[key] > 1 {
				numbered[i] = numbered[i].withVersion(at, fmt.Sprint(key.version, ".", counts[key]))
			}
		}
	}
	return numbered
}

// withVersion returns a copy in which one draft has another version.
func (d *Document) withVersion(at int, version string) *Document {
	doc, draft := *d, *d.Drafts[at]
	draft.Release.Version = version
	doc.Drafts = slices.Concat(d.Drafts[:at], []*changelog.Draft{&draft}, d.Drafts[at+1:])
	return &doc
}
