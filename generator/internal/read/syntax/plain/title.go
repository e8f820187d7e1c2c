package plain

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

const (
	maxTitleLength = 160
	maxNameWords   = 4
)

// title is a line that may start a release. Its words are read by Clues.Release, and this package judges only its layout.
type title struct {
	syntax.ReleaseTitle
	at    line
	index int
	// marker is the bullet or the ornament that opens the line, and text the line without its ornaments.
	marker, text string
	// commit is the hash that the line ends with, which would crowd a heading.
	commit string
	// apart says that a blank line or a rule stands above the line.
	apart, underlined bool
}

var (
	// opening and ornament match the marks before and after the words: "* ", "== [", " ==", ":".
	opening  = regexp.MustCompile(`^(?:[-=*#~+]+ ?\[|[-=*#~+•]+ |[=*#~]{2,}|o |[\[(])\s*`)
	ornament = regexp.MustCompile(`(\s+[-=*#~]+|[=*#~]{2,}|:)$`)
	// arrowRange matches "1.0 -> 1.1", which in a Markdown heading would be a guide to upgrading.
	arrowRange = regexp.MustCompile(`^\D*?(\d+\.[\w.]+) *(?:-+>|→) *`)
	commitHash = regexp.MustCompile(`,? *\b([0-9a-f]{40})\b`)
)

// parseTitle returns nil for a line that cannot be a title.
func parseTitle(l line, clues syntax.Clues) *title {
	isMessageID := strings.Contains(l.Text, ": <") && strings.Contains(l.Text, "@")
	if l.IsBlank() || len(l.Text) > maxTitleLength || strings.Contains(l.Text, "://") || isMessageID {
		return nil
	}
	start := opening.FindString(l.Text)
	t := &title{at: l, marker: strings.TrimSpace(start)}
	t.text = strings.Join(strings.Fields(ornament.ReplaceAllString(l.Text[len(start):], "")), " ")
	if strings.HasSuffix(t.marker, "[") && !strings.Contains(t.text, "[") {
		t.text = strings.TrimSpace(strings.Replace(t.text, "]", "", 1))
	}
	if strings.HasPrefix(t.text, "What") {
		t.text = strings.TrimSuffix(t.text, "?")
	}
	if match := scan.MatchIf(len(t.text) > 40, commitHash, t.text); match != nil {
		t.commit, t.text = compose.Code(match[1]), strings.Replace(t.text, match[0], "", 1)
	}
	if strings.ContainsAny(t.text, ">→") && !t.isBullet() {
		t.text = arrowRange.ReplaceAllString(t.text, "Changes from $1 to ")
	}
	var found bool
	if t.ReleaseTitle, found = clues.Release(t.text); !found {
		return nil
	}
	return t
}

func (t *title) blocks() blocks {
	heading := t.at.Heading(releaseLevel, compose.Text(t.text))
	heading.Fact = syntax.StartsRelease
	return append(blocks{heading}, t.at.Paragraph(t.commit)...)
}
