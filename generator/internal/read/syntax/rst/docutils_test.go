//go:build slow

package rst_test

import (
	"encoding/json"
	"html"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/rst"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/syntaxtest"
)

// python is Debian's, which has Debian's docutils.
const python = "/usr/bin/python3"

var (
	// sphinxOnly matches what docutils does not know, and neither parser gets to see: roles, and the directive "only".
	// It matches literals too, so as to find no role in one.
	sphinxOnly = regexp.MustCompile("``[^`]+``|\\B(:[\\w+-]+)+:(``[^`]+``|`[^`]+`)|(?m)^\\.\\. only::.*\n(\n| .*\n)*")
	// ownWords matches what annals writes in words of its own.
	ownWords          = regexp.MustCompile(`\[![A-Z]+\]|\bReleased\b|\brelease-date\b`)
	codeThenDirective = regexp.MustCompile(`\b::(\n\n *\.\. code-block)`)
	tag               = regexp.MustCompile(`</?(a|em|strong|code)\b[^>]*>|(<[^>]*>)`)
	address           = regexp.MustCompile(`(?:href|src)="([^"]*)"`)
	word              = regexp.MustCompile(`[\pL\pN]+`)
)

func TestSameAsDocutils(t *testing.T) {
	if exec.Command(python, "-c", "import docutils").Run() != nil {
		testkit.Missing(t, "docutils is missing: install Debian's python3-docutils")
	}
	t.Run("fixture", func(t *testing.T) {
		archive, err := afero.ReadFile(afero.NewOsFs(), "testdata/standard.txtar")
		if err != nil {
			t.Fatal(err)
		}
		compare(t, syntaxtest.Open(t, testkit.Files(t, string(archive)), "changes.rst").Text)
	})
	for _, name := range []string{
		"pallets-flask/CHANGES.rst", "urllib3-urllib3/CHANGES.rst", "celery-kombu/Changelog.rst", "pytest-dev-pytest/doc/en/changelog.rst",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compare(t, syntaxtest.Open(t, afero.NewOsFs(), testkit.Corpus(t, "more/"+name)).Text)
		})
	}
}

// compare checks that both parsers show the same words and link the same URLs, each in the same order.
func compare(t *testing.T, text string) {
	text = sphinxOnly.ReplaceAllStringFunc(text, func(found string) string {
		switch found[0] {
		case '.':
			return ""
		case ':':
			return "``role``"
		}
		return found
	})
	// docutils takes a directive after "::" for quoted code.
	text = codeThenDirective.ReplaceAllString(text, ":$1")
	command := exec.Command(python, "testdata/shown.py")
	command.Stdin = strings.NewReader(text)
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var want struct {
		Text  string
		Links []string
	}
	if err := json.Unmarshal(output, &want); err != nil {
		t.Fatal(err)
	}
	page := syntaxtest.HTML(t, syntax.Markdown(rst.Parse(syntaxtest.Input(text)).Blocks...))
	shown := html.UnescapeString(tag.ReplaceAllStringFunc(page, func(found string) string {
		if tag.FindStringSubmatch(found)[1] != "" {
			return ""
		}
		return " "
	}))
	words := func(text string) []string { return word.FindAllString(ownWords.ReplaceAllString(text, ""), -1) }
	if diff := cmp.Diff(words(want.Text), words(shown)); diff != "" {
		t.Errorf("words, -docutils +annals:\n%s", diff)
	}
	var links []string
	for _, match := range address.FindAllStringSubmatch(page, -1) {
		links = append(links, html.UnescapeString(match[1]))
	}
	if diff := cmp.Diff(decoded(want.Links), decoded(links), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("links, -docutils +annals:\n%s", diff)
	}
	t.Logf("%d words, %d links", len(words(shown)), len(links))
}

func decoded(links []string) []string {
	links = slices.Clone(links)
	for i, link := range links {
		if plain, err := url.PathUnescape(link); err == nil {
			links[i] = plain
		}
	}
	return links
}
