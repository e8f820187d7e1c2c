package plain

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// The Markdown that people write in plain text too. Each has its text as a group, and a link its URL as another.
const (
	doubleCode = "``([^`\n]+)``"
	// singleCode may be wrapped once. A quotation such as `this' is no code, but `it's` and `f('a')` are.
	singleCode = "`((?:[^`'\n]|'[\\w`]|[(=\\[]')+\n?[^`'\n]*)`"
	strong     = `\B\*\*(\w[^*\n]*[\w:.!])\*\*\B`
	link       = `\[([^\[\]\n]+)\]\((https?://[^\s()]+)\)`
)

var borrowed = regexp.MustCompile(doubleCode + "|" + singleCode + "|" + strong + "|" + link)

func inline(text string) string {
	if !strings.ContainsAny(text, "`*[") {
		return compose.Text(text)
	}
	var out compose.Inline
	done := 0
	for _, at := range borrowed.FindAllStringSubmatchIndex(text, -1) {
		group := func(number int) string { return text[max(0, at[2*number]):max(0, at[2*number+1])] }
		out.Text(text[done:at[0]])
		done = at[1]
		switch code, words, label, url := group(1)+group(2), group(3), group(4), group(5); {
		case words != "":
			out.Markdown(compose.Emphasis("**", inline(words)))
		case label != "":
			out.Markdown(compose.Link(compose.Label(label), url))
		default:
			out.Code(code)
		}
	}
	out.Text(text[done:])
	return out.String()
}
