package rst

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/read/syntax/role"
)

// The Sphinx extension "releases" keeps one list in the order of time, newest first:
//
//   - :release:`1.2.1 <2024-03-01>`
//   - :feature:`13` Waits for 1.3.0.
//   - :bug:`12` Is in the next patch of each series.
var releasesRole = regexp.MustCompile("^:(release|bug|feature|support):`([^`]+)`:?")

func isReleasesList(items []item) bool {
	return slices.ContainsFunc(items, func(it item) bool { return strings.HasPrefix(it.lines[0].Text, ":release:`") })
}

// releasesList returns such a list in its own order, marked as a timeline.
func (p *parser) releasesList(items []item) blocks {
	list := items[0].lines[0].Block(syntax.List, "")
	list.Fact, list.Level = syntax.IsTimeline, p.level+1
	for _, it := range items {
		list.Children = append(list.Children, p.releasesItem(it))
	}
	return blocks{list}
}

// releasesItem returns a release or a change. An item without a role is a fix.
func (p *parser) releasesItem(it item) *syntax.Block {
	at, name, content := it.lines[0], "bug", ""
	if match := releasesRole.FindStringSubmatch(at.Text); match != nil {
		name, content = match[1], match[2]
		it.lines[0].Text = strings.TrimSpace(at.Text[len(match[0]):])
	}
	entry := at.Block(syntax.Item, "-", p.nested(it.lines)...)
	entry.Gap = false
	if name == "release" {
		number, date := role.Split(content)
		if number == "" {
			number, date = content, ""
		}
		entry.Fact, entry.Value = syntax.StartsRelease, number
		entry.Children = slices.Concat(blocks{at.Heading(p.level+1, compose.Text(number))}, at.DateLine(date), entry.Children)
		return entry
	}
	number, keywords, _ := strings.Cut(content, " ")
	if scan.Number(number) > 0 {
		entry.Children = withTrailer(at, entry.Children, role.Markdown("issue", number, ""))
	}
	entry.Value = strings.TrimSpace(name + " " + keywords)
	return entry
}
