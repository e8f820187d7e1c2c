package toolconfig

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/render/docs/prose"
)

// bundles are the extensions that switch on others, each with those of them that annals needs to know of.
var bundles = map[string][]string{
	"extra":          {"abbr", "attr_list", "md_in_html", "def_list"},
	"pymdownx.extra": {"abbr", "attr_list", "md_in_html", "def_list"},
}

func (c *Config) has(extension string) bool {
	for bundle, parts := range bundles {
		if c.Extension(bundle) != nil && slices.Contains(parts, extension) {
			return true
		}
	}
	return c.Extension(extension) != nil
}

// option reads a switch of an extension that is on by default. It is false if the extension is off.
func (c *Config) option(extension, name string) bool {
	return c.has(extension) && c.Extension(extension).Get(name).Bool(true)
}

// Dialect returns the syntax that markdown_extensions switches on.
func (c *Config) Dialect() prose.Dialect {
	if c.MkDocs == nil {
		return prose.Dialect{}
	}
	toc, highlight := c.Extension("toc"), c.Extension("pymdownx.highlight")
	tabs := cmp.Or(c.Extension("pymdownx.tabbed"), c.Extension("pymdownx.blocks.tab"))
	d := prose.Dialect{
		MkDocs: true, Abbreviations: c.has("abbr"), Attributes: c.has("attr_list"), MarkdownInHTML: c.has("md_in_html"),
		Keys: c.has("pymdownx.keys"), Emoji: c.has("pymdownx.emoji"), Mark: c.has("pymdownx.mark"),
		Insert: c.option("pymdownx.caret", "insert"), Superscript: c.option("pymdownx.caret", "superscript"),
		Subscript: c.option("pymdownx.tilde", "subscript"),
		Symbols:   c.has("pymdownx.smartsymbols"), Typography: c.has("smarty"), LineBreaks: c.has("nl2br"), Critic: c.has("pymdownx.critic"),
		SpacedHeadings: c.has("pymdownx.saneheaders"), BareDefinitions: c.has("def_list"),
		Snippets: c.has("pymdownx.snippets"), Macros: c.hasMacros(), Math: c.has("pymdownx.arithmatex") || c.has("mdx_math"),
		InlineCode:  c.has("pymdownx.inlinehilite"),
		Annotations: slices.Contains(c.MkDocs.Get("theme", "features").Texts(), "content.code.annotate"),
		LineNumbers: cmp.Or(highlight, c.Extension("codehilite")).Get("linenums").Bool(false),
		Diagrams:    c.diagrams(),
		HeadingSlug: slugger(toc), TabsUnderHeadings: tabs.Get("combine_header_slug").Bool(false),
	}
	if highlight.Get("anchor_linenums").Bool(false) {
		d.LineAnchors = cmp.Or(highlight.Get("line_anchors").Text(), "__codelineno")
	}
	if tabs.Get("slugify") != nil {
		d.TabSlug = slugger(tabs)
	}
	return d
}

// diagrams lists the languages of custom_fences.
func (c *Config) diagrams() string {
	var names []string
	for _, fence := range cmp.Or(c.Extension("pymdownx.superfences").Get("custom_fences"),
		c.Extension("pymdownx.extra").Get("pymdownx.superfences", "custom_fences")).List() {
		names = append(names, fence.Get("name").Text())
	}
	return strings.Join(names, " ")
}

// hasMacros reports whether some code of the project may give {{ braces }} a meaning.
func (c *Config) hasMacros() bool {
	expands := func(name string) bool {
		return slices.ContainsFunc([]string{"macro", "extradata", "jinja", "include"}, func(part string) bool { return strings.Contains(name, part) })
	}
	return c.MkDocs.Get("hooks") != nil || named(c.MkDocs.Get("plugins"), expands) != nil
}

