package convention

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// paragraphs is the habit of writing notes without bullets: under the heading of a kind, or as all that a release says.
var paragraphs = Convention{Applies: isWrittenByHand, Rewrite: joinConditions, RewriteSection: listParagraphs}

// leadsToConditions matches the end of "The leak occurs when:". The list after that completes the sentence, and holds no notes.
var leadsToConditions = regexp.MustCompile(`(?i)\w\s(when|if|unless|conditions|for example|e\.g\.):$`)

func joinConditions(r *Release) {
	var rewritten []*syntax.Block
	for i, b := range r.Blocks {
		above := r.Blocks[max(0, i-1)]
		if isList(b) && above.Kind == syntax.Paragraph && strings.HasSuffix(above.Text, ":") && leadsToConditions.MatchString(above.Text) {
			above.Text = syntax.Markdown(above, b)
		} else {
			rewritten = append(rewritten, b)
		}
	}
	r.Blocks = rewritten
}

func listParagraphs(r *Release, s Section) []*syntax.Block {
	if r.IsOnlyLink || s.Topic.Role != topic.Changes || s.HasSubsections && r.HasBullets || slices.ContainsFunc(s.Blocks, isList) {
		return s.Blocks
	}
	own := r.Titles.Of(s.Topic.Phrase)
	// Beside bullets, a paragraph under "Other" or "Dependencies" is more often a remark than a change.
	isVague := s.Topic.Dependencies || slices.Equal(own.Kinds, []string{notes.KindOther}) && !own.Breaking
	underKind := len(s.Topic.Path) > 0 && !own.IsZero() && (!isVague || !r.HasBullets)
	if !underKind && r.HasBullets {
		return s.Blocks
	}
	var rewritten []*syntax.Block
	var open *syntax.Block
	for _, b := range s.Blocks {
		switch {
		case open != nil && continuesNote(open, b):
			open.Children = append(open.Children, b)
		case isListWithoutMarkers(r, b):
			open, rewritten = nil, append(rewritten, linesAsBullets(b)...)
		case isSentence(b) && (underKind || describesChange(r, b)):
			open = b.AsItem()
			rewritten = append(rewritten, listOf([]*syntax.Block{open}))
		default:
			open, rewritten = nil, append(rewritten, b)
		}
	}
	if !slices.ContainsFunc(rewritten, isList) && isOneChange(r, s.Blocks) {
		note := s.Blocks[0].AsItem()
		note.Children = s.Blocks
		return []*syntax.Block{listOf([]*syntax.Block{note})}
	}
	return rewritten
}

// isListWithoutMarkers is true of a paragraph of several lines, nearly each of which ends with its PR.
func isListWithoutMarkers(r *Release, b *syntax.Block) bool {
	lines, credited := strings.Split(b.Text, "\n"), 0
	if b.Kind != syntax.Paragraph || len(lines) < 2 {
		return false
	}
	for _, line := range lines {
		if r.Marks.EndsWithNumber(line) {
			credited++
		}
	}
	return 4*credited >= 3*len(lines)
}

// linesAsBullets leaves a first line such as "Changes:" as the paragraph that leads to the list.
func linesAsBullets(p *syntax.Block) []*syntax.Block {
	var lead, bullets []*syntax.Block
	for i, text := range strings.Split(p.Text, "\n") {
		line := &syntax.Block{Kind: syntax.Paragraph, Text: strings.TrimSpace(text), File: p.File, Line: p.Line + i}
		if i == 0 && strings.HasSuffix(line.Text, ":") {
			lead = append(lead, line)
		} else {
			bullets = append(bullets, line.AsItem())
		}
	}
	return append(lead, listOf(bullets))
}

// continuesNote reports whether a block belongs to the note before it, as an example and the words around that do.
func continuesNote(note, b *syntax.Block) bool {
	last := note.Children[len(note.Children)-1]
	if b.Kind != syntax.Paragraph {
		return b.Kind != syntax.Annotation && b.Kind != syntax.HTML
	}
	resumesAfterExample := last.Kind != syntax.Paragraph && (scan.ContinuesSentence(b.Text) || strings.HasSuffix(b.Text, ":"))
	return resumesAfterExample || strings.HasSuffix(last.Text, ":")
}

// saysNothing matches "None.", "No breaking changes" and "There are no deprecations".
var saysNothing = regexp.MustCompile(`(?i)^\W*(none\b|nothing\b|n/a\b|no \w|there (are|were|is) no |(full )?changelog\b|thanks?\b|` +
	`see |released (as|in) |(note\W+)?version bump only)`)

func isSentence(b *syntax.Block) bool {
	words := len(strings.Fields(b.Text))
	return b.Kind == syntax.Paragraph && (words > 2 || words == 2 && kinds.OpensChange(b.Text)) && isStatement(b)
}

// isOneChange reports whether some paragraphs are all that their release says, and so its only note.
// A post stays an article.
func isOneChange(r *Release, blocks []*syntax.Block) bool {
	isWholeRelease := len(blocks) > 0 && len(r.Blocks) <= len(blocks)+1
	if !isWholeRelease || r.IsExcerpt || r.IsPost {
		return false
	}
	return blocks[0].Kind == syntax.Paragraph && strings.Contains(blocks[0].Text, " ") && isStatement(blocks[0])
}

// isStatement is false of a table, a picture, and a remark on the changelog itself.
func isStatement(b *syntax.Block) bool {
	header, _ := syntax.Table(b.Text)
	isInItalics := scan.StartsWithAny(b.Text, "*_") && strings.HasSuffix(b.Text, b.Text[:1])
	isImageOrTag := scan.StartsWithAny(b.Text, "!<")
	isRemark := isInItalics || strings.Contains(b.Text, "/compare/") || saysNothing.MatchString(b.Text)
	return header == nil && !isImageOrTag && !isRemark
}

// describesChange reports whether a paragraph opens as a note does, or ends with references.
func describesChange(r *Release, p *syntax.Block) bool {
	return kinds.OpensChange(p.Text) || r.Marks.EndsWithNumber(p.Text)
}
