package changelog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/changelog/prefix"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// isGroupLabel reports whether a bullet only names a kind or a part of the project, with its notes below it.
func (b *builder) isGroupLabel(bullet *syntax.Block) bool {
	text := bullet.Opening()
	if len(bullet.Children) != 2 || bullet.Children[1].Kind != syntax.List || len(text) > topic.MaxLabelLength {
		return false
	}
	own := b.titles.Of(syntax.Plain(text))
	words := strings.Fields(own.Phrase)
	switch {
	case len(words) == 0:
		return false
	case strings.HasPrefix(own.Phrase, "changes to ") && strings.HasSuffix(text, ":") && !strings.Contains(text, "`"):
		return true
	case own.IsZero():
		return namesPart(text, words)
	}
	// "Removed options:" is one note, and "Parser fixes" heads several.
	isHeading := !describesChange[words[0]] && !strings.Contains(text, "`") && !kinds.OfHeading(own.Phrase).IsZero() && len(words) <= 5
	isNoKind := func(word string) bool { return b.titles.Of(word).IsZero() && !strings.HasPrefix(word, "change") }
	return isHeading || !slices.ContainsFunc(words, isNoKind)
}

var describesChange = scan.Set("add added remove removed deprecate deprecated fix fixed improved update updated upgrade breaking")

// namesPart is true of "parser:" and "**The parser**". Code is no label: the bullets below describe it.
func namesPart(text string, words []string) bool {
	if strings.ContainsAny(text, "`[@") || topic.LeadsIn(words[len(words)-1]) || !prefix.CanStartComponent(words[0]) {
		return false
	}
	isWordWithColon := strings.HasSuffix(text, ":") && !strings.ContainsAny(text, " \n") && isASCII(text)
	return isWordWithColon || topic.IsBold(text) && len(words) <= 2
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// readGroup reads a bullet that extends the section of the bullets below it.
func (b *builder) readGroup(bullet *syntax.Block, under *topic.Topic, packages []string, onlyPRs bool) {
	children := bullet.Children
	title := strings.TrimRight(strings.Join(strings.Fields(bullet.Opening()), " "), ":")
	if title != "" && len(title) <= heading.MaxLength {
		under, children = under.Below(title, b.titles.Of(syntax.Plain(title)), topic.LabelLevel), children[1:]
		under.Component = cmp.Or(under.Component, b.componentOf(bullet.Opening()))
		b.flush()
		b.section(under.Path)
	}
	if under.Products == nil && packages != nil {
		under.Products, under.Component = packages, strings.ToLower(packages[0])
	}
	for _, child := range children {
		if child.Kind == syntax.List {
			b.readList(child, under, onlyPRs)
		} else {
			b.addProse(child, under)
		}
	}
}

// componentOf returns the name in a group's label that is written as a note's component is: "parser:".
func (b *builder) componentOf(label string) string {
	name := strings.ToLower(strings.TrimRight(syntax.Plain(label), ":"))
	isWordWithColon := strings.HasSuffix(strings.TrimRight(label, "*"), ":") && !strings.ContainsAny(name, " \n")
	if b.rules.CreditsEveryNote || !isWordWithColon || !prefix.IsComponent(name) || !b.titles.Of(name).IsZero() {
		return ""
	}
	return name
}

var (
	// packageList matches "`a@1.0.0`, `@scope/b` and `c`:" or "`example.com/d`: v1.0.0", and packageName each name in it.
	packageList = regexp.MustCompile("^(?:`@?[A-Za-z][\\w./-]*(?:@[\\w.+-]+)?`(?:[ ,/&]|and)*)+(?::|: \\[?v\\d\\S*)?$")
	packageName = regexp.MustCompile("`(@?[^`@]+)[^`]*`")
)

// packagesOf returns the names in a bullet such as `a@1.0.0`, `b` that only heads the bullets below it.
func packagesOf(bullet *syntax.Block) []string {
	text := bullet.Opening()
	headsList := len(bullet.Children) > 1 && bullet.Children[1].Kind == syntax.List
	if !headsList || !strings.HasPrefix(text, "`") || !packageList.MatchString(text) {
		return nil
	}
	return scan.Submatches(packageName, text)
}
