package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/token"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// Gap is a release on the way of which annals cannot tell what it changes.
type Gap struct {
	Version string
	Reason  Reason
}

// GapOf says why the notes of a release cannot be checked. It is "" if they can.
func GapOf(r *catalog.Release) Reason {
	var texts, prose []string
	for _, section := range r.Sections {
		for _, paragraph := range section.Prose {
			prose = append(prose, paragraph.Text)
		}
	}
	for _, note := range r.Notes[:min(len(r.Notes), maxPointers+1)] {
		texts = append(texts, note.Text)
	}
	texts = append(texts, prose...)
	hasRecords := len(r.Dependencies)+len(r.Advisories) > 0
	switch {
	case r.HasOnlyLink():
		return OnlyLink
	case slices.ContainsFunc(prose, removes):
		return RemovalInProse
	case hasRecords, r.Series == nil, len(r.Notes) > maxPointers, slices.ContainsFunc(texts[:len(r.Notes)], isContent):
		return ""
	case slices.ContainsFunc(prose, nothingNew.MatchString):
		return ""
	case slices.ContainsFunc(prose, isContent):
		return NoNotes
	case slices.ContainsFunc(texts, link.MatchString):
		return OnlyLink
	case len(r.Notes) > 0, followsCandidate(r):
		return ""
	}
	return NoNotes
}

// maxPointers is the most notes that a release has if they only point elsewhere.
const maxPointers = 3

var (
	link       = regexp.MustCompile(`\[[^\]]*\]\([^)]*\)|https?://\S+`)
	nothingNew = regexp.MustCompile(`(?i)\bno (?:[\w-]+ )?changes?\b|\bversion bump only\b|\bidentical to\b`)
	// pointerWords are all that stands around a link to the real notes: "See [the post](…) for the full list of changes".
	pointerWords = token.SetOf(`. , : ( ) a all and announcement are at available be blog can changelog changes check compare complete
		detailed details diff find for found full guide here in info information is list migration more notes of on our out please post
		read refer release see the this to upgrade upgrading version website you`, token.Newline)
)

// isContent reports whether a text says more than where to look.
func isContent(text string) bool {
	return slices.ContainsFunc(token.Split(link.ReplaceAllString(text, " "), nil), func(t token.Token) bool {
		return !pointerWords[t.Lower] && !token.IsVersion(t.Lower)
	})
}

func removes(text string) bool { return effect.Of(&notes.Note{Text: text}) == effect.Removed }

// followsCandidate matches a final release that adds nothing to its last pre-release.
func followsCandidate(r *catalog.Release) bool {
	at := slices.Index(r.Series.Releases, r) + 1
	return at < len(r.Series.Releases) && r.Series.Releases[at].Prerelease
}

func findGaps(c *catalog.Catalog, u *catalog.Upgrade) (gaps []Gap) {
	for _, r := range c.Lineage(u.To) {
		if c.Contains(u.From, r) {
			continue
		}
		if reason := GapOf(r); reason != "" {
			gaps = append(gaps, Gap{r.Version, reason})
		}
	}
	return gaps
}

// AddUnnoted adds a gap for each final version on the way that has a tag, but no release in the notes.
// A patch of an earlier series counts if it was tagged before the target.
func (p *Plan) AddUnnoted(tags []repo.Tag) {
	from, to := p.Whole.From, p.Whole.To
	known := map[string]bool{}
	for _, r := range to.Owner.Releases {
		for _, name := range append([]string{r.Version}, r.Aliases...) {
			parsed, _ := version.Parse(name)
			known[parsed.Key()] = true
		}
	}
	for _, tag := range tags {
		isBelowTarget := to.Series == nil || version.Compare(tag.Version, to.Parsed) < 0
		isBetween := from.Series != nil && version.Compare(from.Parsed, tag.Version) < 0 && isBelowTarget
		isLater := to.Date != "" && tag.Date[:min(len(tag.Date), len(to.Date))] > to.Date && tag.Version.Series() != to.Parsed.Series()
		if isBetween && !isLater && !tag.Version.IsPrerelease() && !known[tag.Version.Key()] {
			known[tag.Version.Key()] = true
			p.Gaps = append(p.Gaps, Gap{strings.TrimPrefix(tag.Version.String(), "v"), NoNotes})
		}
	}
}
