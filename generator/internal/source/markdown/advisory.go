package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/notes"
)

var (
	advisoryHeading = regexp.MustCompile(`^\[?(CVE-\d{4}-\d{4,}|GHSA(?:-\w{4}){3})\]?(?:$|[:\s]+)`)
	advisoryTitle   = regexp.MustCompile("^[\\[*`]*(?:CVE-\\d{4}-\\d{4,}|GHSA(?:-\\w{4}){3})[\\]*`]*(?:\\((\\S+)\\))?(?:$|[:\\s–—-]+)")
	rating          = regexp.MustCompile(`(?i)(?:CVSS|severity|rating)[^\n]{0,20}?\b(None|Low|Medium|Moderate|High|Critical)\b\W{0,4}(\d+(?:\.\d)?)?`)
	vector          = regexp.MustCompile(`CVSS:\d\.\d(?:/[A-Za-z]+:[A-Z])+`)
	trackingIssue   = regexp.MustCompile(`https://[\w./-]+/issues/\d+`)
)

// continuesAdvisory reports whether a block is part of the advisory that p is. Advisories are pasted in from
// announcements, so under a heading about security their own headings may stand at any level below that.
func (b *builder) continuesAdvisory(p *passage, current *block) bool {
	switch {
	case p.advisory == nil:
		return false
	case current.kind == list:
		b.annotate(current)
		return current.strength() < strong
	case current.kind != heading:
		return true
	case advisoryHeading.MatchString(current.plain):
		return false
	}
	return current.level > p.advisory.level ||
		current.level > p.topic.level && strings.Contains(p.topic.phrase, "security") && b.titleOf(current.plain).IsZero()
}

func (b *builder) readAdvisory(p *passage) {
	advisory := notes.Advisory{
		ID: advisoryHeading.FindStringSubmatch(p.advisory.plain)[1], Title: p.advisory.text, Text: markdown(p.blocks...),
		Anchors: slices.Clone(p.anchors), Source: b.position(p.advisory.line),
	}
	if len(p.topic.path) > 0 {
		advisory.Section = b.section(p.topic.path).Path
	}
	advisory.URL = trackingIssue.FindString(advisory.Text)
	if match := advisoryTitle.FindStringSubmatch(advisory.Title); match != nil {
		if advisory.Title = advisory.Title[len(match[0]):]; match[1] != "" {
			advisory.URL = match[1]
		}
	}
	if match := rating.FindStringSubmatch(advisory.Text); match != nil {
		advisory.Rating = strings.ToUpper(match[1][:1]) + strings.ToLower(match[1][1:])
		advisory.Score, _ = strconv.ParseFloat(match[2], 64)
	}
	advisory.Vector = vector.FindString(advisory.Text)
	for i, current := range p.blocks {
		advisory.Anchors = append(advisory.Anchors, current.anchors...)
		if i > 0 && current.kind == list {
			readVersionList(&advisory, p.blocks[i-1], current)
		}
	}
	b.release.Advisories = append(b.release.Advisories, advisory)
}

func readVersionList(advisory *notes.Advisory, label, l *block) {
	title := strings.ToLower(label.text[strings.LastIndexByte(label.text, '\n')+1:])
	for _, bullet := range l.children {
		switch {
		case strings.Contains(title, "affected version"):
			advisory.Affected = append(advisory.Affected, bullet.opening())
		case strings.Contains(title, "fixed version"), strings.Contains(title, "patched version"):
			advisory.Fixed = append(advisory.Fixed, bullet.opening())
		}
	}
}
