package changelog

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// maxVersionLineLength bounds the lines and bullets that may stand for the heading of a release.
const maxVersionLineLength = 200

// liftVersionLines makes headings of the lines and bullets that name releases: "**1.2.0**", or "- 1.2.0" with its notes
// below it. They count only after the last heading of a release, as in a file whose older part has another style.
func (r *reader) liftVersionLines(blocks []*syntax.Block) []*syntax.Block {
	if r.in.Version != "" {
		return blocks
	}
	tail, l := 0, lifter{}
	for i, b := range slices.Backward(blocks) {
		if annotation.Is(b, annotation.Release) {
			return blocks // nothing is guessed in an export
		}
		if h := r.candidate(b); plainlyHasVersion(h) || h != nil && b.StartsRelease() {
			tail, l.ceiling = i+1, h.Version()
			break
		}
	}
	lifted := slices.Clone(blocks[:tail])
	for i := tail; i < len(blocks); i++ {
		b := blocks[i]
		isOverList := i+1 < len(blocks) && blocks[i+1].Kind == syntax.List
		isBoldOverText := i+1 < len(blocks) && topic.IsBold(b.Text)
		switch {
		case b.Kind == syntax.List:
			lifted = append(lifted, l.liftBullets(b)...)
		case i > 0 && r.candidate(blocks[i-1]) != nil && heading.SaysUpcoming(b.Text):
			lifted = append(lifted, b) // it stands in place of that release's date
		case b.Kind == syntax.Paragraph && (isOverList || isBoldOverText) && l.read(b.Text) != nil:
			lifted = append(lifted, newHeading(b.Text, 1, b))
		default:
			lifted = append(lifted, b)
		}
	}
	return lifted
}

// lifter reads lines that may name a release below the version ceiling, if that is set.
type lifter struct{ ceiling string }

func (l lifter) read(text string) *heading.Release {
	if text == "" || len(text) > maxVersionLineLength || strings.Contains(text, "\n") {
		return nil
	}
	h := parseLine(text)
	if !h.IsPlainVersion() || l.ceiling != "" && !heading.IsLower(h.Version(), l.ceiling) {
		return nil
	}
	return h
}

// liftBullets lifts the run of versions that a list ends with. Bullets before them are the last notes of a release.
func (l lifter) liftBullets(list *syntax.Block) (lifted []*syntax.Block) {
	first := len(list.Children)
	for first > 0 && l.isVersionBullet(list.Children[first-1]) {
		first--
	}
	if first > 0 && l.ceiling == "" {
		return []*syntax.Block{list}
	}
	versions := list.Children[first:]
	if list.Children = list.Children[:first]; first > 0 {
		lifted = append(lifted, list)
	}
	for _, bullet := range versions {
		lifted = append(lifted, newHeading(strings.TrimSuffix(bullet.Opening(), ":"), 1, bullet))
		lifted = append(lifted, bullet.Children[1:]...)
	}
	return lifted
}

func (l lifter) isVersionBullet(bullet *syntax.Block) bool {
	h := l.read(bullet.Opening())
	return h != nil && h.Names[0].Product == "" && (len(bullet.Children) > 1 || h.IsDated())
}

func newHeading(text string, level int, at *syntax.Block) *syntax.Block {
	return &syntax.Block{Kind: syntax.Heading, Level: level, Text: text, Plain: syntax.Plain(text), File: at.File, Line: at.Line}
}
