package changelog

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/changelog/prefix"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// readList reads the bullets of a list. With onlyPRs, those without a PR are prose.
func (b *builder) readList(list *syntax.Block, under *topic.Topic, onlyPRs bool) {
	for _, bullet := range list.Children {
		dependency, isDependency := parseDependency(bullet, under)
		switch {
		case len(bullet.Children) == 0:
		case isDependency:
			b.addDependency(dependency, under)
		case onlyPRs && !b.hasPR(bullet, under) && !b.isFlagged(bullet), isPlaceholder(bullet), isLinkWithin(bullet), isOnlyHandle(bullet):
			b.addProse(bullet, under)
		default:
			b.readBullet(bullet, under, onlyPRs)
		}
	}
}

// handle matches "@ada".
var handle = regexp.MustCompile(`^@[\w-]+$`)

// isOnlyHandle reports whether a bullet only names a person, as in a list of thanks.
func isOnlyHandle(bullet *syntax.Block) bool {
	text := bullet.Opening()
	return len(bullet.Children) == 1 && strings.HasPrefix(strings.TrimLeft(text, "[`*"), "@") && handle.MatchString(syntax.Plain(text))
}

// isLinkWithin reports whether a bullet only links to places in its own document.
func isLinkWithin(bullet *syntax.Block) bool {
	return strings.HasPrefix(bullet.Opening(), "[") && isContents(bullet)
}

func (b *builder) hasPR(bullet *syntax.Block, under *topic.Topic) bool {
	if under.Role == topic.Thanks {
		return b.marks.Strength(bullet) == credit.Strong
	}
	return b.marks.NamesPR(bullet, b.home)
}

// isFlagged reports whether a bullet opens with the mark of a breaking change, which makes it a note in any section.
// Where a tool wrote the notes, such a bullet only repeats one of them.
func (b *builder) isFlagged(bullet *syntax.Block) bool {
	opens, only := prefix.OpensWithFlag(bullet.Opening())
	return opens && !only && !b.allCredited
}

// saysNone matches "None", "N/A", "Nothing yet!" and "No breaking changes".
var saysNone = regexp.MustCompile(`(?i)^\W*(nothing yet.*|(none|n/a|nothing)( (yet|so far|(in|for) this (release|version)))?|` +
	`no (\w+ )?(changes|deprecations|removals)( in this (release|version))?)[\W_]*$`)

// isPlaceholder reports whether a bullet only says that there are no notes, or names a package that has none.
func isPlaceholder(bullet *syntax.Block) bool {
	text := bullet.Opening()
	if len(text) > 80 || len(bullet.Children) > 1 {
		return false
	}
	if strings.HasPrefix(text, "`") && strings.Contains(text[min(2, len(text)):], "@") {
		return packageList.MatchString(text)
	}
	return saysNone.MatchString(strings.TrimLeft(text, "_"))
}

// readBullet reads a bullet as one note, or as the heading of the notes below it.
func (b *builder) readBullet(bullet *syntax.Block, under *topic.Topic, onlyPRs bool) {
	orphans := b.rules.CutOrphans(bullet)
	packages := packagesOf(bullet)
	own, nested := b.marks.Split(bullet)
	switch {
	case !b.allCredited && (packages != nil || own == credit.None && b.isGroupLabel(bullet)):
		b.readGroup(bullet, under, packages, onlyPRs)
	case nested == credit.None, own > nested, own < nested && b.endsWithOnlyTrailer(bullet, nested):
		b.readNote(bullet, under)
	case own == credit.None && !sentenceBreak.MatchString(bullet.Opening()):
		b.readGroup(bullet, under, nil, onlyPRs)
	default:
		b.readNoteWithNestedNotes(bullet, max(own, credit.Weak), under, onlyPRs)
	}
	b.readOrphans(orphans, under)
}

// sentenceBreak matches where a second sentence starts, which no title has. "e.g. Linux" is none.
var sentenceBreak = regexp.MustCompile("[\\w)`]{3}[.!?]\\s+[A-Z`]")

// endsWithOnlyTrailer reports whether the bullet's last nested bullet alone has a trailer of the greatest strength.
func (b *builder) endsWithOnlyTrailer(bullet *syntax.Block, greatest credit.Strength) bool {
	for leaf := range bullet.Leaves() {
		if b.marks.Strength(leaf) == greatest {
			return leaf == bullet.LastLeaf()
		}
	}
	return false
}

// readNoteWithNestedNotes reads a bullet as a note. Those below it whose trailers have the given strength are notes of their own.
func (b *builder) readNoteWithNestedNotes(bullet *syntax.Block, own credit.Strength, under *topic.Topic, onlyPRs bool) {
	others := &syntax.Block{Kind: syntax.List}
	for _, child := range bullet.Children {
		if child.Kind != syntax.List {
			continue
		}
		var details []*syntax.Block
		for _, nested := range child.Children {
			if b.marks.Strength(nested) >= own {
				others.Children = append(others.Children, nested)
			} else {
				details = append(details, nested)
			}
		}
		child.Children = details
	}
	b.readNote(bullet, under)
	b.readList(others, under, onlyPRs)
}

func (b *builder) readNote(bullet *syntax.Block, under *topic.Topic) {
	note := b.newNote(bullet, b.marks, under)
	if b.allCredited && b.marks.Strength(bullet) == credit.None && credit.BreaksOff(note.Text, b.isExcerpt) {
		b.reportCutOff(bullet)
	}
	b.addNote(note, under)
}

// readOrphans keeps orphans as prose. One with a trailer is the end of a note, and all that is left of it.
func (b *builder) readOrphans(orphans []*syntax.Block, under *topic.Topic) {
	for i, orphan := range orphans {
		own, _ := b.marks.Split(orphan)
		isWholeNote := own == credit.Strong && !b.isExcerpt && !scan.ContinuesSentence(orphan.Text)
		startsAnother := i == 0 || own == credit.Strong || orphan.Gap && orphan.Kind != orphans[i-1].Kind
		if startsAnother && !isWholeNote {
			b.reportOrphan(orphan)
		}
		switch {
		case b.marks.Strength(orphan) < credit.Strong:
			b.addProse(orphan, under)
		case orphan.Kind == syntax.List:
			b.readList(orphan, under, true)
		case orphan.Kind == syntax.Item:
			b.readBullet(orphan, under, true)
		default:
			b.readNote(orphan.AsItem(), under)
		}
	}
}
