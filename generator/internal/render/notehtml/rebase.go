package notehtml

import (
	"html"
	"strings"
)

// Rebase gives the site's own links in markup another start. A quote in the text is escaped, so only links match.
func (w *Writer) Rebase(markup, start string) string {
	root := html.EscapeString(w.Base.Root)
	return strings.ReplaceAll(strings.ReplaceAll(markup, ` href="`+root, ` href="`+start), ` src="`+root, ` src="`+start)
}

// AbsoluteLinks gives the site's own links in markup their scheme and host, for a feed.
func (w *Writer) AbsoluteLinks(markup string) string {
	return w.Rebase(markup, html.EscapeString(w.Base.Origin+w.Base.Root))
}
