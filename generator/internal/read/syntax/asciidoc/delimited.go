package asciidoc

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

const shortestDelimiter = 4

func isDelimiter(l line) bool {
	if l.Indent > 0 || l.IsBlank() {
		return false
	}
	isTable := strings.HasPrefix(l.Text[1:], "===") && strings.Trim(l.Text[1:], "=") == "" && scan.StartsWithAny(l.Text, "|,:")
	isFence := strings.HasPrefix(l.Text, "```") && !strings.Contains(l.Text[3:], "`")
	return l.Text == "--" || isTable || isFence || l.IsRule(shortestDelimiter) && scan.StartsWithAny(l.Text, "-.=*_+~")
}

// closer returns the line that ends the block which a delimiter opens.
func closer(delimiter line) string {
	if strings.HasPrefix(delimiter.Text, "```") {
		return "```"
	}
	return delimiter.Text
}

// takeDelimited returns the delimiter that the cursor is at, and the lines up to its partner.
func (p *parser) takeDelimited(c *cursor) (first line, lines []line) {
	first = c.take(1)[0]
	end := slices.IndexFunc(c.lines, func(l line) bool { return l.Indent == 0 && l.Text == closer(first) })
	if end < 0 {
		end = len(c.lines)
		if slices.ContainsFunc(c.lines, isSectionTitle) {
			p.Unclosed(first, "block")
		} else {
			p.Unknown(first, "Close it with the same line.", "the block that starts here has no end, so it runs on as far as it can")
		}
	}
	lines = c.take(end)
	c.take(min(1, len(c.lines)))
	return first, lines
}

func isSectionTitle(l line) bool {
	return l.Indent == 0 && strings.HasPrefix(l.Text, "==") && sectionTitle.MatchString(l.Text)
}

func (p *parser) delimited(c *cursor, about metadata) blocks {
	first, lines := p.takeDelimited(c)
	switch mark := first.Text[0]; {
	case mark == '`':
		return compose.Fenced(strings.TrimSpace(first.Text[3:]), lines)
	case mark == '|':
		return p.table(first, about, lines)
	case about.isVerbatim() || first.Text != "--" && strings.IndexByte("-.+,:", mark) >= 0:
		// A listing, a literal, a passthrough, or a table of commas or colons. Two dashes only group other blocks.
		return compose.Fenced(about.language, lines)
	case mark == '_':
		about.style = "quote"
	}
	return p.styled(first, about, p.nested(lines))
}
