package kinds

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
	notFixed = regexp.MustCompile(`\b(not (affected|impacted|vulnerable|(yet )?fixed|affect)|unaffected|known issues?)\b`)
	// "Fix a regression that came with the fix for CVE-2031-1111"
	regressionOfFix = regexp.MustCompile(`\b(regression|introduced|caused)\b[^.]*\b(fix|patch|mitigation)\w* (for|of|to) \W*(cve|ghsa)\b`)
	fixVerb         = regexp.MustCompile(`\b(fix|patch|resolv|address|mitigat)`)
	// "[beta] Rotate certificates", "Add a cipher suite"
	announcesFeature = regexp.MustCompile(`^\W*((alpha|beta|stable|ga)[\])]|(add|adds|added|(a )?new|introduces?|introduced|supports?)\b)`)
	// "Add a check that prevents path traversal"
	defenceWord = regexp.MustCompile(`\b(vulnerab|cves?\b|exploit|attack|inject|overflow|bypass|leak|denial|dos\b|xss|csrf|ssrf|` +
		`fix|mitigat|prevent|protect|harden|validat|saniti|escap|check|guard|missing)`)
	sentenceEnd = regexp.MustCompile(`[.;]\s`)
)

// idStarts is a quick test, so that the patterns run on few notes.
var idStarts = []string{"CVE-", "cve-", "Cve-", "GHSA-", "ghsa-", "RUSTSEC-", "PYSEC-", "GO-"}

// IsSecurityFix reports whether a note fixes a vulnerability: it names one as fixed, or it has the kind security.
// A feature of that kind does not count, since in some projects "Security" is a topic like "Storage".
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

// DeniesFix reports whether a note that names a vulnerability does so without fixing it.
// "Fix CVE-2031-1111. Windows is not affected." is a fix all the same.
func DeniesFix(note *notes.Note) bool {
	if slices.ContainsFunc(note.Section, denies) {
		return true
	}
	return denies(note.Text) && !slices.ContainsFunc(sentenceEnd.Split(note.Text, -1), statesFix)
}

// NamesAdvisory reports whether a note has the whole id of an advisory, in any case.
func NamesAdvisory(note *notes.Note, id string) bool {
	return namesVulnerability(note.Text) &&
		slices.Contains(vulnerabilityID.FindAllString(strings.ToLower(note.Text), -1), strings.ToLower(id))
}

func namesVulnerability(text string) bool {
	for part := range strings.SplitAfterSeq(text, "-") {
		if slices.ContainsFunc(idStarts, func(start string) bool { return strings.HasSuffix(part, start) }) {
			return vulnerabilityID.MatchString(strings.ToLower(text))
		}
	}
	return false
}

func denies(text string) bool {
	text = strings.ToLower(text)
	return notFixed.MatchString(text) || regressionOfFix.MatchString(text)
}

func statesFix(sentence string) bool {
	return namesVulnerability(sentence) && fixVerb.MatchString(strings.ToLower(sentence)) && !denies(sentence)
}

func isFeature(note *notes.Note) bool {
	text := strings.ToLower(note.Text)
	isNew := slices.Contains(note.Kinds, notes.KindFeature) || announcesFeature.MatchString(text)
	return isNew && !slices.Contains(note.Kinds, notes.KindBug) && !defenceWord.MatchString(text)
}
