package docs

import (
	"crypto/sha256"
	"sync"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/render/docs/built"
	"github.com/annals/annals/generator/internal/render/docs/prose"
)

// Text is what the file of a page says. The versions that have the same file share one.
type Text struct {
	TitleID, Description string
	// Built is set for a page that another tool has made.
	Built *built.Page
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

	flavor
	// heading is the title that was taken from the top of Body. lines is that of rawText.
	heading      prose.Title
	lines        []int
	title, label string
	// position is nil unless the front matter states one.
	position *float64
	slug, id string
	aliases  []string
	draft    bool
	forHugo  bool
	// loneInclude names the file that a foreign page includes, if it does nothing else.
	loneInclude string
	// warnings are about its front matter. fault is why it is shown as it was typed.
	warnings diag.List
	fault    *diag.Diagnostic
}

// flavor is all that decides what a file's bytes mean.
type flavor struct {
	// isForeign marks a text of [docs] dir, which was written for another tool. Hugo renders all others.
	isForeign bool
	dialect   prose.Dialect
	// appended is what the snippets add to every page. criticMode is "accept" or "reject" if changes are not to be shown.
	appended, criticMode string
}

// rawText is a page's file in UTF-8.
type rawText struct {
	file string
	// data is typed with its snippets. If it has some, lines gives the line in typed of each of its own.
	typed, data []byte
	lines       []int
	sum         [sha256.Size]byte
	isBinary    bool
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
