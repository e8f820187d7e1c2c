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
	chapters[at].addIntroduction(title.blocks)
	chapters[0].blocks = append(chapters[0].blocks, title.heading)
	return slices.Delete(chapters, 1, 2)
}

// foldThemes gives 1.18.0 the sections that stand above all releases in a file such as release-notes-1.18.md.
// As a preface, the breaking changes among them would reach no upgrade plan.
func (r *reader) foldThemes(chapters []*chapter) {
	start := chapters[0]
	at := slices.IndexFunc(chapters, func(c *chapter) bool { return c.head != nil && heading.SameVersion(c.head.Version(), r.in.Version) })
	if at < 0 || chapters[at].isExported() || nextHeading(start.blocks) == nil {
		return
	}
	chapters[at].addIntroduction(start.blocks)
	start.blocks = nil
}

// addIntroduction puts blocks before the release's first section, with their headings at the level of its own.
func (c *chapter) addIntroduction(blocks []*syntax.Block) {
	firstSection, level := len(c.blocks), c.heading.Level+1
	if h := nextHeading(c.blocks); h != nil {
		firstSection, level = slices.Index(c.blocks, h), h.Level
	}
	if top := nextHeading(blocks); top != nil {
		shift := level - top.Level
		for _, b := range blocks {
			if b.Kind == syntax.Heading {
				b.Level = max(level, b.Level+shift)
			}
		}
	}
	c.blocks = slices.Insert(c.blocks, firstSection, blocks...)
}
