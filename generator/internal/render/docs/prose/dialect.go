package prose

import (
	"slices"
	"sync"

	"github.com/gohugoio/hugo-goldmark-extensions/extras"
	"github.com/yuin/goldmark"
	emoji "github.com/yuin/goldmark-emoji"
	"github.com/yuin/goldmark-emoji/definition"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// Dialect is the syntax that a project has switched on. The zero value is for a folder without mkdocs.yml.
// Admonitions, tabs, tables, footnotes, task lists and definition lists need no switch.
type Dialect struct {
	// MkDocs selects Python-Markdown's anchors, and its rules for headings and raw HTML.
	MkDocs bool

	Abbreviations, Attributes, MarkdownInHTML, Keys, Emoji, BareDefinitions bool
	Mark, Insert, Superscript, Subscript                                    bool
	Symbols, Typography, LineBreaks, Critic                                 bool
	// SpacedHeadings requires a space after a heading's #.
	SpacedHeadings bool
	// Snippets says that includes have been expanded. Macros and Math are what only the tool can show.
	Snippets, Macros, Math bool

	// InlineCode reads `#!python code`. Annotations and LineNumbers apply to every block of code.
	InlineCode, Annotations, LineNumbers bool
	// LineAnchors starts the id of a numbered line of code.
	LineAnchors string
	// Diagrams lists, between spaces, the languages of the blocks that a script draws.
	Diagrams string

	// HeadingSlug and TabSlug make ids. TabsUnderHeadings starts a tab's id with that of its heading.
	HeadingSlug, TabSlug Slugger
	TabsUnderHeadings    bool
}

// parsers holds a parser for each Dialect.
var parsers sync.Map

func (d Dialect) parser() parser.Parser {
	found, known := parsers.Load(d)
	if !known {
		found, _ = parsers.LoadOrStore(d, d.markdown().Parser())
	}
	return found.(parser.Parser)
}

func (d Dialect) markdown() goldmark.Markdown {
	markdown := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(d.blockParsers()...),
			parser.WithInlineParsers(d.inlineParsers()...),
			parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(), util.Prioritized(alerts{}, 50))...),
			parser.WithASTTransformers(util.Prioritized(attachAttributes{}, 10), util.Prioritized(replaceWords{d}, 20)),
		)),
		goldmark.WithRendererOptions(html.WithUnsafe()),
		goldmark.WithExtensions(d.extensions()...),
	)
	if d.MkDocs {
		markdown.Parser().AddOptions(parser.WithParagraphTransformers(util.Prioritized(joinReferences{}, 180), util.Prioritized(hidePipes{}, 190)))
	}
	if d.LineBreaks {
		markdown.Renderer().AddOptions(html.WithHardWraps())
	}
	return markdown
}

func (d Dialect) extensions() []goldmark.Extender {
	list := []goldmark.Extender{
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), // the policy forbids styles
		extension.Linkify, extension.TaskList, extension.DefinitionList, extension.Footnote,
	}
	if !d.MkDocs || d.Emoji {
		list = append(list, emoji.New(emoji.WithRenderingMethod(emoji.Unicode), emoji.WithEmojis(allEmoji{definition.Github()})))
	}
	if d.Typography {
		list = append(list, extension.Typographer)
	}
	if !d.MkDocs {
		return append(list, extension.Strikethrough)
	}
	return append(list, extras.New(extras.Config{
		Delete: extras.DeleteConfig{Enable: true}, Mark: extras.MarkConfig{Enable: d.Mark},
		Subscript: extras.SubscriptConfig{Enable: d.Subscript},
	}))
}

// htmlPriority is that of goldmark's parser for blocks of HTML.
const htmlPriority = 900

func (d Dialect) blockParsers() []util.PrioritizedValue {
	list := append(parser.DefaultBlockParsers(),
		util.Prioritized(boxParser{}, 50),
		util.Prioritized(omittedBlockParser{d}, 60),
		util.Prioritized(afterBoxParser{parser.NewParagraphParser()}, 999),
	)
	if d.MkDocs {
		list = slices.DeleteFunc(list, func(p util.PrioritizedValue) bool { return p.Priority == htmlPriority })
		list = append(list, util.Prioritized(rawBlockParser{parser.NewHTMLBlockParser()}, htmlPriority))
		list = append(list, util.Prioritized(looseFenceParser{}, 450))
	}
	if d.MkDocs && !d.SpacedHeadings {
		list = append(list, util.Prioritized(tightHeadingParser{}, 610))
	}
	if d.MarkdownInHTML {
		list = append(list, util.Prioritized(htmlBoxParser{}, 70))
	}
	if d.BareDefinitions {
		list = append(list, util.Prioritized(bareDefinitionParser{}, 110))
	}
	if d.Abbreviations {
		list = append(list, util.Prioritized(abbreviationParser{}, 80))
	}
	return list
}

func (d Dialect) inlineParsers() []util.PrioritizedValue {
	list := append(parser.DefaultInlineParsers(),
		util.Prioritized(attributesParser{d}, 140),
		util.Prioritized(iconParser{}, 145),
		util.Prioritized(omittedInlineParser{d}, 150),
	)
	if d.Keys {
		list = append(list, util.Prioritized(keysParser{}, 130))
	}
	if d.Critic {
		list = append(list, util.Prioritized(criticParser{}, 90))
	}
	if d.Insert || d.Superscript {
		list = append(list, util.Prioritized(caretParser{d}, 500))
	}
	return list
}