// sluggers has the functions that the option slugify may name.
var sluggers = map[string]prose.Slugger{
	"":                                {},
	"markdown.extensions.toc.slugify": {},
	"markdown.extensions.toc.slugify_unicode": {Unicode: true},
	"pymdownx.slugs.slugify":                  {PyMdown: true},
	"pymdownx.slugs.uslugify":                 {PyMdown: true, Case: "lower"},
	"pymdownx.slugs.uslugify_encoded":         {PyMdown: true, Case: "lower", PercentEncode: true},
	"pymdownx.slugs.uslugify_cased":           {PyMdown: true},
	"pymdownx.slugs.uslugify_cased_encoded":   {PyMdown: true, PercentEncode: true},
	"pymdownx.slugs.gfm":                      {PyMdown: true, Case: "lower-ascii"},
	"pymdownx.slugs.gfm_encoded":              {PyMdown: true, Case: "lower-ascii", PercentEncode: true},
}

// slugFunction reads !!python/name:NAME and !!python/object/apply:NAME.
func slugFunction(options *Node) string {
	_, name, _ := strings.Cut(options.Get("slugify").Tag(), ":")
	return name
}

func slugger(options *Node) prose.Slugger {
	s, arguments := sluggers[slugFunction(options)], options.Get("slugify", "kwds")
	s.Separator = cmp.Or(options.Get("separator").Text(), "-")
	s.Case, s.PercentEncode = cmp.Or(arguments.Get("case").Text(), s.Case), arguments.Get("percent_encode").Bool(s.PercentEncode)
	return s
}

// knownExtensions are those that annals renders, that change only the look, or whose holes it marks on the page.
var knownExtensions = strings.Fields(`abbr admonition attr_list codehilite def_list extra fenced_code footnotes md_in_html meta nl2br
	sane_lists smarty tables toc mdx_math mdx_truly_sane_lists mdx_breakless_lists mdx_linkify mkautodoc mkdocs-click mkdocs-typer
	markdown_include.include mdx_include github-callouts gfm_admonition
	pymdownx.arithmatex pymdownx.betterem pymdownx.blocks.admonition pymdownx.blocks.caption pymdownx.blocks.definition
	pymdownx.blocks.details pymdownx.blocks.tab pymdownx.caret pymdownx.critic pymdownx.details pymdownx.emoji pymdownx.escapeall
	pymdownx.extra pymdownx.highlight pymdownx.inlinehilite pymdownx.keys pymdownx.magiclink pymdownx.mark pymdownx.saneheaders
	pymdownx.smartsymbols pymdownx.snippets pymdownx.superfences pymdownx.tabbed pymdownx.tasklist pymdownx.tilde`)

// knownPlugins add no page and change no text, or annals does their work, or it marks their holes on the page.
var knownPlugins = strings.Fields(`search minify redirects exclude social offline privacy optimize typeset info glightbox mike
	git-revision-date git-revision-date-localized git-committers git-authors htmlproofer section-index open-in-new-tab llmstxt
	mkdocstrings macros markdownextradata include-markdown`)

// Unknown is a part of mkdocs.yml that only MkDocs can run, and whose effect on the pages annals cannot see.
type Unknown struct {
	What, File string
	Line       int
}

// Unknowns lists the hooks, plugins, extensions and slug functions that annals does not know.
func (c *Config) Unknowns() (list []Unknown) {
	add := func(at *Node, what string) { list = append(list, Unknown{what, at.file, at.line}) }
	check := func(key, noun, prefix string, known []string) {
		for _, entry := range c.MkDocs.Get(key).List() {
			for _, name := range append(slices.Clip(entry.keys), entry.text) {
				module, _, _ := strings.Cut(strings.TrimPrefix(name, prefix), ":")
				if module != "" && !slices.Contains(known, module) {
					add(cmp.Or(entry.Get(name), entry), noun+" "+name)
				}
			}
		}
	}
	check("plugins", "the plugin", "material/", knownPlugins)
	check("markdown_extensions", "the extension", "markdown.extensions.", knownExtensions)
	check("hooks", "the hook", "", nil)
	if _, known := sluggers[slugFunction(c.Extension("toc"))]; !known {
		add(c.Extension("toc").Get("slugify"), "the function "+slugFunction(c.Extension("toc")))
	}
	return list
}
