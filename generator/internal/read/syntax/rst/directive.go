package rst

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// directive is ".. name:: argument" with the options and the content below it.
type directive struct {
	name string
	at   line
	// head is the lines of the argument, or the first of the content if the directive takes none.
	head    []line
	options []entry
	content []line
	// written is all the lines.
	written []line
}

// parseDirective takes apart the lines of a directive, whose argument starts at that byte of the first.
func parseDirective(name string, lines []line, start int) directive {
	d := directive{name: strings.ToLower(name), at: lines[0], written: lines}
	body := hanging(lines, start)
	if len(body) > 1 {
		body[0].Indent = compose.Margin(body[1:])
	}
	end := 1
	for end < len(body) && !body[end].IsBlank() && !field.MatchString(body[end].Text) {
		end++
	}
	options, taken := cutFields(compose.UntilBlank(body[end:]))
	d.head, d.options, d.content = body[:end], options, body[end+taken:]
	return d
}

func (d directive) argument() string { return strings.TrimSpace(compose.Join(d.head)) }

// all returns the content of a directive that takes no argument.
func (d directive) all() []line { return slices.Concat(d.head, d.content) }

// belowFirstLine returns the content of a directive whose argument is one line, even if no blank line follows that.
func (d directive) belowFirstLine() []line { return d.all()[1:] }

func (d directive) option(key string) (string, bool) {
	for _, e := range d.options {
		if e.key() == key {
			return e.value(), true
		}
	}
	return "", false
}

func (d directive) value(key string) string {
	value, _ := d.option(key)
	return value
}

var (
	alerts = map[string]string{
		"note": "NOTE", "seealso": "NOTE", "tip": "TIP", "hint": "TIP",
		"important": "IMPORTANT", "attention": "IMPORTANT", "warning": "WARNING",
		"caution": "CAUTION", "danger": "CAUTION", "error": "CAUTION",
	}
	alertTitles  = map[string]string{"seealso": "See also:"}
	versionNotes = map[string]string{
		"versionadded": "Added in version", "versionchanged": "Changed in version",
		"deprecated": "Deprecated since version", "versionremoved": "Removed in version",
	}
	// settings show no words of their own: they steer Sphinx, or are for the authors alone.
	// A table of contents is dropped, as it is from Markdown.
	settings = scan.Set(`contents sectnum currentmodule module py:currentmodule py:module highlight default-role default-domain role
		index meta title cssclass tabularcolumns program spelling spelling:word-list testsetup testcleanup
		todo todolist comment towncrier-draft-entries changelog_imports`)
)

func (p *parser) directive(d directive) blocks {
	if kind, found := alerts[d.name]; found {
		return blocks{d.at.Alert(kind, d.at.Prefixed(alertTitles[d.name], p.nested(d.all())))}
	}
	if words, found := versionNotes[d.name]; found {
		return p.versionNote(d, words)
	}
	switch d.name {
	case "admonition":
		return blocks{d.at.Alert("NOTE", append(p.caption(d), p.nested(d.content)...))}
	case "code", "code-block", "sourcecode", "doctest", "testcode", "testoutput", "ipython":
		language, _, _ := strings.Cut(d.head[0].Text, " ")
		return append(d.at.Paragraph(p.inline(d.at, d.value("caption"))), compose.Fenced(language, d.belowFirstLine())...)
	case "math", "parsed-literal":
		return compose.Fenced("", d.all())
	case "csv-table":
		return append(p.caption(d), compose.Fenced("", d.written[len(d.head):])...)
	case "image", "figure":
		return append(d.at.Paragraph(p.image(d, "")), p.nested(d.content)...)
	case "rubric", "topic", "sidebar", "table", "dropdown", "collapse", "tab", "tab-item":
		if d.name == "rubric" && p.inset == 0 {
			return append(blocks{p.heading(d.at, p.level+1, p.inline(d.at, d.argument()))}, p.nested(d.content)...)
		}
		return append(p.caption(d), p.nested(d.content)...)
	case "list-table":
		return p.listTable(d)
	case "epigraph", "highlights", "pull-quote":
		return blocks{d.at.Block(syntax.Quote, "", p.nested(d.all())...)}
	case "compound", "hlist", "glossary", "centered", "tabs", "tab-set":
		return p.nested(d.all())
	case "only":
		if !holdsForHTML(d.head[0].Text) {
			return nil
		}
		return p.inPlace(d.belowFirstLine())
	case "ifconfig":
		p.LeftOut(d.at, "Write its content without the directive, if it is to be published.",
			"annals cannot evaluate the condition of ifconfig, and leaves its content out")
		return nil
	case "container", "class", "rst-class":
		return p.inPlace(d.belowFirstLine())
	case "raw":
		return raw(d)
	case "include":
		return p.include(d)
	case "toctree":
		return toctree(d)
	case "changelog":
		return p.changelog(d)
	case "change":
		return p.change(d)
	}
	if settings[d.name] {
		return nil
	}
	p.Unknown(d.at, "Write its content without the directive, if it should read as the rest does.",
		"annals does not know the directive %q, and shows it as it was written", d.name)
	return compose.Fenced("rst", d.written)
}

func (p *parser) caption(d directive) blocks {
	return d.at.Paragraph(compose.Emphasis("**", p.inline(d.at, d.argument())))
}

func (p *parser) versionNote(d directive, words string) blocks {
	lines := d.all()
	number, _, _ := strings.Cut(lines[0].Text, " ")
	lines[0].Text = strings.TrimSpace(lines[0].Text[len(number):])
	body, stop := p.nested(lines), ":"
	if len(body) == 0 {
		stop = "."
	}
	return d.at.Prefixed(compose.Emphasis("*", words+" "+compose.Text(number)+stop), body)
}

// inPlace reads content that may have sections. As in Sphinx, their styles count only within it.
func (p *parser) inPlace(lines []line) blocks {
	styles, level := slices.Clone(p.styles), p.level
	defer func() { p.styles, p.level = styles, level }()
	return p.body(lines)
}

func (p *parser) image(d directive, name string) string {
	image := compose.Image(cmp.Or(d.value("alt"), name), parseTarget(d.argument()).url)
	if url, _ := p.known.address(parseTarget(d.value("target"))); url != "" && p.Grow(d.at, len(url)) {
		return compose.Link(image, url)
	}
	return image
}

// raw passes HTML on, to be made safe as that of a Markdown file is. What is meant for other outputs is left out.
func raw(d directive) blocks {
	content := compose.Trim(d.belowFirstLine())
	switch {
	case !slices.Contains(strings.Fields(d.head[0].Text), "html") || len(content) == 0:
		return nil
	case !strings.HasPrefix(content[0].Text, "<"):
		return compose.Fenced("html", content)
	}
	content = slices.DeleteFunc(content, line.IsBlank)
	return blocks{content[0].Block(syntax.HTML, compose.Join(content))}
}

// toctree lists the names of the pages, which are files of their own.
func toctree(d directive) (out blocks) {
	for _, l := range d.all() {
		if !l.IsBlank() {
			out = compose.AddItem(out, l.Block(syntax.Item, "-", l.Paragraph(compose.Text(l.Text))...))
		}
	}
	return out
}
