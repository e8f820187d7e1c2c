package changelog

import (
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// Proofreader tells the writer of an export what the pieces that it writes would be read as.
type Proofreader struct {
	reader     *reader
	repository forge.Repository
	under      *topic.Topic
}

// NewProofreader returns one that stands right under the heading of a release.
func NewProofreader(repository forge.Repository) *Proofreader {
	return &Proofreader{reader: newReader(Input{}), repository: repository, under: &topic.Topic{}}
}

// Enter makes a section the one that the next pieces stand in.
func (p *Proofreader) Enter(path []string) { p.under = p.reader.titles.OfPath(path) }

// ShownRelease returns what the Markdown of a release's heading says.
func ShownRelease(title string) annotation.ReleaseFields {
	return fieldsOfHeading(exportedHeading(syntax.Plain(title)))
}

// Text returns the fields that a note gets from its section and its words, without a trailer.
func (p *Proofreader) Text(text string) *notes.Note {
	n := &draftNote{Note: notes.Note{Text: text}}
	n.readPrefixes(p.under)
	p.reader.credits.Resolve(&n.Note, nil, p.repository)
	return &n.Note
}

// Bullet returns the note that a bullet is read as, or nil unless it ends with an annotation.
// The second result says that without the annotation it would be the change of a dependency.
func (p *Proofreader) Bullet(bullet *syntax.Block) (note *notes.Note, isDependency bool) {
	if _, found := cutAnnotation(bullet); !found {
		return nil, false
	}
	_, isDependency = parseDependency(bullet, p.under)
	return p.reader.shownNote(bullet, p.under, p.repository), isDependency
}
