package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/annals/annals/generator/internal/read/syntax"
)

// maxReferenceLength is CommonMark's limit for the name of a reference.
const maxReferenceLength = 999

// references writes a document's reference links inline, so that each piece of it stands alone.
type references struct {
	// targets holds the definitions of each name, by line.
	targets map[string][]definition
	// room is the number of bytes that links may still add.
	room int
}

// definition is what an inline link has in its parentheses, and the line that says so.
type definition struct {
	target string
	line   int
}

func byLine(d definition, line int) int { return cmp.Compare(d.line, line) }

var (
	urlEscaper   = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29")
	titleEscaper = strings.NewReplacer(`\"`, `\"`, `"`, `\"`, "\n", " ")
)

// define takes in the definitions of a tree, whose source starts at a line of the file.
func (r *references) define(root ast.Node, source string, line int) {
	counted := 0
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		found, ok := node.(*ast.LinkReferenceDefinition)
		if !ok || !entering {
			return ast.WalkContinue, nil
		}
		start := max(counted, min(found.Pos(), len(source)))
		line, counted = line+strings.Count(source[counted:start], "\n"), start
		target := urlEscaper.Replace(string(found.Destination))
		if len(found.Title) > 0 {
			target += ` "` + titleEscaper.Replace(string(found.Title)) + `"`
		}
		name := util.ToLinkReference(found.Label)
		at, _ := slices.BinarySearchFunc(r.targets[name], line, byLine)
		r.targets[name] = slices.Insert(r.targets[name], at, definition{target, line})
		return ast.WalkContinue, nil
	})
}

// target takes the next definition of a name, where CommonMark takes the first: releases each define their own [1].
func (r *references) target(name string, line int) string {
	if len(name) > maxReferenceLength {
		return ""
	}
	definitions := r.targets[util.ToLinkReference([]byte(name))]
	if len(definitions) == 0 {
		return ""
	}
	next, _ := slices.BinarySearchFunc(definitions, line, byLine)
	return definitions[min(next, len(definitions)-1)].target
}

// expand rewrites [text][name], [name][] and [name]. It reports false for the text that uses up the room, and then rewrites no more.
func (r *references) expand(text string, line int) (string, bool) {
	if len(r.targets) == 0 || r.room < 0 || !strings.Contains(text, "]") {
		return text, true
	}
	var out strings.Builder
	done := 0
	for s := range syntax.Spans(text) {
		if s.Code || s.IsLink() || s.End <= done {
			continue
		}
		target, end := r.resolve(text, s, line)
		if target == "" {
			continue
		}
		if r.room -= len(target); r.room < 0 {
			return text, false
		}
		out.WriteString(text[done:s.End] + "(" + target + ")")
		done = end
	}
	return out.String() + text[done:], true
}

// resolve returns the target of the brackets s, and where the reference ends.
func (r *references) resolve(text string, s syntax.Span, line int) (string, int) {
	rest := text[s.End:min(len(text), s.End+maxReferenceLength)]
	if !strings.HasPrefix(rest, "[") {
		return r.target(s.Label, line), s.End
	}
	length := strings.IndexAny(rest[1:], "[]")
	switch {
	case length < 0 || rest[1+length] == '[':
		return r.target(s.Label, line), s.End
	case length == 0:
		return r.target(s.Label, line), s.End + 2
	}
	return r.target(rest[1:1+length], line), s.End + length + 2
}
