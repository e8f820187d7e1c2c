package prose

import (
	"bytes"
	"html"
	"regexp"
)

// Link is the destination of a link or an image.
type Link struct {
	Destination string
	Line        int
	// Offset and End are where in the text the destination of an HTML tag or a shortcode stands. They are 0 for Markdown's.
	Offset, End int
	// Image marks what is shown in the page, and Ref the shortcodes ref and relref, which Offset and End then enclose.
	Image, Ref bool
	// Absolute marks ref, whose URL has the host.
	Absolute bool
}

var (
	tagOrComment = regexp.MustCompile(`(?s)<!--.*?(?:-->|\z)|<[A-Za-z](?:[^<>"']|"[^"]*"|'[^']*')*`)
	// attribute has the name as its first group, and the value in one of three: for "a", 'a' and a.
	attribute = regexp.MustCompile(`\s([\w:-]+)\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'<>]+))`)
	// candidate matches one of the images in srcset, such as "wide.png 2x".
	candidate = regexp.MustCompile(`([^\s,](?:\S*[^\s,])?)(?:\s[^,]*)?`)
)

// tagLinks finds the links in a stretch of HTML.
func tagLinks(source []byte, start, stop int) (links []Link) {
	for _, at := range tagOrComment.FindAllIndex(source[start:stop], -1) {
		if source[start+at[0]+1] != '!' {
			links = append(links, attributeLinks(source, start+at[0], start+at[1])...)
		}
	}
	return links
}

// attributeLinks finds the links among the attributes of a tag or a shortcode.
func attributeLinks(source []byte, start, stop int) (links []Link) {
	for _, at := range attribute.FindAllSubmatchIndex(source[start:stop], -1) {
		name := string(bytes.ToLower(source[start+at[2] : start+at[3]]))
		from, to := start+max(at[4], at[6], at[8]), start+max(at[5], at[7], at[9])
		add := func(from, to int) {
			destination := html.UnescapeString(string(source[from:to]))
			links = append(links, Link{Destination: destination, Offset: from, End: to, Image: name != "href" && name != "link"})
		}
		switch name {
		case "href", "src", "poster", "link", "data":
			add(from, to)
		case "style":
			for _, image := range styleLink.FindAllSubmatchIndex(source[from:to], -1) {
				add(from+max(image[2], image[4]), from+max(image[3], image[5]))
			}
		case "srcset":
			for _, image := range candidate.FindAllSubmatchIndex(source[from:to], -1) {
				add(from+image[2], from+image[3])
			}
		}
	}
	return links
}

// styleLink has its URL in the first group for url(a.png), and in the second for @import "a.css".
var styleLink = regexp.MustCompile(`url\(\s*["']?([^"')]+?)["']?\s*\)|@import\s*["']([^"']+)["']`)

// URLsIn returns what a style sheet or a file of HTML refers to.
func URLsIn(source []byte, isHTML bool) (found []string) {
	for _, match := range styleLink.FindAllSubmatch(source, -1) {
		found = append(found, string(match[1])+string(match[2]))
	}
	if isHTML {
		for _, link := range tagLinks(source, 0, len(source)) {
			found = append(found, link.Destination)
		}
	}
	return found
}
