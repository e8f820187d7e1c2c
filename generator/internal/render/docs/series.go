package docs

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/version"
)

// series is one that has a stable release. tag is its newest tag or snapshot, and has no name if there is none.
type series struct {
	name string
	tag  repo.Tag
}

// seriesOf lists those of the notes, or without notes those of the tags, newest first.
func seriesOf(product *catalog.Product, tags []repo.Tag) (list []series) {
	withheld := map[string]bool{}
	if product != nil {
		for _, release := range product.Releases {
			withheld[release.Parsed.Key()] = release.Yanked || release.Prerelease
		}
		for _, s := range product.Series {
			if s.Latest != nil {
				list = append(list, series{name: s.Name})
			}
		}
	}
	fromTags := len(list) == 0
	slices.SortStableFunc(tags, func(a, b repo.Tag) int { return version.Compare(b.Version, a.Version) })
	for _, tag := range tags {
		if tag.Version.IsPrerelease() || withheld[tag.Version.Key()] {
			continue
		}
		if i := indexOfSeries(list, tag.Version.Series()); i < 0 && fromTags {
			list = append(list, series{tag.Version.Series(), tag})
		} else if i >= 0 && list[i].tag.Name == "" {
			list[i].tag = tag
		}
	}
	return list
}

func indexOfSeries(list []series, name string) int {
	wanted, _ := version.Parse(name)
	return slices.IndexFunc(list, func(s series) bool {
		own, _ := version.Parse(s.name)
		return own.Key() == wanted.Key()
	})
}

// choose returns the series to read, with whether versions lists each. All of them must have a tag, but for the
// newest in a complete clone: the commit of a release is often built before its tag is pushed.
// gap says what the clone lacks, and is nil for a complete one.
func choose(cfg *config.Config, known []series, gap *repo.Gap) (map[string]bool, error) {
	count := min(cfg.Docs.Newest, len(known))
	// A project may be older than its first tag.
	mayEndEarly := gap == nil && cfg.Docs.Newest == config.AllSeries && slices.ContainsFunc(known, func(s series) bool { return s.tag.Name != "" })
	for mayEndEarly && known[count-1].tag.Name == "" {
		count--
	}
	wanted := map[string]bool{}
	if cfg.Docs.Root == config.RootLatest && len(known) > 0 {
		wanted[known[0].name] = false
	}
	for _, s := range known[:count] {
		wanted[s.name] = true
	}
	for _, name := range cfg.Docs.Series {
		_, number := config.SplitProduct(name)
		i := indexOfSeries(known, number)
		if i < 0 {
			return nil, missingTag.At(cfg.File, 0, "docs.versions names %s, which has no stable release with a tag", name).
				WithFix("Take it off the list, or add its release to the notes. " + fetchTags)
		}
		wanted[known[i].name] = true
	}
	if gap == nil && len(known) > 0 && known[0].tag.Name == "" {
		delete(wanted, known[0].name)
	}
	return wanted, checkTagged(cfg, known, wanted, gap)
}

func checkTagged(cfg *config.Config, known []series, wanted map[string]bool, gap *repo.Gap) error {
	var untagged []string
	for _, s := range known {
		if _, isWanted := wanted[s.name]; isWanted && s.tag.Name == "" {
			untagged = append(untagged, s.name)
		}
	}
	if len(untagged) == 0 && (gap == nil || len(known) > 0) {
		return nil
	}
	if cfg.Docs.Built != "" {
		return noSnapshot(cfg, untagged)
	}
	fault := missingTag.At(cfg.File, 0, "found no stable tag to take the docs from")
	if len(untagged) > 0 {
		fault = missingTag.At(cfg.File, 0, "found no stable tag of the series %s to take the docs from", strings.Join(untagged, ", "))
	}
	if gap != nil {
		return repo.Explain(fault, gap)
	}
	return fault.WithFix(fetchTags)
}
