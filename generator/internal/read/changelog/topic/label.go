package topic

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
)

const (
	// MaxLabelLength bounds the lines that may stand for a heading.
	MaxLabelLength = 48
	// LabelLevel puts a label below every heading.
	LabelLevel = 7
)

// labelText returns the title of a paragraph that may stand for a heading, and whether it is marked as one:
// BUG FIXES: or **Fixed bugs**.
func labelText(text string) (title string, marked bool) {
	if len(text) > MaxLabelLength || strings.ContainsAny(text, "\n[") {
		return "", false
	}
	title = strings.TrimRight(text, ":：")
	hasColon := title != text
	for _, mark := range []string{"**", "__"} {
		inner, opens := strings.CutPrefix(title, mark)
		inner, after, closes := strings.Cut(inner, mark)
		if opens && closes && inner != "" && after == "" {
			return strings.TrimSpace(strings.TrimRight(inner, ":：")), !strings.HasSuffix(inner, ".")
		}
	}
	shouts := title == strings.ToUpper(title) && title != strings.ToLower(title)
	return strings.TrimSpace(title), hasColon && shouts
}

// IsLabel reports whether a line can only be a label.
func IsLabel(line string) bool {
	title, marked := labelText(line)
	return marked && !kinds.OfHeading(title).IsZero()
}

// IsBold reports whether a text is one bold phrase, with or without a colon.
func IsBold(text string) bool {
	inner, found := strings.CutPrefix(strings.TrimSuffix(text, ":"), "**")
	return found && len(inner) > 2 && strings.Index(inner, "**") == len(inner)-2
}

var leadIns = scan.Set("example examples instance includes include including are is namely specifically following note")

// LeadsIn reports whether a text ends as "For example:" does, which makes what follows a part of it.
func LeadsIn(text string) bool { return leadIns[scan.LastWord(text)] }

// AsLabel returns the heading that a paragraph stands for, or nil. next is the block after it.
// With colonsLeadIn, a colon alone makes no label.
func (known Titles) AsLabel(b, next *syntax.Block, colonsLeadIn bool) *syntax.Block {
	if b.Kind != syntax.Paragraph {
		return nil
	}
	text, marked := labelText(b.Text)
	if text == "" || strings.HasSuffix(text, ".") {
		return nil
	}
	own := known.Of(syntax.Plain(text))
	isKnown := (!own.IsZero() || own.Role != Changes) && strings.Count(own.Phrase, " ") < 3 ||
		strings.HasPrefix(own.Phrase, "breaking change") && !strings.Contains(text, ":")
	isBrief := strings.Count(text, " ") < 2 && !strings.Contains(text, "`") && !LeadsIn(text)
	isNameWithColon := !colonsLeadIn && text != b.Text && isBrief
	headsList := next.Kind == syntax.List && (marked || isKnown || isNameWithColon)
	headsAnything := marked && isKnown
	if !headsList && !headsAnything {
		return nil
	}
	return &syntax.Block{Kind: syntax.Heading, Level: LabelLevel, Text: text, Plain: syntax.Plain(text), File: b.File, Line: b.Line}
}
