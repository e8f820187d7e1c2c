package markup

import (
	"html"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// maxHighlightedLength bounds the time that chroma's backtracking patterns can take.
const maxHighlightedLength = 64 << 10

// lexersByName caches chroma's lookup, which tries every file pattern for a name that it does not know.
var lexersByName sync.Map

func lexerFor(language string) chroma.Lexer {
	found, ok := lexersByName.Load(language)
	if !ok {
		found = lexers.Get(language)
		lexersByName.Store(language, found)
	}
	lexer, _ := found.(chroma.Lexer)
	return lexer
}

// Highlight escapes code and marks its tokens with chroma's classes.
func Highlight(code, language string) string {
	if language == "" || len(code) > maxHighlightedLength || lexerFor(language) == nil {
		return html.EscapeString(code)
	}
	tokens, err := chroma.Coalesce(lexerFor(language)).Tokenise(nil, code)
	if err != nil {
		return html.EscapeString(code)
	}
	var out strings.Builder
	for token := tokens(); token != chroma.EOF; token = tokens() {
		if class := chroma.StandardTypes[token.Type]; class != "" && token.Type != chroma.TextWhitespace {
			out.WriteString(`<span class="` + class + `">` + html.EscapeString(token.Value) + "</span>")
		} else {
			out.WriteString(html.EscapeString(token.Value))
		}
	}
	return out.String()
}
