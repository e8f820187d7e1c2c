package catalog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// These patterns are for text in lower case.
var (
	vulnerabilityID = regexp.MustCompile(`\b((cve|rustsec|pysec|go)-\d{4}-\d{2,}|ghsa(-\w{4}){3})\b`)
	// "We are not affected by CVE-2031-1111", "Known issues"
	unfixed = regexp.MustCompile(`\b(not (affected|impacted|vulnerable|(yet )?fixed|affect)|unaffected|known issues?)\b`)
	// "Fix a regression that came with the fix for CVE-2031-1111"
	aftermath = regexp.MustCompile(`\b(regression|introduced|caused)\b[^.]*\b(fix|patch|mitigation)\w* (for|of|to) \W*(cve|ghsa)\b`)
	mends     = regexp.MustCompile(`\b(fix|patch|resolv|address|mitigat)`)
	// "[beta] Rotate certificates", "Add a cipher suite"
	announces = regexp.MustCompile(`^\W*((alpha|beta|stable|ga)[\])]|(add|adds|added|(a )?new|introduces?|introduced|supports?)\b)`)
	// "Add a check that prevents path traversal"
	defends = regexp.MustCompile(`\b(vulnerab|cves?\b|exploit|attack|inject|overflow|bypass|leak|denial|dos\b|xss|csrf|ssrf|` +
		`fix|mitigat|prevent|protect|harden|validat|saniti|escap|check|guard|missing)`)
	sentenceEnd = regexp.MustCompile(`[.;]\s`)
)

// idStarts spare most notes the patterns.
var idStarts = []string{"CVE-", "cve-", "Cve-", "GHSA-", "ghsa-", "RUSTSEC-", "PYSEC-", "GO-20"}

// IsSecurityFix reports whether a note mends a vulnerability: it names one that it fixes, or its source files it under
// security and it is no feature, as in the projects where "Security" is a topic like "Storage".
func IsSecurityFix(note *notes.Note) bool {
	filed := slices.Contains(note.Kinds, notes.KindSecurity)
	switch {
	case namesVulnerability(note.Text):
		return !DeniesFix(note)
	case filed:
		return !isFeature(note) && !slices.ContainsFunc(note.Section, denies)
	}
	return false
}

// FixesSecurity reports whether a release has an advisory or a security fix.
func (r *Release) FixesSecurity() bool {
	return len(r.Advisories) > 0 || slices.ContainsFunc(r.Notes, IsSecurityFix)
}

// DeniesFix reports whether a note that names a vulnerability does so without fixing it.
// "Fix CVE-2031-1111. Windows is not affected." is a fix all the same.
func DeniesFix(note *notes.Note) bool {
	if slices.ContainsFunc(note.Section, denies) {
		return true
	}
	return denies(note.Text) && !slices.ContainsFunc(sentenceEnd.Split(note.Text, -1), statesFix)
}

func namesVulnerability(text string) bool {
	hinted := slices.ContainsFunc(idStarts, func(start string) bool { return strings.Contains(text, start) })
	return hinted && vulnerabilityID.MatchString(strings.ToLower(text))
}

func denies(text string) bool {
	text = strings.ToLower(text)
	return unfixed.MatchString(text) || aftermath.MatchString(text)
}

func statesFix(sentence string) bool {
	return namesVulnerability(sentence) && mends.MatchString(strings.ToLower(sentence)) && !denies(sentence)
}

func isFeature(note *notes.Note) bool {
	text := strings.ToLower(note.Text)
	isNew := slices.Contains(note.Kinds, notes.KindFeature) || announces.MatchString(text)
	return isNew && !slices.Contains(note.Kinds, notes.KindBug) && !defends.MatchString(text)
}
