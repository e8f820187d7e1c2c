package changelog

import (
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/changelog/prefix"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// creditReaders spares each note a reader of its own, whose buffers are many times a note's size.
var creditReaders = sync.Pool{New: func() any { return new(credit.Reader) }}

// ReadNote reads one note's Markdown: its text, the fields of its trailer, its component and its flag.
// Links to other repositories than the given one are references, not PRs. If that is empty, the note's links decide.
func ReadNote(text, repository string) *notes.Note {
	in, credits := Input{Repository: repository}, creditReaders.Get().(*credit.Reader)
	defer creditReaders.Put(credits)
	n := &draftNote{Note: notes.Note{Text: strings.TrimSpace(markup.WithoutComments(text))}}
	var links credit.Evidence
	if repository == "" {
		links.Read(n.Text, false)
	}
	if t := credits.FindTrailer(n.Text, credit.Where{LastLine: true}); t != nil && (t.Bare != "" || t.Strength == credit.Strong) {
		n.Text = t.Bare
		n.addTrailer(t)
	}
	n.readPrefixes(&topic.Topic{})
	credits.Resolve(&n.Note, n.trailers, in.FindRepository(links))
	return &n.Note
}

// newNote makes one note of a bullet and all below it, and takes the trailers out of its blocks.
func (r *reader) newNote(bullet *syntax.Block, marks *credit.Marks, under *topic.Topic) *draftNote {
	n := &draftNote{Note: notes.Note{Source: r.position(bullet)}, products: under.Products, path: r.placeOf(bullet).path}
	own, nested := marks.Split(bullet)
	hasOnlyNested := own == credit.None && nested == credit.Weak
	for _, child := range bullet.Children {
		for leaf := range child.Leaves() {
			t := marks.Trailer(leaf)
			// A weak trailer of a nested bullet describes that bullet alone.
			if t == nil || leaf != child && t.Strength == credit.Weak && !hasOnlyNested {
				continue
			}
			n.addTrailer(t)
			leaf.Text = t.Bare
			if t.CutOff {
				r.reportCutOff(bullet)
			}
		}
	}
	n.Text = strings.Trim(syntax.Markdown(bullet.Children...), "\n")
	n.readPrefixes(under)
	return n
}

func (n *draftNote) addTrailer(t *credit.Trailer) {
	n.trailers = append(n.trailers, t)
	for _, sig := range t.SIGs {
		n.SIGs = scan.AddOnce(n.SIGs, sig)
	}
}

// readPrefixes fills the fields that a note's first words and its headings give.
func (n *draftNote) readPrefixes(under *topic.Topic) {
	var p prefix.Prefixes
	p, n.Text = prefix.Read(n.Text)
	n.Kinds = scan.AddOnce(p.Tagged, under.Kinds...)
	if isVague := len(n.Kinds) == 0 || slices.Equal(n.Kinds, []string{notes.KindOther}); isVague && len(p.Suggested) > 0 {
		n.Kinds = p.Suggested
	}
	n.ActionRequired = p.Breaking || under.Breaking
	n.Component = under.Component
	if n.Component == "" && len(p.Components) > 0 {
		n.Component = p.Components[0]
	}
	if len(p.Components) > 1 {
		n.Areas = p.Components
	}
	if len(n.SIGs) == 0 {
		n.SIGs = slices.Clone(under.SIGs)
	}
}
