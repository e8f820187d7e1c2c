package heading

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// Line is a line of a text that names a release.
type Line struct {
	*Release
	// Number counts from 1.
	Number int
}

// maxLineWords bounds a line that has no mark of a heading, since a longer one is a sentence.
const maxLineWords = 10

// InText returns the lines that look like the heading of a release, in whatever markup. It parses no markup,
// so it is a quick look at a file and not a reading: it also sees a heading in a block of code.
func InText(text []byte) []Line { return inText(text, true) }

// OutsideLists is InText without the bullets, which are most of a changelog.
func OutsideLists(text []byte) []Line { return inText(text, false) }

func inText(text []byte, withBullets bool) (found []Line) {
	lines := strings.Split(string(text), "\n")
	inComment, inTable := false, false
	for i, line := range lines {
		if inComment || strings.HasPrefix(line, "<!--") {
			inComment = !strings.Contains(line, "-->")
			continue
		}
		inTable = inTable && strings.Contains(line, "|") && line[0] != '#' || syntax.IsTableRule(line)
		if inTable || !withBullets && len(line) > 1 && line[1] == ' ' && scan.StartsWithAny(line, "-*+") {
			continue
		}
		next := ""
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		if h := parseRawLine(line, next); h != nil {
			found = append(found, Line{h, i + 1})
		}
	}
	return found
}

func parseRawLine(line, next string) *Release {
	isMarked := scan.StartsWithAny(line, "#=") || len(next) >= 3 && strings.Trim(next, "=-~^*+ ") == ""
	isIndented := strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
	if len(line) > MaxLength || isIndented || scan.StartsWithAny(line, "|>:") || !isMarked && !scan.HasDigit(line) {
		return nil
	}
	isBullet := scan.StartsWithAny(line, " -*+") && syntax.StartsBullet(line)
	// A table of contents, a reference to a link, or the definition of one.
	isLink := isBullet && strings.Contains(line, "](") || !isMarked && strings.Contains(line, "][") || strings.Contains(line, "]: ")
	// A sentence, or a dependency's "old → new". Parse is slow to refuse the thousands that a history may have.
	isNote := isBullet && (strings.Count(line, " ") > maxLineWords || !isMarked && strings.Contains(line, " → "))
	if isLink || isNote {
		return nil
	}
	text := syntax.Plain(strings.Trim(line, "#=*-+ "))
	isSentence := len(strings.Fields(text)) > maxLineWords || strings.HasSuffix(text, ".")
	isCommitHeader := strings.Contains(text, "@") && strings.HasSuffix(text, ">")
	if !isMarked && (isSentence || isCommitHeader) {
		return nil
	}
	h := Parse(text)
	if h == nil || !isMarked && (h.Wordy || h.IsPost() || isBullet && h.Project != "" && !h.IsDated()) {
		return nil
	}
	return h
}
