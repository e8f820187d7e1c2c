package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/kinds"
	"github.com/annals/annals/generator/notes"
)

// role says what the bullets under a heading are.
type role uint8

const (
	// changes are notes.
	changes role = iota
	// digest repeats notes, and is prose unless the release has nothing else.
	digest
	// essay is prose, but for bullets with a PR.
	essay
	// thanks is prose, although each newcomer is named with a PR.
	thanks
)

// topic is a heading with what it, and the headings above it, say about the notes below.
type topic struct {
	kinds.Meaning
	level     int
	path      []string
	role      role
	sigs      []string
	component string
	// products are the packages that a bullet above the notes names.
	products []string
	// phrase is the title in lower-case words.
	phrase       string
	dependencies bool
}

// rolePattern gives a role to the headings that match whole from their start, or that hold one of the parts.
type rolePattern struct {
	role  role
	whole *regexp.Regexp
	parts []string
}

func (p rolePattern) matches(phrase string) bool {
	return slices.ContainsFunc(p.parts, func(part string) bool { return strings.Contains(phrase, part) }) || p.whole.MatchString(phrase)
}

var roles = []rolePattern{
	{
		thanks,
		regexp.MustCompile(`^(new |first time |our |external |community )?(contributors?|committers|authors|credits|acknowledge?ments|(special )?thanks|thank you)( \d+| to .*| for .*)?$`),
		[]string{"贡献者", "貢献者", "致谢", "謝辞"},
	},
	{
		essay,
		regexp.MustCompile(`^(\d.* what s new|(release |key )?themes|introduction( to .*)?|previous releases.*|(supported|compatible) .*versions|` +
			`(downloads?|installation|install|assets|checksums|requirements|links|docker images|container images)( for .*)?)$`),
		[]string{"known issue", "known problem", "known bug", "known limitation", "major themes", "external dependenc", "kubernetes version support", "已知问题", "既知の"},
	},
	{digest, regexp.MustCompile(`^(release )?(highlights|overview|summary|statistics|stats)$`), nil},
}

// title is what a heading says by itself. The same few headings recur in every release.
type title struct {
	kinds.Meaning
	role   role
	sigs   []string
	phrase string
}

func (r *reader) titleOf(text string) title {
	t, known := r.titles[text]
	if known {
		return t
	}
	t = title{phrase: strings.Join(kinds.Words(text), " ")}
	if len(text) <= longestHeading {
		t.Meaning, t.sigs = kinds.OfHeading(text), r.sigsOfHeading(text)
		if i := slices.IndexFunc(roles, func(entry rolePattern) bool { return entry.matches(t.phrase) }); i >= 0 {
			t.role = roles[i].role
		}
	}
	r.titles[text] = t
	return t
}

// below returns the topic of a heading, given as Markdown and as plain text, that stands under parent.
func (r *reader) below(parent *topic, text, plainText string, level int) *topic {
	own := r.titleOf(plainText)
	t := *parent
	t.level, t.phrase, t.path = level, own.phrase, append(slices.Clip(parent.path), text)
	// "Before upgrading" also gathers news that asks for nothing.
	news := parent.phrase == "before upgrading" && (slices.Contains(own.Kinds, notes.KindFeature) || strings.HasPrefix(own.phrase, "graduated"))
	t.Breaking = t.Breaking && !news || own.Breaking
	t.dependencies = t.dependencies || strings.Contains(own.phrase, "dependenc")
	// "Added" under "Dependencies" is no feature, and "Other" under "Bug fixes" is still a fix.
	vague := len(t.Kinds) > 0 && slices.Equal(own.Kinds, []string{notes.KindOther})
	if len(own.Kinds) > 0 && !vague && !parent.dependencies {
		t.Kinds = own.Kinds
	}
	if own.role != changes || t.role == digest && !own.IsZero() {
		t.role = own.role
	}
	if own.sigs != nil {
		t.sigs = own.sigs
	}
	return &t
}

const (
	longestLabel = 48
	// labelLevel puts a label below every heading.
	labelLevel = 7
)

// labelText returns the title of a paragraph that stands for a heading: BUG FIXES: or **Fixed bugs**.
func labelText(text string) (title string, marked bool) {
	if len(text) > longestLabel || strings.ContainsAny(text, "\n[") {
		return "", false
	}
	title = strings.TrimRight(text, ":：")
	colon := title != text
	for _, mark := range []string{"**", "__"} {
		if inner, found := strings.CutPrefix(title, mark); found && strings.Index(inner, mark) == len(inner)-len(mark) && len(inner) > len(mark) {
			return strings.TrimSpace(strings.TrimRight(strings.TrimSuffix(inner, mark), ":：")), !strings.HasSuffix(inner, "."+mark)
		}
	}
	shouts := title == strings.ToUpper(title) && title != strings.ToLower(title)
	return strings.TrimSpace(title), colon && shouts
}

// namesKind reports whether a line can only be a label.
func namesKind(line string) bool {
	title, marked := labelText(line)
	return marked && !kinds.OfHeading(title).IsZero()
}

var leadIns = wordSet("example examples instance includes include including are is namely specifically following note")

// asLabel returns the heading that a paragraph stands for, or nil. next is the block after it, if there is one.
func (r *reader) asLabel(b, next *block) *block {
	if b.kind != paragraph || next == nil {
		return nil
	}
	text, marked := labelText(b.text)
	if text == "" || strings.HasSuffix(text, ".") {
		return nil
	}
	own := r.titleOf(plain(text))
	known := (!own.IsZero() || own.role != changes) && strings.Count(own.phrase, " ") < 3 || strings.HasPrefix(own.phrase, "breaking change")
	// Among krel's essays a few words and a colon lead in to examples.
	brief := !r.krel && text != b.text && strings.Count(text, " ") < 2 && !strings.Contains(text, "`") && !leadIns[lastWord(text)]
	if next.kind == list && (marked || known || brief) || marked && known {
		return &block{kind: heading, level: labelLevel, text: text, plain: plain(text), line: b.line}
	}
	return nil
}
