package changelog

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

const (
	advisoryID = `(CVE-\d{4}-\d{4,}|GHSA(?:-\w{4}){3})`
	// score is from 0 to 10. It stands in the line of its rating, or in brackets at the start of the next.
	score = `(?:[^\w\n]{0,4}|\W{0,3}\()((?:10|\d)(?:\.\d+)?)\b`
)

var (
	advisoryHeading = regexp.MustCompile(`^\[?` + advisoryID + `\]?(?:$|[:\s]+)`)
	// advisoryTitle matches what stands before the title in Markdown: "**CVE-2030-1234**: " or "[CVE-2030-1234](URL) - ".
	advisoryTitle = regexp.MustCompile("^[\\[*`]*" + advisoryID + "[\\]*`]*" + `(?:\((\S+)\))?(?:$|[:\s–—-]+)`)
	// rating matches "CVSS Rating: High (8.1)" and "Severity: low".
	rating        = regexp.MustCompile(`(?i)(?:CVSS|severity|rating)[^\n]{0,20}?\b(None|Low|Medium|Moderate|High|Critical)\b(?:` + score + `)?`)
	vector        = regexp.MustCompile(`CVSS:\d\.\d(?:/[A-Za-z]+:[A-Z])+`)
	trackingIssue = regexp.MustCompile(`https://[\w./-]+/issues/\d+`)
)

func isAdvisoryHeading(h *syntax.Block) bool {
	return strings.Contains(h.Plain, "-") && advisoryHeading.MatchString(h.Plain)
}

// continuesAdvisory reports whether a block is part of the advisory that p is. Advisories are pasted in from
// announcements, so under a heading about security their own headings may stand at any level below that.
func (b *builder) continuesAdvisory(p *passage, current *syntax.Block) bool {
	switch {
	case p.advisory == nil:
		return false
	case current.Kind == syntax.List:
		b.marks.SearchList(current)
		return b.marks.Strength(current) < credit.Strong
	case current.Kind != syntax.Heading:
		return true
	case isAdvisoryHeading(current):
		return false
	}
	staysUnderSecurity := current.Level > p.topic.Level && strings.Contains(p.topic.Phrase, "security")
	return current.Level > p.advisory.Level || staysUnderSecurity && b.titles.Of(current.Plain).IsZero()
}

func (b *builder) readAdvisory(p *passage) {
	advisory := notes.Advisory{
		ID: advisoryHeading.FindStringSubmatch(p.advisory.Plain)[1], Title: p.advisory.Text, Text: syntax.Markdown(p.blocks...),
		Anchors: slices.Clone(p.anchors), Source: b.position(p.advisory),
	}
	if len(p.topic.Path) > 0 {
		advisory.Section = b.section(p.topic.Path).Path
	}
	advisory.URL = trackingIssue.FindString(advisory.Text)
	if match := advisoryTitle.FindStringSubmatch(advisory.Title); match != nil {
		advisory.Title, advisory.URL = advisory.Title[len(match[0]):], cmp.Or(match[2], advisory.URL)
	}
	if match := rating.FindStringSubmatch(advisory.Text); match != nil {
		advisory.Rating = strings.ToUpper(match[1][:1]) + strings.ToLower(match[1][1:])
		advisory.Score, _ = strconv.ParseFloat(match[2], 64)
	}
	advisory.Vector = vector.FindString(advisory.Text)
	for i, current := range p.blocks {
		advisory.Anchors = append(advisory.Anchors, current.Anchors...)
		if i > 0 && current.Kind == syntax.List {
			readVersionList(&advisory, p.blocks[i-1], current)
		}
	}
	b.draft.Release.Advisories = append(b.draft.Release.Advisories, advisory)
}

func readVersionList(advisory *notes.Advisory, label, l *syntax.Block) {
	title := strings.ToLower(label.Text[strings.LastIndexByte(label.Text, '\n')+1:])
	for _, bullet := range l.Children {
		switch {
		case strings.Contains(title, "affected version"):
			advisory.Affected = append(advisory.Affected, bullet.Opening())
		case strings.Contains(title, "fixed version"), strings.Contains(title, "patched version"):
			advisory.Fixed = append(advisory.Fixed, bullet.Opening())
		}
	}
}
