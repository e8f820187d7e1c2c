package report

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

// maxComment is a little below GitHub's limit of 65,536 characters. It counts bytes, of which there are never fewer.
const maxComment = 65_000

const cutNotice = "\n*The rest does not fit in a comment. `annals diff --all` prints it.*\n"

var verdictSigns = map[string]string{verdictError: "⚠️ ", verdictFails: "❌ ", verdictUnchecked: "❓ ", verdictPasses: "✅ "}

// Markdown is a comment for a pull request: a table of verdicts, and each plan folded. The longest plans are cut to fit.
func (s *Stack) Markdown() string {
	var out lines
	out.add("## %s", escapeText(s.title()))
	if len(s.rows) > 0 {
		out.blank()
		out.add("| Product | Upgrade | Verdict | Changes |")
		out.add("| --- | --- | --- | --- |")
	}
	for _, r := range s.rows {
		out.add("| %s | %s | %s | %s |", escapeText(r.name()), escapeText(r.upgrade()), verdictSigns[s.verdict(r)]+s.verdictText(r), r.changes())
	}
	if line := s.unchanged(); line != "" {
		out.blank()
		out.add("%s", escapeText(line))
	}
	const foldEnd = "\n</details>\n"
	starts, bodies := make([]string, len(s.rows)), make([]string, len(s.rows))
	room := maxComment - out.Len()
	for i, r := range s.rows {
		starts[i] = fmt.Sprintf("\n<details><summary>%s</summary>\n\n", html.EscapeString(diag.Printable(r.name()+": "+r.upgrade())))
		bodies[i], room = r.markdown(), room-len(starts[i])-len(foldEnd)
	}
	if room < len(s.rows)*len(cutNotice) {
		return cutMarkdown(out.String()+cutNotice, maxComment)
	}
	share := fairShare(bodies, room)
	for i := range s.rows {
		out.WriteString(starts[i] + cutMarkdown(bodies[i], share) + foldEnd)
	}
	return out.String()
}

// markdown puts what fails before the plan, so that no cut takes it first.
func (r StackRow) markdown() string {
	var out lines
	for _, failure := range slices.Concat(r.Problems, r.Failed, r.Unchecked) {
		place := ""
		if failure.File != "" {
			place = codeSpan(strings.TrimSuffix(fmt.Sprintf("%s:%d", failure.File, failure.Line), ":0")) + ": "
		}
		out.add("- %s**%s** %s", place, escapeText(strings.TrimSpace(failure.Message)), escapeText(failure.Fix))
	}
	if r.Diff == nil {
		return withoutMentions(out.String())
	}
	if out.Len() > 0 {
		out.blank()
	}
	_, body, _ := strings.Cut(r.Diff.Markdown(), "\n\n") // the fold's summary takes the place of the title
	// A note may fold a part of itself, and a tag of it without its partner would end this fold.
	body = foldTag.ReplaceAllString(strings.ReplaceAll(body, "\n## ", "\n#### "), "&lt;$1")
	return withoutMentions(out.String() + body)
}

var (
	foldTag = regexp.MustCompile(`(?i)<(/?details\b)`)
	// markupSigns could start Markdown or HTML in running text.
	markupSigns = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&$]")
	// mention matches the sign of @name or #123, or else what hides such a sign: code, a link or an entity.
	mention = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`|https?://\\S+|\\[[^\\]\n]*\\]\\(|&#|\\B[@#]\\b")
)

// escapeText keeps plain text from being read as Markdown.
func escapeText(text string) string {
	return markupSigns.ReplaceAllString(text, `\$0`)
}

// withoutMentions keeps a comment from notifying the authors of another project, and from linking its PR numbers to
// the issues of this one. It puts a space of no width after the sign.
func withoutMentions(markdown string) string {
	return mention.ReplaceAllStringFunc(markdown, func(match string) string {
		if len(match) == 1 {
			return match + "&#8203;"
		}
		return match
	})
}

// fairShare returns the greatest length that, with longer texts cut to it, lets all fit in room.
func fairShare(texts []string, room int) int {
	lengths := make([]int, len(texts))
	for i, text := range texts {
		lengths[i] = len(text)
	}
	slices.Sort(lengths)
	for i, length := range lengths {
		if share := room / (len(lengths) - i); length > share {
			return share
		}
		room -= length
	}
	return maxComment
}

// cutMarkdown shortens a text to at most limit bytes. It cuts before an item or a row, so never inside a code block.
func cutMarkdown(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	text = text[:max(0, limit-len(cutNotice))]
	end := max(strings.LastIndex(text, "\n- "), strings.LastIndex(text, "\n| "))
	return text[:end+1] + cutNotice
}
