package annotation

import (
	"errors"
	"hash/crc32"
	"slices"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// ActionMark shows the flag of an exported note whose text and section do not.
const ActionMark = "**Action required.** "

// ReleaseFields is what an annotation may say about a release.
type ReleaseFields struct {
	Product    string        `json:"product,omitempty"`
	Version    string        `json:"version,omitempty"`
	Aliases    []string      `json:"aliases,omitempty"`
	Title      string        `json:"title,omitempty"`
	Date       string        `json:"date,omitempty"`
	EndOfLife  string        `json:"end_of_life,omitempty"`
	Support    string        `json:"support,omitempty"`
	Previous   string        `json:"previous,omitempty"`
	Bases      []string      `json:"bases,omitempty"`
	Prerelease bool          `json:"prerelease,omitempty"`
	Yanked     bool          `json:"yanked,omitempty"`
	Upcoming   bool          `json:"upcoming,omitempty"`
	Repository string        `json:"repository,omitempty"`
	Forge      string        `json:"forge,omitempty"`
	URL        string        `json:"url,omitempty"`
	NotesAt    string        `json:"notes_at,omitempty"`
	Summary    string        `json:"summary,omitempty"`
	Image      string        `json:"image,omitempty"`
	Media      []notes.Media `json:"media,omitempty"`
}

// NoteFields is what an annotation may say about a note.
type NoteFields struct {
	notes.Note
	// Shown is the checksum of the text that the annotation's own text replaces. An edited bullet keeps its new words.
	Shown uint32 `json:"shown,omitempty"`
}

// SectionFields is what an annotation says about a section.
type SectionFields struct {
	Path []string `json:"path"`
}

// OfRelease returns the fields that a release has.
func OfRelease(r *notes.Release) ReleaseFields {
	return ReleaseFields{
		Product: r.Product, Version: r.Version, Aliases: r.Aliases, Title: r.Title, Date: r.Date, EndOfLife: r.EndOfLife,
		Previous: r.Previous, Bases: r.Bases, Prerelease: r.Prerelease, Yanked: r.Yanked, Upcoming: r.Upcoming,
		Repository: r.Repository, Forge: r.Forge, URL: r.URL, Support: r.Support,
		NotesAt: r.NotesAt, Summary: r.Summary, Image: r.Image, Media: r.Media,
	}
}

// Release returns an empty release with these fields.
func (f ReleaseFields) Release() notes.Release {
	return notes.Release{
		Product: f.Product, Version: f.Version, Aliases: f.Aliases, Title: f.Title, Date: f.Date, EndOfLife: f.EndOfLife,
		Previous: f.Previous, Bases: f.Bases, Prerelease: f.Prerelease, Yanked: f.Yanked, Upcoming: f.Upcoming,
		Repository: f.Repository, Forge: f.Forge, URL: f.URL, Support: f.Support,
		NotesAt: f.NotesAt, Summary: f.Summary, Image: f.Image, Media: f.Media,
	}
}

// Check names a value that no source could have given.
func (f ReleaseFields) Check() error {
	for _, name := range append([]string{f.Version, f.Previous}, f.Aliases...) {
		if _, ok := version.Parse(name); !ok && name != "" && name != notes.Unreleased {
			return errors.New(name + " is no version")
		}
	}
	if f.Forge != "" && !slices.Contains(forge.Programs, f.Forge) {
		return errors.New(f.Forge + " is no forge")
	}
	for _, date := range []string{f.Date, f.EndOfLife} {
		if parsed, _ := dates.Parse(date); parsed != date {
			return errors.New(date + " is not of the form YYYY-MM-DD")
		}
	}
	return nil
}

// Checksum is never 0, which stands for none.
func Checksum(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) | 1 }

// ArchitecturesColumn heads the variants in a table of downloads.
const ArchitecturesColumn = "architectures"

// SectionLevel is the level of a release's outermost sections in an export.
const SectionLevel = 3

// ProseFields is what an annotation may say about prose that is shown otherwise than it was written.
type ProseFields struct {
	Text string `json:"text"`
	// Shown is the checksum of the text that Text replaces. Edited prose keeps its new words.
	Shown uint32 `json:"shown"`
}
