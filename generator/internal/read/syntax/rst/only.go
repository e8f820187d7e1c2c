package rst

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// htmlTags are the tags that Sphinx sets when it builds HTML. Any other is set by the project, for some of its builds.
var htmlTags = scan.Set("html format_html builder_html True true")

var parenthesisSpacer = strings.NewReplacer("(", " ( ", ")", " ) ")

// holdsForHTML evaluates the argument of the directive "only", such as "html and not draft". A malformed one is false.
func holdsForHTML(expression string) bool {
	const maxWords = 100
	c := condition{words: strings.Fields(parenthesisSpacer.Replace(expression))}
	return len(c.words) <= maxWords && c.anyOf() && len(c.words) == 0
}

// condition holds the words of an expression that are left to evaluate.
type condition struct{ words []string }

func (c *condition) take(word string) bool {
	found := len(c.words) > 0 && c.words[0] == word
	if found {
		c.words = c.words[1:]
	}
	return found
}

func (c *condition) anyOf() bool {
	holds := c.allOf()
	for c.take("or") {
		holds = c.allOf() || holds
	}
	return holds
}

func (c *condition) allOf() bool {
	holds := c.operand()
	for c.take("and") {
		holds = c.operand() && holds
	}
	return holds
}

func (c *condition) operand() bool {
	switch {
	case len(c.words) == 0:
		return false
	case c.take("not"):
		return len(c.words) > 0 && !c.operand()
	case c.take("("):
		holds := c.anyOf()
		return c.take(")") && holds
	}
	tag := c.words[0]
	return c.take(tag) && htmlTags[tag]
}
