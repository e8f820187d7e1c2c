package krel

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/notes"
)

var (
	invalidCVE = diag.Define("map-cve", diag.Warning)

	cveID   = regexp.MustCompile(`^CVE-\d{4}-\d{4,}$`)
	ratings = []string{"None", "Low", "Medium", "High", "Critical"}
)

// cve is what a map says of a vulnerability.
type cve struct {
	ID          string  `yaml:"id"`
	Title       string  `yaml:"title"`
	Description string  `yaml:"description"`
	Vector      string  `yaml:"vector"`
	Score       float64 `yaml:"score"`
	Rating      string  `yaml:"rating"`
	Issue       string  `yaml:"issue"`
	LinkedPRs   []int   `yaml:"linkedPRs"`
}

// advisory leaves out each invalid value. It returns nil without a valid id.
func (c *cve) advisory(m Map) (advisory *notes.Advisory, faults []string) {
	id := strings.ToUpper(strings.TrimSpace(c.ID))
	if !cveID.MatchString(id) {
		return nil, []string{fmt.Sprintf("the id %q is not like CVE-2024-12345", c.ID)}
	}
	advisory = &notes.Advisory{
		ID: id, Title: cleanText(c.Title), Text: cleanText(c.Description), URL: c.Issue, PRs: []int{m.PR}, Source: m.Source,
	}
	for _, pr := range c.LinkedPRs {
		if pr > 0 && !slices.Contains(advisory.PRs, pr) {
			advisory.PRs = append(advisory.PRs, pr)
		}
	}
	if c.Score > 0 && c.Score <= 10 {
		advisory.Score = c.Score
	} else {
		faults = append(faults, "the score must be above 0 and at most 10")
	}
	if i := slices.IndexFunc(ratings, func(rating string) bool { return strings.EqualFold(rating, c.Rating) }); i >= 0 {
		advisory.Rating = ratings[i]
	} else {
		faults = append(faults, "the rating must be one of "+strings.Join(ratings, ", "))
	}
	if strings.HasPrefix(c.Vector, "CVSS:") {
		advisory.Vector = c.Vector
	} else {
		faults = append(faults, "the vector must be like CVSS:3.1/AV:N/…")
	}
	return advisory, faults
}
