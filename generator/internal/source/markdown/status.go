package markdown

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/kinds"
)

var (
	yanked   = regexp.MustCompile(`(?i)\b(yanked|withdrawn|retracted|revoked)\b`)
	upcoming = regexp.MustCompile(`(?i)\b(unreleased|not (yet )?released|upcoming|tb[acd]|in development|in progress|pending|wip|(20\d\d|20xx|yyyy)-(xx|mm)-(xx|dd))\b|` +
		`(20\d\d-)?\?\?+(-\?\?)+|-(\?\?|xx)|未发布|未リリース`)
	// afterStatus are the words that may go on from a status, as in "yanked due to a fault".
	afterStatus = wordSet("release version changes date due because since as for from on by in see use please")
	// onlyStatus are the markers that no title has as ordinary words.
	onlyStatus = regexp.MustCompile(`(?i)released|tb[acd]|[^a-z ]`)
)

func (h *releaseHeading) takeStatus(text string) string {
	text, h.yanked = cutStatus(yanked, text)
	text, h.upcoming = cutStatus(upcoming, text)
	return text
}

// cutStatus removes the markers from a heading, but not from a title such as "1.2.0 - Pending orders".
func cutStatus(marker *regexp.Regexp, text string) (rest string, found bool) {
	kept := 0
	for _, at := range marker.FindAllStringIndex(text, -1) {
		after := strings.TrimLeft(text[at[1]:], " ")
		goesOn := after != "" && isAlphanumeric(after[0]) && !afterStatus[kinds.Words(after)[0]]
		if goesOn && strings.ContainsAny(text[:at[0]], "0123456789") && !onlyStatus.MatchString(text[at[0]:at[1]]) {
			continue
		}
		rest, kept, found = rest+text[kept:at[0]], at[1], true
	}
	return rest + text[kept:], found
}
