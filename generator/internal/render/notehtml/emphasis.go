package notehtml

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/view"
)

const paragraph = "<p>"

// emphasized is a note's text with its component and first sentence marked, so that a long list can be skimmed.
func (w *Writer) emphasized(e *catalog.Entry) string {
	text := w.Text(e).HTML
	if end := firstSentenceEnd(text); end > 0 && text[end:] != "</p>" {
		text = paragraph + `<span class="first">` + text[len(paragraph):end] + "</span>" + text[end:]
	}
	return w.withComponent(e, text)
}

// firstSentence returns a paragraph with only the start of a text.
func firstSentence(text markup.Text) string {
	if end := firstSentenceEnd(text.HTML); end > 0 {
		return text.HTML[:end] + "</p>"
	}
	return paragraph + html.EscapeString(markup.Shorten(text.Plain, summaryLength)) + "</p>"
}

// firstSentenceEnd returns the offset in rendered text at which the first sentence ends, outside any inline element.
// It is 0 unless the text starts with a paragraph.
func firstSentenceEnd(text string) int {
	const shortest = 20 // "Fixed." does not say what a note is about
	if !strings.HasPrefix(text, paragraph) {
		return 0
	}
	for i, depth := len(paragraph), 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, "</p>"):
			return i
		case strings.HasPrefix(rest, "</"):
			depth--
		case rest[0] == '<' && !isVoidTag(rest):
			depth++
		case rest[0] == '.' && depth == 0 && i >= shortest && endsSentence(text[:i], rest[1:]):
			return i + 1
		}
		if text[i] == '<' {
			i += max(0, strings.IndexByte(text[i:], '>'))
		}
	}
	return 0
}

func isVoidTag(tag string) bool {
	return slices.ContainsFunc([]string{"<br", "<img", "<wbr", "<input", "<source"}, func(void string) bool { return strings.HasPrefix(tag, void) })
}

// endsSentence judges a full stop by the markup before and after it.
func endsSentence(before, after string) bool {
	next := strings.TrimLeft(after, " \n")
	first, _ := utf8.DecodeRuneInString(next)
	if len(next) == len(after) || first != '<' && !unicode.IsUpper(first) {
		return false
	}
	word := strings.ToLower(before[strings.LastIndexAny(before, " \n(")+1:])
	return !slices.Contains([]string{"e.g", "i.e", "vs", "cf", "eg", "ie", "ex", "incl"}, word)
}

// withComponent links the component where the text starts with it, as in "kubeadm: …", and else puts it in front.
func (w *Writer) withComponent(e *catalog.Entry, text string) string {
	if !w.leadsWithComponent(e) {
		return text
	}
	link := w.TermLink(w.Index.Components.Term(e.Component))
	var out Builder
	if start := componentIn(text, e.Component); start > 0 {
		end := start + len(e.Component)
		out.Raw(text[:start])
		out.Link("component", view.Link{Text: text[start:end], URL: link.URL})
		out.Raw(text[end:])
	} else {
		out.Raw(paragraph)
		out.Link("component", link)
		out.Raw(": ", text[len(paragraph):])
	}
	return out.String()
}

// leadsWithComponent reports whether the component opens the note. If the text names it only later, it goes in the line below.
func (w *Writer) leadsWithComponent(e *catalog.Entry) bool {
	text := w.Text(e)
	if e.Component == "" || !strings.HasPrefix(text.HTML, paragraph) {
		return false
	}
	return componentIn(text.HTML, e.Component) > 0 || !strings.Contains(strings.ToLower(text.Plain), strings.ToLower(e.Component))
}

// componentIn returns the offset of a component that is the first word of rendered text, or 0.
func componentIn(text, component string) int {
	rest := text
	for _, opening := range []string{paragraph, `<span class="first">`, "<strong>", "<code>", "["} {
		rest = strings.TrimPrefix(rest, opening)
	}
	if len(rest) <= len(component) || !strings.EqualFold(rest[:len(component)], component) || html.EscapeString(component) != component {
		return 0
	}
	if !strings.ContainsRune(" :<],(", rune(rest[len(component)])) {
		return 0
	}
	return len(text) - len(rest)
}
