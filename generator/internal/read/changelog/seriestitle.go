package changelog

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// foldSeriesTitle undoes the release that was made of "# Changelog for Widget v2.3", if "## v2.3.0" stands below it.
// That heading is the document's title, and the text under it introduces 2.3.0.
func foldSeriesTitle(chapters []*chapter) []*chapter {
	if len(chapters) < 3 {
		return chapters
	}
	title := chapters[1]
	if title.head.IsDated() || title.head.HasFullVersion() || !changelogTitle.MatchString(strings.ToLower(title.heading.Plain)) {
		return chapters
	}
	at := slices.IndexFunc(chapters, func(c *chapter) bool {
		return c.head != nil && c.heading.Level > title.heading.Level && heading.SameVersion(heading.FinalOf(c.head.Version()), title.head.Version())
	})
	if at < 0 {
		return chapters
	}
	release := chapters[at]
	for _, b := range title.blocks {
		if b.Kind == syntax.Heading {
			b.Level += release.heading.Level - title.heading.Level
		}
	}
	firstSection := len(release.blocks)
	if h := nextHeading(release.blocks); h != nil {
		firstSection = slices.Index(release.blocks, h)
	}
	release.blocks = slices.Insert(release.blocks, firstSection, title.blocks...)
	chapters[0].blocks = append(chapters[0].blocks, title.heading)
	return slices.Delete(chapters, 1, 2)
}
