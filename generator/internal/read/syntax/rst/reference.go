package rst

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/read/syntax/role"
)

// deepestSubstitution bounds substitutions that use each other.
const deepestSubstitution = 8

// phrase reads `label <URL>`_ or `name`_.
func (in *inliner) phrase(at int, content, suffix string) {
	label, embedded := role.Split(content)
	if label == "" && strings.HasPrefix(content, "<") && strings.HasSuffix(content, ">") {
		label, embedded = content[1:len(content)-1], content[1:len(content)-1]
	}
	var url string
	var found bool
	if label = unescape(label); label == "" {
		label = unescape(content)
		url, found = in.lookUp(at, label, suffix)
	} else {
		if suffix == "_" {
			in.defined.addTarget(label, parseTarget(embedded))
		}
		url, found = in.resolve(at, parseTarget(embedded))
	}
	if !found {
		in.Unknown(in.lineOf(at), "Define the target, or correct its name.",
			"the link %q has no target, and stays as text", normalName(content))
		label = unescape(content)
	}
	in.link(label, url)
}

func (in *inliner) link(label, url string) {
	if url == "" {
		in.out.Text(label)
	} else {
		in.out.Markdown(compose.Link(compose.Label(label), url))
	}
}

// lookUp returns the URL of a name, or with two underscores that of the next anonymous target.
func (in *inliner) lookUp(at int, name, suffix string) (url string, found bool) {
	if suffix == "_" {
		return in.resolve(at, target{alias: name})
	}
	if in.used.anonymous >= len(in.known.anonymous) {
		return "", false
	}
	in.used.anonymous++
	return in.resolve(at, in.known.anonymous[in.used.anonymous-1])
}

func (in *inliner) resolve(at int, t target) (url string, found bool) {
	if url, found = in.known.address(t); !in.Grow(in.lineOf(at), len(url)) {
		return "", true
	}
	return url, found
}

// word reads a word, which an underscore at its end makes a reference. Without a target it is a name from code: "class_".
func (in *inliner) word(at int) int {
	match := simpleName.FindStringSubmatch(in.text[at:])
	if match == nil {
		return 0
	}
	end, name := at+len(match[0]), strings.TrimSuffix(match[0], match[1])
	if match[1] != "" && mayEnd(compose.RuneAt(in.text, end)) {
		if url, found := in.lookUp(at, name, match[1]); found {
			in.link(name, url)
			return end
		}
	}
	in.out.Text(match[0])
	return end
}

func (in *inliner) inlineTarget(at int) int {
	end := in.closing(at+1, "`", interpretedSuffix)
	if end < 0 {
		return 0
	}
	name := unescape(in.text[at+2 : end])
	in.defined.addTarget(name, target{})
	in.out.Text(name)
	return end + 1
}

func (in *inliner) footnote(at int) int {
	match := footnoteReference.FindStringSubmatch(in.text[at:])
	if match == nil {
		return 0
	}
	mark := match[1]
	if number, found := in.known.footnotes[normalName(mark)]; found {
		mark = number
	} else if mark == "#" && in.used.footnotes < len(in.known.unnamed) {
		mark = in.known.unnamed[in.used.footnotes]
		in.used.footnotes++
	}
	in.out.Text("[" + mark + "]")
	return at + len(match[0])
}

// sphinxSubstitutions take their values from the configuration of Sphinx or from the clock.
var sphinxSubstitutions = scan.Set("release version today")

func (in *inliner) substitution(at int) int {
	end := in.closing(at, "|", referenceSuffix)
	if end < 0 {
		return 0
	}
	name, suffix := in.text[at+1:end], referenceSuffix.FindString(in.text[end+1:])
	d, found := in.known.substitutions[normalName(name)]
	if !found && !sphinxSubstitutions[name] {
		in.Unknown(in.lineOf(at), "Define it in this file, or in one that it includes.",
			"the substitution |%s| has no definition, and stays as text", normalName(name))
	}
	if !found || in.substituting >= deepestSubstitution || !in.Grow(in.lineOf(at), d.size) {
		in.out.Text(in.text[at : end+1])
		return end + 1
	}
	url := ""
	if suffix != "" {
		url, _ = in.lookUp(at, name, suffix)
	}
	if markdown := in.replacement(d.directive, name, url != ""); url != "" {
		in.out.Markdown(compose.Link(markdown, url))
	} else {
		in.out.Markdown(markdown)
	}
	return end + 1 + len(suffix)
}

func (in *inliner) replacement(d directive, name string, inLabel bool) string {
	switch d.name {
	case "image":
		return in.image(d, name)
	case "unicode":
		return compose.Label(characters(d.argument()))
	}
	inner := &inliner{parser: in.parser, at: in.at, substituting: in.substituting + 1}
	inner.out.InLabel = inLabel
	return inner.run(strings.TrimSpace(compose.Join(d.all())))
}

var characterCode = regexp.MustCompile(`(?i)^(?:0x|x|\\x|U\+?|\\u|&#x)([0-9a-f]+);?$`)

// characters reads the codes of the directive "unicode", which a comment may follow.
func characters(codes string) string {
	codes, _, _ = strings.Cut(codes, " .. ")
	var out strings.Builder
	for code := range strings.FieldsSeq(codes) {
		digits, base := code, 10
		if match := characterCode.FindStringSubmatch(code); match != nil {
			digits, base = match[1], 16
		}
		if number, err := strconv.ParseInt(digits, base, 32); err == nil && number >= ' ' {
			code = string(rune(number))
		}
		out.WriteString(code)
	}
	return out.String()
}
