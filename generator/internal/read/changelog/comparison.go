package changelog

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// tagVersion finds the 1.2.0 of v1.2.0, widget-1.2.0 and widget@1.2.0.
var tagVersion = regexp.MustCompile(`(?:^|[-/@_vV])(\d+\.\d.*)$`)

// comparedWith returns the older version of a link that compares it with the current one.
func comparedWith(url, current string) string {
	link, ok := forge.ParseLink(url)
	if !ok || link.Sort != forge.Comparison {
		return ""
	}
	tags, _, _ := strings.Cut(strings.ReplaceAll(link.ID, "%40", "@"), "#")
	from, to, _ := strings.Cut(tags, "..")
	older, newer := versionOfTag(from), versionOfTag(strings.TrimPrefix(to, "."))
	endsAtCurrent := heading.SameVersion(cmp.Or(newer, notes.Unreleased), current)
	if !endsAtCurrent || current != notes.Unreleased && !heading.IsLower(older, current) {
		return ""
	}
	v, _ := version.Parse(older)
	return v.String()
}

func versionOfTag(tag string) string {
	if match := tagVersion.FindStringSubmatch(tag); match != nil {
		return match[1]
	}
	return ""
}

// findComparison takes the previous release from a line such as "Full Changelog: …/compare/v1.0.0...v1.1.0".
func (b *builder) findComparison(p *syntax.Block) {
	release := &b.draft.Release
	at := strings.Index(p.Text, "/compare/")
	if release.Previous != "" || p.Kind != syntax.Paragraph || at < 0 {
		return
	}
	if start := strings.LastIndex(p.Text[:at], "http"); start >= 0 {
		url := p.Text[start:scan.AddressEnd(p.Text, at)]
		// A comparison that ends at this very version needs no other proof that it is the project's own.
		if link, ok := forge.ParseLink(url); ok && (release.Version != notes.Unreleased || b.home.IsNamed(link.Name)) {
			release.Previous = comparedWith(url, release.Version)
		}
	}
}
