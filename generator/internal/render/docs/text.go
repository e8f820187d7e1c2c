package docs

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/spf13/cast"

	"github.com/annals/annals/generator/internal/base/anchor"
	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/docs/prose"
)

// Text is what the file of a page says. The versions that have the same file share one.
type Text struct {
	TitleID, Description string
	// Params is the front matter. Body is the rest, after as many empty lines, so that line numbers hold.
	Params map[string]any
	Body   []byte
	// Sum is the same for the same file.
	Sum [sha256.Size]byte
	// Unlisted marks a page that only its URL leads to: no list, search or sitemap has it.
	Unlisted bool
	// Outline and Document are made on first use. Document is nil for a text that Hugo renders.
	Outline  func() *prose.Outline
	Document func() *prose.Document

	// isForeign marks a text of [docs] dir, which was written for another tool. Hugo renders all others.
	isForeign    bool
	title, label string
	position     float64
	slug, id     string
	aliases      []string
	draft        bool
	forHugo      bool
	// loneInclude names the file that a foreign page includes, if it does nothing else.
	loneInclude string
	// warnings are about its front matter. fault is why it is shown as it was typed.
	warnings diag.List
	fault    *diag.Diagnostic
}

var noText = (&Text{}).shownAs(func() *prose.Document { return &prose.Document{} })

// IsForeign reports whether the text is from [docs] dir.
func (t *Text) IsForeign() bool { return t.isForeign }

// IsForHugo reports whether Hugo renders the text, or would but for a fault.
func (t *Text) IsForHugo() bool { return t.forHugo }

// NeedsHugo reports whether Hugo renders the text.
func (t *Text) NeedsHugo() bool { return t.Document == nil }

// Fault says why a page of a tag is shown as it was typed. It is nil for a sound one.
func (t *Text) Fault() *diag.Diagnostic { return t.fault }

// AsTyped returns a copy that shows its Markdown, for a text that Hugo cannot render.
func (t Text) AsTyped() *Text {
	return t.shownAs(func() *prose.Document { return prose.AsText(t.Body) })
}

func (t *Text) shownAs(convert func() *prose.Document) *Text {
	t.Document = sync.OnceValue(convert)
	t.Outline = func() *prose.Outline { return &t.Document().Outline }
	return t
}

// readText returns a text even with an error: one that shows the file as it was typed.
func readText(file string, data []byte, isForeign bool) (*Text, error) {
	decoded := charset.Decode(data)
	t := &Text{isForeign: isForeign, Sum: sha256.Sum256(decoded.Bytes)}
	var err error
	if decoded.Binary {
		err = frontmatter.Malformed.At(file, 0, "this page is not text").WithFix("Save it as UTF-8, or give it another extension.")
	} else if err = t.parse(file, decoded.Bytes); err != nil {
		t.Body, t.draft = decoded.Bytes, t.draft || mayBeDraft.Match(decoded.Bytes)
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

func (t *Text) parse(file string, data []byte) error {
	matter, body, err := frontmatter.Read(file, data)
	if err != nil {
		return err
	}
	if err := diag.Join(t.take(matter), t.measure(file, body)); err != nil {
		return err
	}
	if t.isForeign {
		t.Body = t.takeTitle(body)
		t.loneInclude = loneIncludeIn(t.Body)
		t.shownAs(func() *prose.Document { return prose.Convert(t.Body, t.TitleID) })
		return nil
	}
	t.Body = anchor.AddTo(t.takeTitle(prose.EmptyComments(body)))
	outline := prose.ReadOutline(t.Body)
	t.Outline, t.forHugo = func() *prose.Outline { return &outline }, true
	return limits.Headings(file, maxAlike(outline.Sections))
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
	t.Params, t.title, t.Description = matter.Params, text("title"), text("description")
	weight, ofWeight := matter.Int("weight")
	t.position, t.warnings = float64(weight), append(t.warnings, ofWeight...)
	if alias, isOne := matter.Params["aliases"].(string); isOne {
		t.aliases = []string{alias}
	} else {
		t.aliases = cast.ToStringSlice(matter.Params["aliases"])
	}
	if t.isForeign {
		t.label, t.slug, t.id = text("sidebar_label"), text("slug"), text("id")
		if position, err := strconv.ParseFloat(text("sidebar_position"), 64); err == nil {
			t.position = stated(position)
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

// stated keeps a position of 0 apart from none, which a weight of 0 means.
func stated(position float64) float64 { return cmp.Or(position, 1e-9) }

var (
	firstTitle = regexp.MustCompile(`\A\s*(# +(.+))`)
	// foreignTitle may stand below imports and comments, and be underlined.
	foreignTitle = regexp.MustCompile(`\A(?:\s|import [^\n]*\n|<!--(?s:.*?)-->)*(# +(.+)|([^\s<].*)\n=+ *(?m:$))`)
	// titleEnd matches what follows a title: closing #s, and {#id}, {: #id } or {/* #id */}. Its group is the id.
	titleEnd = regexp.MustCompile(`(?: +#+)? *(?:\{(?::|/\*)? *#([^\s{}]+)[^{}]*\})?\s*$`)
)

// takeTitle returns the body without the heading at its top, if that is the title. In content/ it is not if the front
// matter states another; the other tools then show the heading, and use the stated one in the navigation.
func (t *Text) takeTitle(body []byte) []byte {
	pattern := firstTitle
	if t.isForeign {
		pattern = foreignTitle
	}
	at := pattern.FindSubmatchIndex(body)
	if at == nil {
		return body
	}
	typed := pattern.Expand(nil, []byte("$2$3"), body, at)
	end := titleEnd.FindSubmatch(typed)
	typed = bytes.TrimSuffix(typed, end[0])
	title := markup.Inline(string(typed), markup.Linker{}).Plain
	switch {
	case t.isForeign && (title == "" || bytes.ContainsRune(typed, '{')):
		return body // a picture or a macro, which a title cannot hold
	case t.isForeign:
		t.label, t.TitleID = cmp.Or(t.label, t.title), cmp.Or(string(end[1]), prose.Anchor(title))
	case t.title != "" && t.title != title:
		return body
	default:
		t.TitleID = string(end[1])
	}
	t.title = title
	return slices.Concat(body[:at[2]], frontmatter.Blank(body[at[2]:], at[3]-at[2]))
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

// onlyInclude matches the includes of pymdownx.snippets, markdown-include and Jinja.
var onlyInclude = regexp.MustCompile(`\A\s*(?:-+8<-+|\{!|\{%-?\s*include[\w-]*)\s*["']?([^\s"'!]+)[^\n]*\s*\z`)

func loneIncludeIn(body []byte) string {
	const longest = 300
	if len(body) > longest {
		return ""
	}
	if match := onlyInclude.FindSubmatch(body); match != nil {
		return string(match[1])
	}
	return ""
}
