//go:build slow

package generator_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/tools/txtar"

	"github.com/annals/annals/generator"
)

// TestSameAsMaterial builds each fixture with `mkdocs build` and with annals, and wants the same URLs, anchors, words
// and elements. ANNALS_MKDOCS_SITES may add real projects, as a pattern for their folders; 99.5% of their words must be the same.
func TestSameAsMaterial(t *testing.T) {
	var fixtures []string
	for _, file := range must(filepath.Glob("testdata/material/*.txtar"))(t) {
		dir := filepath.Join(t.TempDir(), strings.TrimSuffix(filepath.Base(file), ".txtar"))
		must(0, os.CopyFS(dir, must(txtar.FS(must(txtar.ParseFile(file))(t)))(t)))(t)
		fixtures = append(fixtures, dir)
	}
	if len(fixtures) == 0 {
		t.Fatal("there is no fixture")
	}
	buildWithMkDocs(t, fixtures...)
	for _, dir := range fixtures {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			if c := compareWithMkDocs(t, dir); c.same == 0 || len(c.wordFaults)+len(c.elementFaults) > 0 {
				t.Errorf("%s\n%s", c, strings.Join(slices.Concat(c.wordFaults, c.elementFaults), "\n"))
			}
		})
	}
	for _, dir := range must(filepath.Glob(os.Getenv("ANNALS_MKDOCS_SITES")))(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			if _, err := os.Stat(filepath.Join(dir, "site")); err != nil {
				buildWithMkDocs(t, dir)
			}
			c := compareWithMkDocs(t, dir)
			if t.Logf("%s\n%s", c, strings.Join(c.wordFaults, "\n")); c.share() < 99.5 {
				t.Error("too few words are the same")
			}
		})
	}
}

// comparison counts the words that a page has in both sites, and all that it has in either.
type comparison struct {
	pages, anchors, same, all int
	wordFaults, elementFaults []string
}

func (c comparison) share() float64 { return 100 * float64(c.same) / float64(c.all) }

func (c comparison) String() string {
	return fmt.Sprintf("%d pages, %d anchors, %d of %d words the same (%.2f%%)", c.pages, c.anchors, c.same, c.all, c.share())
}

// compareWithMkDocs sets annals up in a project as a new user would, and fails for each URL or anchor of site/ that it lacks.
func compareWithMkDocs(t *testing.T, dir string) (c comparison) {
	t.Chdir(dir)
	if _, err := os.Stat("annals.toml"); err != nil {
		_, _, err := generator.Init(t.Context(), generator.InitOptions{})
		must(0, err)(t)
	}
	must(must(generator.Load(t.Context(), generator.Options{}))(t).Build(t.Context(), generator.BuildOptions{}))(t)
	must(0, fs.WalkDir(os.DirFS("site"), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".html" || name == "404.html" {
			return err
		}
		data := must(os.ReadFile(filepath.Join("site", name)))(t)
		theirs := readArticle(t, data, "md-content__inner")
		if _, isCopied := os.Stat(filepath.Join("docs", name)); isCopied == nil {
			return nil // no page, but a file of the docs
		}
		if data, err = os.ReadFile(filepath.Join("public", name)); err != nil {
			t.Errorf("/%s is missing", name)
		} else if len(theirs.words) > 0 {
			c.add(t, name, theirs, readArticle(t, data, "doc"))
		}
		return nil
	}))
	return c
}

func (c *comparison) add(t *testing.T, name string, theirs, ours article) {
	c.pages, c.anchors = c.pages+1, c.anchors+len(theirs.ids)
	for _, id := range theirs.ids {
		if !slices.Contains(ours.ids, id) {
			t.Errorf("/%s#%s is missing", name, id)
		}
	}
	same, all, difference := compareCounts(theirs.words, ours.words)
	if c.same, c.all = c.same+same, c.all+all; difference != "" {
		c.wordFaults = append(c.wordFaults, fmt.Sprintf("%s: %d:%s", name, all-same, difference))
	}
	if _, _, difference := compareCounts(theirs.elements, ours.elements); difference != "" {
		c.elementFaults = append(c.elementFaults, name+":"+difference)
	}
}

