// Package fence finds the release-note fences that commit messages and HashiCorp's fragments hold.
package fence

import (
	"regexp"
	"strings"
)

// Note is the content of one fence.
type Note struct {
	// Type is what follows "release-note:", or empty.
	Type, Text string
	// Line is that of the opening fence.
	Line int
}

var opening = regexp.MustCompile("^\\s*(```+) *release-?notes?(?::\\s*([^`]*?))?\\s*$")

// Notes returns the fences of a text. One that is not closed runs to the next or to the end.
func Notes(text string) (found []Note) {
	if !strings.Contains(text, "release-note") && !strings.Contains(text, "releasenote") {
		return nil
	}
	var texts [][]string
	closing, inCode := "", false
	for i, line := range strings.Split(text, "\n") {
		trimmed := strings.TrimSpace(line)
		match := opening.FindStringSubmatch(line)
		switch {
		case match != nil:
			found, texts = append(found, Note{Type: match[2], Line: i + 1}), append(texts, nil)
			closing, inCode = match[1], false
			continue
		case closing == "":
			continue
		case strings.HasPrefix(trimmed, "```") && (inCode || strings.Trim(trimmed, "`") != ""):
			inCode = !inCode // a block of code within the note
		case strings.HasSuffix(trimmed, closing):
			line, closing = strings.TrimSuffix(strings.TrimRight(line, " \t"), closing), ""
		}
		texts[len(texts)-1] = append(texts[len(texts)-1], line)
	}
	for i := range found {
		found[i].Text = strings.TrimSpace(strings.Join(texts[i], "\n"))
	}
	return found
}

// SaysNone reports whether the fence is there only to say that no note is needed.
func (n Note) SaysNone() bool {
	return strings.EqualFold(n.Type, "none") || strings.EqualFold(strings.Trim(n.Text, "\"'`*_. "), "none")
}
