package markdown

import (
	"regexp"
	"slices"
	"strings"
)

var htmlHeading = regexp.MustCompile(`(?i)^<h([1-6])(\s[^<>]*)?>(.+)</h[1-6]>\s*$`)

// splitHTMLHeading reads a line such as <h2>1.0.0</h2> as a heading, and the lines under it as Markdown.
// A heading that names neither a release nor a kind stays HTML, since it may be a centred title with a logo.
func (t *treeBuilder) splitHTMLHeading(b *block) []*block {
	first, rest, _ := strings.Cut(b.text, "\n")
	match := matchIf(len(first) <= longestHeading && startsWithAny(first[min(1, len(first)):], "hH"), htmlHeading, first)
	if match == nil {
		return []*block{b}
	}
	text := strings.TrimSpace(match[3])
	if parseReleaseHeading(plain(text), b.line) == nil && t.titleOf(plain(text)).IsZero() {
		return []*block{b}
	}
	if id := htmlID.FindStringSubmatch(match[2]); id != nil {
		text += " {#" + id[1] + "}"
	}
	b.kind, b.level, b.text = heading, atoi(match[1]), text
	if rest == "" {
		return []*block{b}
	}
	if strings.HasPrefix(rest, "<") {
		return []*block{b, {kind: rawHTML, text: rest, line: b.line + 1}}
	}
	return append([]*block{b}, t.parse(rest, b.line+1, 1)...)
}

var htmlID = regexp.MustCompile(`\sid="([\w.-]+)"`)

// liftVersionBullets makes headings of bullets such as "- 1.2.0" with their notes below them, in a document that
// names its releases in no other way.
func (r *reader) liftVersionBullets(blocks []*block) []*block {
	if r.in.Version != "" || slices.ContainsFunc(blocks, func(b *block) bool { return r.candidate(b) != nil }) {
		return blocks
	}
	var lifted []*block
	for _, b := range blocks {
		if b.kind != list || slices.ContainsFunc(b.children, func(bullet *block) bool { return !isVersionBullet(bullet) }) {
			lifted = append(lifted, b)
			continue
		}
		for _, bullet := range b.children {
			text := strings.TrimSuffix(bullet.opening(), ":")
			lifted = append(lifted, &block{kind: heading, level: 1, text: text, plain: plain(text), line: bullet.line})
			lifted = append(lifted, bullet.children[1:]...)
		}
	}
	return lifted
}

func isVersionBullet(bullet *block) bool {
	text := bullet.opening()
	if text == "" || len(text) > 200 || strings.Contains(text, "\n") {
		return false
	}
	h := parseReleaseHeading(plain(text), bullet.line)
	return h.isPlainVersion() && h.names[0].product == "" && (len(bullet.children) > 1 || h.date.text != "")
}

// isBold reports whether a text is one bold phrase, with or without a colon.
func isBold(text string) bool {
	inner, found := strings.CutPrefix(strings.TrimSuffix(text, ":"), "**")
	return found && len(inner) > 2 && strings.Index(inner, "**") == len(inner)-2
}
