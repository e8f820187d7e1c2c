package docs

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cast"

	"github.com/annals/annals/generator/internal/base/anchor"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/render/docs/prose"
)

// readText returns a text even with an error: one that shows the file as it was typed.
func readText(raw rawText, as flavor) (*Text, error) {
	t := &Text{flavor: as, Sum: raw.sum, lines: raw.lines}
	var err error
	if raw.isBinary {
		err = frontmatter.Malformed.At(raw.file, 0, "this page is not text").WithFix("Save it as UTF-8, or give it another extension.")
	} else if err = t.parse(raw); err != nil {
		t.Body, t.draft = raw.typed, t.draft || mayBeDraft.Match(raw.typed)
	}
	if err != nil {
		return t.withFault(err), err
	}
	return t, nil
}

func (t *Text) withFault(err error) *Text {
	first := diag.First(err)
	t.fault, t.forHugo = &first, false
	return t.AsTyped()
}

func (t *Text) parse(raw rawText) error {
	file := raw.file
	matter, body, err := frontmatter.Read(file, raw.data)
	if err != nil {
		return err
	}
	if t.dialect.MkDocs && len(matter.Params) == 0 {
		body = t.takeMetadata(body)
	}
	body = append(decideChanges(slices.Clip(body), t.criticMode), t.appended...)
	if err := diag.Join(t.take(matter), t.measure(file, body)); err != nil {
		return err
	}
	if t.isForeign {
		t.Body, t.loneInclude = t.takeTitle(body), loneIncludeIn(raw.typed)
		t.shownAs(func() *prose.Document {
			return prose.Convert(prose.Source{Markdown: t.Body, Dialect: t.dialect, Title: t.heading, Lines: t.lines})
		})
		return nil
	}
	t.Body = anchor.AddTo(t.takeTitle(prose.EmptyComments(body)))
	outline := prose.ReadOutline(t.Body)
	t.Outline, t.forHugo = func() *prose.Outline { return &outline }, true
	return limits.Headings(file, maxAlike(outline.Sections))
}

// metadata matches the lines such as "Title: Boil" that MkDocs takes from the top of a page without front matter.
var metadata = regexp.MustCompile(`\A(?: {0,3}[\w-]+:.*\n(?: {4,}\S.*\n)*)+`)

func (t *Text) takeMetadata(page []byte) (body []byte) {
	typed := metadata.Find(page)
	if typed == nil {
		return page
	}
	for line := range strings.Lines(string(typed)) {
		if key, value, _ := strings.Cut(line, ":"); strings.EqualFold(key, "title") {
			t.title = strings.TrimSpace(value)
		}
	}
	return frontmatter.Blank(page, len(typed))
}

// criticChange has these groups: added, removed, old, new and highlighted text. A comment has none.
var criticChange = regexp.MustCompile(`(?s)\{\+\+(.*?)\+\+\}|\{--(.*?)--\}|\{~~(.*?)~>(.*?)~~\}|\{==(.*?)==\}|\{>>.*?<<\}`)

// decideChanges applies a mode of pymdownx.critic that hides comments and one side of each change.
func decideChanges(body []byte, mode string) []byte {
	if kept := map[string]string{"accept": "$1$4$5", "reject": "$2$3$5"}[mode]; kept != "" {
		return criticChange.ReplaceAll(body, []byte(kept))
	}
	return body
}

var (
	// indentedBox matches the openers of the admonitions and tabs whose text is indented.
	indentedBox = regexp.MustCompile(`(?m)^\s*(?:!!!|\?\?\?|=== |<TabItem)`)
	indentation = regexp.MustCompile(`(?m)^[ \t]+`)
)

// measure applies the limits also to what admonitions and tabs hold, which would pass for code.
func (t *Text) measure(file string, body []byte) error {
	if err := limits.Markdown(file, 1, string(body)); err != nil || !t.isForeign || !indentedBox.Match(body) {
		return err
	}
	return limits.Markdown(file, 1, string(indentation.ReplaceAll(body, nil)))
}

// take reads the keys that annals knows. A page that may or may not be a draft is an error, since either guess can do harm.
func (t *Text) take(matter frontmatter.Matter) error {
	text := func(key string) string {
		value, problems := matter.Text(key)
		t.warnings = append(t.warnings, problems...)
		return value
	}
	t.Params, t.title, t.Description = matter.Params, cmp.Or(text("title"), t.title), text("description")
	weight, ofWeight := matter.Int("weight")
	if t.warnings = append(t.warnings, ofWeight...); weight != 0 { // to Hugo, 0 is no weight
		t.position = new(float64(weight))
	}
	if alias, isOne := matter.Params["aliases"].(string); isOne {
		t.aliases = []string{alias}
	} else {
		t.aliases = cast.ToStringSlice(matter.Params["aliases"])
	}
	if t.isForeign {
		t.label, t.slug, t.id = text("sidebar_label"), text("slug"), text("id")
		if position, err := strconv.ParseFloat(text("sidebar_position"), 64); err == nil {
			t.position = &position
		} else {
			_, problems := matter.Int("sidebar_position")
			t.warnings = append(t.warnings, problems...)
		}
	}
	var ofDraft, ofUnlisted diag.List
	t.draft, ofDraft = isDraft(matter)
	t.Unlisted, ofUnlisted = isUnlisted(matter)
	problems := slices.Concat(ofDraft, ofUnlisted)
	for i := range problems {
		problems[i].Severity = diag.Error
	}
	return problems.Err()
}

// maxAlike returns how often a page has its commonest heading.
func maxAlike(sections []prose.Section) (highest int) {
	counts := map[string]int{}
	for _, section := range sections {
		counts[section.Title]++
		highest = max(highest, counts[section.Title])
	}
	return highest
}

// onlyInclude matches a page that has, but for front matter and a title, only an include of pymdownx.snippets,
// markdown-include or Jinja.
var onlyInclude = regexp.MustCompile(`\A(?:---\n(?s:.*?)\n---\n)?\s*(?:# .*|.*\n=+\n)?\s*` +
	`(?:-+8<-+|\{!|\{%-?\s*include[\w-]*)\s*["']?([^\s"'!]+)[^\n]*\s*\z`)

func loneIncludeIn(page []byte) string {
	const longest = 600
	if len(page) > longest {
		return ""
	}
	if match := onlyInclude.FindSubmatch(page); match != nil {
		return string(match[1])
	}
	return ""
}
