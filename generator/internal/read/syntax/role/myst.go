package role

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax"
)

// lookBack is how far before a code span its role's name, and the word before that, are searched.
const lookBack = 80

// mystName matches the {pr} that a text ends with, but not the end of ${name}.
var mystName = regexp.MustCompile(`(?:^|[^\\$\w])(\{([a-zA-Z][\w:+.-]*)\})$`)

// ExpandIn rewrites the roles in the paragraphs and headings of a Markdown file.
func ExpandIn(blocks []*syntax.Block) {
	for leaf := range syntax.Leaves(blocks) {
		if leaf.Kind == syntax.Paragraph || leaf.Kind == syntax.Heading {
			leaf.Text = expandMyST(leaf.Text)
		}
	}
}

// expandMyST rewrites the roles in inline Markdown, such as {pr}`12`.
func expandMyST(markdown string) string {
	if !strings.Contains(markdown, "}`") {
		return markdown
	}
	var out strings.Builder
	done := 0
	for span := range syntax.Spans(markdown) {
		if !span.Code || !strings.HasSuffix(markdown[done:span.Start], "}") {
			continue
		}
		from := max(done, span.Start-lookBack)
		near := markdown[from:span.Start]
		if at := mystName.FindStringSubmatchIndex(near); at != nil {
			out.WriteString(markdown[done : from+at[2]])
			out.WriteString(Markdown(near[at[4]:at[5]], span.Label, near[:at[2]]))
			done = span.End
		}
	}
	return out.String() + markdown[done:]
}
