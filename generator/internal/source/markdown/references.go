package markdown

import (
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"github.com/annals/annals/generator/internal/diag"
)

// maxGrowth bounds how much longer a file may get when its reference links are written inline.
const maxGrowth = 20

// longestReference is CommonMark's limit for the name of a reference.
const longestReference = 999

// references writes a document's reference links inline, so that each piece of it stands alone.
type references struct {
	// targets maps a name to what an inline link has in its parentheses.
	targets map[string]string
	// room is the number of bytes that links may still add.
	room int
}

var (
	urlEscaper   = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29")
	titleEscaper = strings.NewReplacer(`\"`, `\"`, `"`, `\"`, "\n", " ")
)

func (r *references) define(definitions []parser.Reference) {
	for _, definition := range definitions {
		target := urlEscaper.Replace(string(definition.Destination()))
		if title := string(definition.Title()); title != "" {
			target += ` "` + titleEscaper.Replace(title) + `"`
		}
		if name := util.ToLinkReference(definition.Label()); r.targets[name] == "" {
			r.targets[name] = target
		}
	}
}

func (r *references) target(name string) string {
	if len(name) > longestReference {
		return ""
	}
	return r.targets[util.ToLinkReference([]byte(name))]
}

// expand rewrites [text][name], [name][] and [name]. It reports false once the room is used up.
func (r *references) expand(text string) (string, bool) {
	if len(r.targets) == 0 || !strings.Contains(text, "]") {
		return text, true
	}
	var out strings.Builder
	done := 0
	for s := range spans(text) {
		if s.code || s.isLink() || s.end <= done {
			continue
		}
		target, end := r.resolve(text, s)
		if target == "" {
			continue
		}
		if r.room -= len(target); r.room < 0 {
			return text, false
		}
		out.WriteString(text[done:s.end] + "(" + target + ")")
		done = end
	}
	return out.String() + text[done:], true
}

// resolve returns the target of the brackets s, and where the reference ends.
func (r *references) resolve(text string, s span) (string, int) {
	rest := text[s.end:min(len(text), s.end+longestReference)]
	if !strings.HasPrefix(rest, "[") {
		return r.target(s.label), s.end
	}
	length := strings.IndexAny(rest[1:], "[]")
	switch {
	case length < 0 || rest[1+length] == '[':
		return r.target(s.label), s.end
	case length == 0:
		return r.target(s.label), s.end + 2
	}
	return r.target(rest[1 : 1+length]), s.end + length + 2
}

func isTooManyLinks(d diag.Diagnostic) bool { return d.Code == codeTooManyLinks.Name }
