package asciidoc

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/read/syntax/role"
)

const (
	webScheme  = `(https?|ftp|irc)://`
	macroNames = `link|mailto|xref|image|icon|kbd|btn|menu|pass|footnote|issue|pull|pr`
	// macroInitials are the bytes that macroStart can start with. They spare most of a text the pattern.
	macroInitials = "{hfilmxkbp"
)

var (
	macroStart = regexp.MustCompile(`^(` + attributeInBraces + `|` + webScheme + `|(` + macroNames + `):)`)
	webAddress = regexp.MustCompile(`^` + webScheme)
	// linkOption matches what may follow a link's text: ", window=_blank", or the ^ that stands for that.
	linkOption = regexp.MustCompile(`(,\s*(window|role|title|opts|id)=[^,]*)+$|\^$`)
)

// macro reads name:target[text]. A URL, perhaps from an attribute, needs no name, and without a text no brackets.
func (in *inliner) macro(at int) int {
	rest := in.text[at:]
	midWord := isWordPart(compose.RuneBefore(in.text, at)) && !strings.HasPrefix(rest, "footnote:")
	if at < in.noMacroUntil || midWord || strings.IndexByte(macroInitials, rest[0]) < 0 || !macroStart.MatchString(rest) {
		return 0
	}
	length := strings.IndexAny(rest, "[ \n")
	if length < 0 {
		length = len(rest)
	}
	in.noMacroUntil = at + length
	head := strings.ReplaceAll(in.attributes.expand(in.at, rest[:length]), `\`, "")
	end := -1
	if strings.HasPrefix(rest[length:], "[") {
		end = in.ends.Find("]", at+length, func(end int) bool { return in.text[end-1] != '\\' })
	}
	switch {
	case end >= 0 && in.writeMacro(head, strings.ReplaceAll(in.text[at+length+1:end], `\]`, "]")):
		return end + 1
	case webAddress.MatchString(head):
		in.out.Text(head)
		return at + length
	}
	return 0
}

func (in *inliner) writeMacro(head, text string) (known bool) {
	name, target, _ := strings.Cut(head, ":")
	switch name {
	case "http", "https", "ftp", "irc":
		in.link(head, text)
	case "mailto":
		in.link(head, cmp.Or(text, target))
	case "link":
		in.link(strings.Trim(target, "+"), text)
	case "image":
		description, _, _ := strings.Cut(strings.TrimPrefix(text, "alt="), ",")
		in.out.Markdown(compose.Image(strings.Trim(description, `"`), target))
	case "issue", "pull", "pr":
		if text != "" {
			target = text + " <" + target + ">"
		}
		in.out.Markdown(role.Markdown(name, target, in.out.Before()))
	case "xref", "btn":
		in.out.Markdown(in.inner(cmp.Or(text, target), false))
	case "menu":
		in.out.Text(strings.TrimSuffix(target+" > "+text, " > "))
	case "icon":
		in.out.Text("[" + target + "]")
	case "kbd":
		in.out.Code(text)
	case "pass":
		in.out.Text(text)
	case "footnote":
		in.out.Markdown(" (" + in.inner(cmp.Or(text, target), false) + ")")
	default:
		return false
	}
	return true
}

func (in *inliner) link(url, text string) {
	text = linkOption.ReplaceAllString(text, "")
	if len(text) > 2 && text[0] == '"' && strings.HasSuffix(text, `"`) {
		text = text[1 : len(text)-1]
	}
	in.out.Markdown(compose.Link(in.inner(text, true), url))
}
