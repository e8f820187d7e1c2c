package rst

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/read/syntax/role"
	"github.com/annals/annals/generator/version"
)

// The Sphinx extension "releases" keeps one list in the order of time, newest first:
//
//   - :release:`1.2.1 <2024-03-01>`
//   - :feature:`13` Waits for 1.3.0.
//   - :bug:`12` Is in the next patch of each series.
var (
	releasesRole = regexp.MustCompile("^:(release|bug|feature|support):`([^`]+)`:?")
	// seriesBound matches ">=1.2", "1.2+" and "1.2".
	seriesBound = regexp.MustCompile(`(>=|<=|==|!=|<|>)?(\d+(?:\.\d+)*)(\+)?`)
)

// mostSeries bounds the releases that one fix is listed in.
const mostSeries = 8

var releasesSections = []struct{ role, title string }{{"feature", "Features"}, {"bug", "Bug fixes"}, {"support", "Support"}}

type listedRelease struct {
	at      line
	heading string
	version version.Version
	// remark is the text after the role, and changes are the release's, oldest first.
	remark  blocks
	changes []*listedChange
}

type listedChange struct {
	role string
	// keywords follow the number: "major", "backported", or the series in brackets.
	keywords string
	item     *syntax.Block
	released bool
}

func isReleasesList(items []item) bool {
	return slices.ContainsFunc(items, func(it item) bool { return strings.HasPrefix(it.lines[0].Text, ":release:`") })
}

// releasesList gives each release a heading, and the changes that the extension would show under it.
func (p *parser) releasesList(items []item) blocks {
	releases, changes := make([]*listedRelease, len(items)), make([]*listedChange, len(items))
	for i, it := range items {
		releases[i], changes[i] = p.releasesItem(it)
	}
	var history backlog
	for i := range slices.Backward(items) {
		if releases[i] != nil {
			history.release(releases[i])
		} else {
			history.add(changes[i])
		}
	}
	var out blocks
	if waiting := unreleased(history.all); len(waiting) > 0 {
		out = p.listedRelease(&listedRelease{at: items[0].lines[0], heading: "Unreleased", changes: waiting})
	}
	for _, r := range releases {
		if r != nil {
			out = append(out, p.listedRelease(r)...)
		}
	}
	return out
}

// releasesItem returns a release or a change. An item without a role is a fix.
func (p *parser) releasesItem(it item) (*listedRelease, *listedChange) {
	at, name, content := it.lines[0], "bug", ""
	if match := releasesRole.FindStringSubmatch(at.Text); match != nil {
		name, content = match[1], match[2]
		it.lines[0].Text = strings.TrimSpace(at.Text[len(match[0]):])
	}
	body := p.nested(it.lines)
	if name == "release" {
		r := &listedRelease{at: at, heading: compose.Text(content), remark: body}
		if number, date := role.Split(content); number != "" {
			content, r.heading = number, compose.Text(number+" - "+date)
		}
		r.version, _ = version.Parse(content)
		return r, nil
	}
	number, keywords, _ := strings.Cut(content, " ")
	if scan.Number(number) > 0 {
		body = withTrailer(at, body, role.Markdown("issue", number, ""))
	}
	return nil, &listedChange{role: name, keywords: keywords, item: at.Block(syntax.Item, "-", body...)}
}

func (p *parser) listedRelease(r *listedRelease) blocks {
	out := append(blocks{r.at.Heading(p.level+1, r.heading)}, r.remark...)
	for _, section := range releasesSections {
		var list blocks
		for _, c := range slices.Backward(r.changes) {
			if c.role == section.role {
				list = compose.AddItem(list, clone(c.item))
			}
		}
		if len(list) > 0 {
			out = append(append(out, r.at.Heading(p.level+2, section.title)), list...)
		}
	}
	return out
}

func clone(b *syntax.Block) *syntax.Block {
	copied := *b
	copied.Children = nil
	for _, child := range b.Children {
		copied.Children = append(copied.Children, clone(child))
	}
	return &copied
}

// backlog holds the changes that wait for a release, while the list is read from its oldest item on.
type backlog struct {
	all []*listedChange
	// sinceSeries waits for the first release of a series, and patches for the next of each that there is.
	sinceSeries []*listedChange
	patches     map[string][]*listedChange
	// series holds the first release of each, in their order.
	series []version.Version
}

func (b *backlog) add(c *listedChange) {
	b.all, b.sinceSeries = append(b.all, c), append(b.sinceSeries, c)
	if !c.isForPatches() {
		return
	}
	for _, first := range b.series[max(0, len(b.series)-mostSeries):] {
		if c.reaches(first, b.series[len(b.series)-1]) {
			b.patches[first.Series()] = append(b.patches[first.Series()], c)
		}
	}
}

func (b *backlog) release(r *listedRelease) {
	if b.patches == nil {
		b.patches = map[string][]*listedChange{}
	}
	waiting, isPatch := b.patches[r.version.Series()]
	if !isPatch {
		// A fix that a patch has brought is not news in the next series. One that none has brought is.
		waiting = slices.DeleteFunc(b.sinceSeries, func(c *listedChange) bool { return c.released && c.role == "bug" })
		b.sinceSeries, b.series = nil, append(b.series, r.version)
	}
	r.changes, b.patches[r.version.Series()] = waiting, nil
	for _, c := range waiting {
		c.released = true
	}
}

func unreleased(changes []*listedChange) []*listedChange {
	return slices.DeleteFunc(changes, func(c *listedChange) bool { return c.released })
}

func (c *listedChange) isForPatches() bool {
	return c.role == "bug" && !strings.Contains(c.keywords, "major") || strings.Contains(c.keywords, "backported")
}

// reaches reports whether a change goes to a series: to those that it names, or else to all of the newest major version.
func (c *listedChange) reaches(series, newest version.Version) bool {
	bounds := seriesBound.FindAllStringSubmatch(c.keywords, -1)
	if bounds == nil {
		return major(series) == major(newest)
	}
	first, _ := version.Parse(series.Series())
	for _, bound := range bounds {
		limit, _ := version.Parse(bound[2])
		if !scan.Satisfies(version.Compare(first, limit), bound[1]+strings.Replace(bound[3], "+", ">=", 1)) {
			return false
		}
	}
	return true
}

func major(v version.Version) string {
	number, _, _ := strings.Cut(v.Series(), ".")
	return number
}
