package topic

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// Topic is a heading with what it, and the headings above it, say about the notes below.
// The zero value is the topic of what stands right under a release's heading.
type Topic struct {
	Title
	Level     int
	Path      []string
	Component string
	// Products are the packages that a bullet above the notes names.
	Products []string
	// Dependencies says that this heading, or one above it, is about those.
	Dependencies bool
}

// Below returns the topic of a heading that stands under t. text is the heading's Markdown.
func (t Topic) Below(text string, own Title, level int) *Topic {
	parent := t
	t.Level, t.Phrase, t.Path = level, own.Phrase, append(slices.Clip(parent.Path), text)
	// "Before upgrading" also gathers news that asks for nothing.
	isNews := slices.Contains(own.Kinds, notes.KindFeature) || strings.HasPrefix(own.Phrase, "graduated")
	if parent.Phrase == "before upgrading" && isNews {
		t.Breaking = false
	}
	t.Breaking = t.Breaking || own.Breaking
	t.Dependencies = t.Dependencies || strings.Contains(own.Phrase, "dependenc")
	// "Added" under "Dependencies" is no feature, and "Other" under "Bug fixes" is still a fix.
	isVaguer := len(parent.Kinds) > 0 && slices.Equal(own.Kinds, []string{notes.KindOther})
	if len(own.Kinds) > 0 && !isVaguer && !parent.Dependencies {
		t.Kinds = own.Kinds
	}
	if own.Role != Changes || parent.Role == Highlights && !own.IsZero() {
		t.Role = own.Role
	}
	if own.SIGs != nil {
		t.SIGs = own.SIGs
	}
	return &t
}

// OfPath returns the topic of a section's path.
func (known Titles) OfPath(path []string) *Topic {
	t := &Topic{}
	for _, title := range path[:min(len(path), syntax.MaxDepth+LabelLevel)] {
		t = t.Below(title, known.Of(syntax.Plain(title)), 0)
	}
	return t
}
