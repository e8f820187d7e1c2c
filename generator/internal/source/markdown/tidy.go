package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml"
)

var (
	frontMatter = regexp.MustCompile(`^(?:---\n((?:[\w-]+:|#)(?s:.*?)\n)(?:---|\.\.\.)|\+\+\+\n((?s:.*?)\n)\+\+\+) *(?:\n|$)`)
	frontField  = regexp.MustCompile(`(?m)^(title|version|date) *[:=] *(.{1,200})$`)
)

// normalize mends what word processors do to a text.
func normalize(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", " "), "\n• ", "\n- ")
}

// cutFrontMatter returns the title, version and date of a document's front matter, and the text with blank lines in its place.
func cutFrontMatter(text string) (map[string]string, string) {
	if !strings.HasPrefix(text, "---\n") && !strings.HasPrefix(text, "+++\n") {
		return nil, text
	}
	match := frontMatter.FindStringSubmatch(text)
	// Between two separator lines there may as well be a release.
	if match == nil || strings.HasPrefix(match[1], "#") && !frontField.MatchString(match[1]) {
		return nil, text
	}
	fields := map[string]string{}
	for _, field := range frontField.FindAllStringSubmatch(match[1]+match[2], -1) {
		value := strings.TrimSpace(field[2])
		if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
			if err := yaml.Unmarshal([]byte(field[2]), &value); err != nil {
				continue
			}
		}
		fields[field[1]] = value
	}
	return fields, strings.Repeat("\n", strings.Count(match[0], "\n")) + text[len(match[0]):]
}

var (
	namedAnchor  = regexp.MustCompile(`<a (?:name|id)="([^"\s]+)" ?/?>(?:</a>)?`)
	customAnchor = regexp.MustCompile(`\s*\{#([\w.-]+)\}$`)
	comment      = regexp.MustCompile(`(?s)<!--.*?-->`)
	contents     = regexp.MustCompile(`(?i)^\W*((table of )?contents|toc|目录|目次)\W*(generated with doctoc)?$`)
)

// tidy drops the table of contents, separators and comments, and gives the headings their plain text and anchors.
func tidy(blocks []*block) []*block {
	kept := make([]*block, 0, len(blocks))
	seen := anchorSet{}
	var named []string
	inRelease := false
	for _, b := range blocks {
		switch {
		case b.kind == heading:
			b.anchors, named = named, nil
			seen.name(b)
			inRelease = inRelease || parseReleaseHeading(b.plain, b.line) != nil
		case b.kind == separator, b.kind == rawHTML && isComment(b.text):
			continue
		case b.isLeaf() && strings.HasPrefix(b.text, "<a ") && strings.TrimSpace(namedAnchor.ReplaceAllString(b.text, "")) == "":
			named = append(named, submatches(namedAnchor, b.text)...)
			continue
		case b.kind == list && isContents(b):
			last := len(kept) - 1
			if last >= 0 && kept[last].isLeaf() && contents.MatchString(plain(kept[last].text)) {
				kept = kept[:last]
				continue
			}
			// Within a release, such links were chosen by its author.
			if !inRelease {
				continue
			}
		default:
			seen.countNested(b)
		}
		kept = append(kept, b)
	}
	return kept
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "<!--") && strings.TrimSpace(comment.ReplaceAllString(text, "")) == ""
}

func submatches(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// isContents reports whether a list holds nothing but links to places in its own document.
func isContents(b *block) bool {
	links := 0
	for leaf := range b.leaves() {
		last := strings.LastIndex(leaf.text, "](#")
		if last < 0 || leaf.text[0] != '[' || strings.IndexByte(leaf.text[last:], ')') != len(leaf.text)-last-1 {
			return false
		}
		if link, ok := firstLink(leaf.text); ok && link.end < len(leaf.text) {
			return false
		}
		links++
	}
	return links > 0
}

// anchorSet counts the uses of each anchor, to number the later ones as GitHub does.
type anchorSet map[string]int

func (s anchorSet) name(b *block) {
	if strings.ContainsAny(b.text, "<{") {
		b.anchors = slices.Concat(b.anchors, submatches(namedAnchor, b.text), submatches(customAnchor, b.text))
		b.text = strings.TrimSpace(customAnchor.ReplaceAllString(comment.ReplaceAllString(namedAnchor.ReplaceAllString(b.text, ""), ""), ""))
	}
	b.plain = plain(b.text)
	if anchor := s.next(b.plain); anchor != "" {
		b.anchors = addOnce(b.anchors, anchor)
	}
}

func (s anchorSet) countNested(b *block) {
	for leaf := range b.leaves() {
		if leaf.kind == heading {
			s.next(plain(leaf.text))
		}
	}
}

func (s anchorSet) next(title string) string {
	stem := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
	anchor := stem
	for s[anchor] > 0 {
		anchor = stem + "-" + strconv.Itoa(s[stem])
		s[stem]++
	}
	s[anchor]++
	return anchor
}
