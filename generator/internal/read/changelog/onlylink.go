package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// pointerWords are those of a sentence that only says where the notes are: "See the blog post for all details".
var pointerWords = scan.Set(`a about all and announcement are at available be blog can change changelog changes check complete detailed
	details diff documentation docs for found full guide here highlights in info information is its learn link list migration more new note notes
	of on our out page please post read refer release released s see site the this to upgrade version view visit website what wiki`)

var bareURL = regexp.MustCompile(`https?://[^\s<>]*[^\s<>.,)]`)

// linkToNotes returns the link of an entry that has no notes of its own, and only says where they are. Otherwise it returns "".
func linkToNotes(blocks []*syntax.Block) (target string) {
	const maxLength = 500
	text := ""
	for leaf := range syntax.Leaves(blocks) {
		if text += leaf.Text + "\n"; len(text) > maxLength {
			return ""
		}
	}
	var links []string
	for _, span := range slices.Backward(syntax.Outermost(text)) {
		if span.IsLink() && !strings.HasSuffix(text[:span.Start], "!") {
			// A label such as "Widget 2.0 is out" names a post. Without a version it may be a whole note.
			label := span.Label
			if scan.HasDigit(label) {
				label = ""
			}
			links, text = append(links, span.URL), text[:span.Start]+label+text[span.End:]
		}
	}
	links = append(links, bareURL.FindAllString(text, -1)...)
	links = slices.DeleteFunc(links, func(url string) bool {
		link, isForge := forge.ParseLink(url)
		return isForge && (link.IsReference() || link.Sort == forge.Comparison) || strings.HasPrefix(url, "#")
	})
	if len(links) == 0 || saysMore(bareURL.ReplaceAllString(text, "")) {
		return ""
	}
	return links[len(links)-1]
}

// pointerPhrase matches the words that leave no doubt that the notes are elsewhere.
var pointerPhrase = regexp.MustCompile(`(?i)change ?log|release notes|announcement|blog post|for (more |all |full )?details`)

// saysMore reports whether the words around a link describe a change. A few of them may greet the release.
func saysMore(text string) bool {
	const maxGreeting = 3
	others := slices.DeleteFunc(kinds.Words(text), func(word string) bool { return pointerWords[word] || scan.HasDigit(word) })
	return len(others) > maxGreeting || len(others) > 0 && (kinds.OpensChange(text) || !pointerPhrase.MatchString(text))
}