// compareCounts marks with - what only MkDocs has, and with + what only annals has.
func compareCounts(theirs, ours map[string]int) (same, all int, difference string) {
	both := maps.Clone(theirs)
	maps.Copy(both, ours)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		same, all = same+min(theirs[key], ours[key]), all+max(theirs[key], ours[key])
		if more := ours[key] - theirs[key]; more != 0 {
			difference += fmt.Sprintf(" %s%+d", key, more)
		}
	}
	return same, all, difference
}

// article is what a page shows of its Markdown.
type article struct {
	ids             []string
	words, elements map[string]int
}

var (
	word = regexp.MustCompile(`[\pL\pN]+`)
	// frameClasses are of what either theme puts around the text. Material's icons are pictures, and annals' are words.
	frameClasses = strings.Fields(`headerlink md-content__button md-source-file md-feedback md-tags linenos lnt footnote-ref toc
		sidebar contents crumbs doc-tools doc-versions neighbours lead icon doc-cards`)
	comparedElements = strings.Fields("h1 h2 h3 h4 abbr dd del figcaption figure ins kbd mark strong em sub sup td th details")
	comparedClasses  = map[string]string{"hll": "highlighted", "hl": "highlighted", "md-button": "button", "grid": "grid", "wide": "wide", "definition": "dd"}
	// unlinkedID matches what Pygments gives to every line of code, and ids of Material's own.
	unlinkedID = regexp.MustCompile(`^__(?:span|codelineno)-|^__comments$`)
)

func attributeOf(node *html.Node, name string) string {
	if i := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return node.Attr[i].Val
	}
	return ""
}

func readArticle(t *testing.T, data []byte, class string) article {
	a := article{words: map[string]int{}, elements: map[string]int{}}
	var text strings.Builder
	for node := range must(html.Parse(bytes.NewReader(data)))(t).Descendants() {
		if slices.Contains(strings.Fields(attributeOf(node, "class")), class) {
			a.read(node, &text)
			break
		}
	}
	for _, found := range word.FindAllString(text.String(), -1) {
		a.words[found]++
	}
	return a
}

func (a *article) read(node *html.Node, text *strings.Builder) {
	if node.Type == html.TextNode {
		text.WriteString(node.Data)
	}
	classes, id := strings.Fields(attributeOf(node, "class")), attributeOf(node, "id")
	if id != "" && !unlinkedID.MatchString(id) {
		a.ids = append(a.ids, id)
	}
	// The number of a line links to it.
	if link := attributeOf(node, "href"); unlinkedID.MatchString(strings.TrimPrefix(link, "#")) && node.FirstChild != nil {
		a.ids = append(a.ids, link[1:])
	}
	isFrame := slices.ContainsFunc(classes, func(class string) bool { return slices.Contains(frameClasses, class) })
	if isFrame || slices.Equal(classes, []string{"ln"}) {
		text = new(strings.Builder)
	}
	if node.Type != html.ElementNode || slices.Contains([]string{"script", "style", "svg", "nav"}, node.Data) {
		return
	}
	if !isFrame {
		a.count(node, classes)
	}
	isInline := slices.Contains(strings.Fields("a span code em strong abbr mark ins del sub sup b i"), node.Data)
	if !isInline {
		text.WriteByte(' ')
	}
	for child := range node.ChildNodes() {
		a.read(child, text)
	}
	if !isInline {
		text.WriteByte(' ')
	}
}

func (a *article) count(node *html.Node, classes []string) {
	isLayout := slices.Equal(classes, []string{"code"}) || slices.Equal(classes, []string{"filename"}) // cells around numbered lines
	if slices.Contains(comparedElements, node.Data) && !isLayout {
		a.elements[node.Data]++
	}
	for _, class := range classes {
		if name := comparedClasses[class]; name != "" {
			a.elements[name]++
		}
	}
	for _, name := range []string{"width", "target", "align"} {
		if value := attributeOf(node, name); value != "" && (node.Data == "img" || node.Data == "a") {
			a.elements[name+"="+value]++
		}
	}
}
