package feeds

import (
	"strings"

	"github.com/annals/annals/generator/internal/render/view"
)

// escapeXML is Hugo's transform.XMLEscape, but faster. It leaves out the control characters that XML forbids.
func escapeXML(text string) string {
	return xmlEscapes.Replace(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xfffe || r == 0xffff {
			return -1
		}
		return r
	}, text))
}

var xmlEscapes = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;", "'", "&#39;", "\t", "&#x9;", "\n", "&#xA;", "\r", "&#xD;",
)

// withXML writes each item's element. A large site has thousands, and a template takes several calls for each value.
func withXML(items []view.FeedItem) []view.FeedItem {
	for i, item := range items {
		published := ""
		if item.Published != "" {
			published = "<pubDate>" + item.Published + "</pubDate>\n"
		}
		items[i].XML = "<item>\n<title>" + escapeXML(item.Title) + "</title>\n<link>" + escapeXML(item.URL) + "</link>\n" +
			`<guid isPermaLink="false">` + escapeXML(item.ID) + "</guid>\n" + published +
			"<description>" + escapeXML(item.DescriptionHTML) + "</description>\n</item>"
	}
	return items
}
