package commit

import (
	"regexp"
	"strings"
)

const (
	localPart = `[\pL\d._%+\[\]-]*[\pL\d\]]`
	// domain ends in letters, so that widget@1.2.3 and checkout@v4.1 have none.
	domain = `(?:[\pL\d-]+\.)*\pL{2,}`
)

var (
	// emailLike also matches icon@2x.png and git@example.com:path. Its groups are the text before, in and after the address.
	emailLike = regexp.MustCompile(` ?(<?(?:mailto:)?)(` + localPart + `@` + domain + `)\b(>|:\S|)`)
	// personTrailer matches the start of "Reported-by: …" and "Cc: …".
	personTrailer = regexp.MustCompile(`(?i)^\W*(?:[\w-]+[- ](?:by|to|with)|b?cc|from|to|author|committer|reviewer)s?:`)
)

// withoutEmails removes the e-mail addresses of a text. Much else has their shape, such as getty@tty1.service, so one
// counts only in a trailer, in angle brackets, or if an author or committer has it.
func (r Reader) withoutEmails(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		inTrailer := personTrailer.MatchString(line)
		out.WriteString(emailLike.ReplaceAllStringFunc(line, func(found string) string {
			parts := emailLike.FindStringSubmatch(found)
			inBrackets := strings.HasPrefix(parts[1], "<") && parts[3] == ">"
			isCloneURL := strings.HasPrefix(parts[3], ":")
			switch {
			case inBrackets:
				return ""
			case isCloneURL:
				return found
			case inTrailer || r.Emails[strings.ToLower(parts[2])]:
				return parts[3]
			}
			return found
		}))
	}
	return out.String()
}
