package changelog

import (
	"cmp"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/changelog/convention"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/notes"
)

// Draft is a release whose references are not resolved yet. Nothing changes it once its document is read.
type Draft struct {
	// Release has no repository and no notes yet. Product is set only by a heading such as pkg@1.2.3.
	// Version is empty for notes that nothing gave one.
	Release notes.Release
	// Evidence is that of the release's own links.
	Evidence credit.Evidence

	notes       []*draftNote
	conventions convention.Set
	trackers    []config.Tracker
	at          place
	// exported says that the release states its own repository, and that its references are resolved.
	exported bool
}

// IsExported reports whether annals itself wrote the release, which then states all its fields.
func (d *Draft) IsExported() bool { return d.exported }

// draftNote is a note without its references.
type draftNote struct {
	notes.Note
	trailers []*credit.Trailer
	// products are the packages under whose names it stands.
	products []string
	path     string
}

// FindRepository returns the repository of a document: the configured one, else what its links and the remote show.
func (in Input) FindRepository(links credit.Evidence) forge.Repository {
	address := cmp.Or(in.Repository, links.Repository(in.Remote))
	return forge.At(address, cmp.Or(in.Forge, links.Forge(address)))
}

// Resolve returns the releases that drafts are in a repository. Their notes have no ids, and repeated ones are all there.
func Resolve(drafts []*Draft, repository forge.Repository) (releases []*notes.Release, warnings diag.List) {
	for _, d := range drafts {
		release, found := d.Resolve(repository)
		releases, warnings = append(releases, release), append(warnings, found...)
	}
	return releases, warnings
}

// Resolve returns the release that d is in a repository.
func (d *Draft) Resolve(repository forge.Repository) (*notes.Release, diag.List) {
	release := d.Release
	if !d.exported {
		release.Repository, release.Forge = repository.URL, repository.Forge()
	}
	var warnings diag.List
	credits := &credit.Reader{Trackers: d.trackers}
	release.Notes = make([]*notes.Note, len(d.notes))
	for i, n := range d.notes {
		release.Notes[i] = new(n.Note)
		if !d.exported {
			warnings = append(warnings, n.resolveInto(release.Notes[i], credits, repository)...)
		}
	}
	d.conventions.Finish(&release)
	return &release, warnings
}

func (n *draftNote) resolveInto(note *notes.Note, credits *credit.Reader, repository forge.Repository) (warnings diag.List) {
	for _, m := range credits.Resolve(note, n.trailers, repository) {
		warnings = append(warnings, codeMismatch.At(n.path, n.Source.Line, "the link to PR %s has the text #%s", m.Linked, m.Shown).
			WithFix("Correct the text or the address; the note is listed under the PR of the address."))
	}
	return warnings
}
