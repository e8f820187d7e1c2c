package compose_test

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/testkit/syntaxtest"
)

func paragraph(text string) string {
	return syntax.Markdown(compose.Line{}.Paragraph(compose.Text(text))...)
}

func TestEscapesNoMoreThanNeeded(t *testing.T) {
	for _, text := range []string{
		"#12 by @ada_l in https://example.com/_a_/~b?c=d&e", "[BUGFIX] a * b < c & d_e > f", `C:\path [48] (x)`, "<ada@example.com>",
		"1.2 is out\n2. and so on", "--flag, -1 and +x",
	} {
		if got := paragraph(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestTextShowsAsItIs(t *testing.T) {
	pieces := strings.Split("*,**,_,__,`,~,~~,<,>,</,<!--,&,&amp;,&#1;,[,],(,),!,\\,#,-,+,=,|,:,1.,2),a,b, , ,\n,\n,---,[x] ", ",")
	allowedTag := regexp.MustCompile(`^<p>|</p>\n$`)
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var text strings.Builder
		for range random.IntN(10) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		markdown := paragraph(text.String())
		shown := allowedTag.ReplaceAllString(strings.ReplaceAll(syntaxtest.HTML(t, markdown), "<br>", ""), "")
		words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
		if strings.Contains(shown, "<") || words(html.UnescapeString(shown)) != words(text.String()) {
			t.Errorf("%q, written as %q, shows %q", text.String(), markdown, shown)
		}
	}
}
