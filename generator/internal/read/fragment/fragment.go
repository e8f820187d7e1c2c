// Package fragment reads the small files in which a project keeps each change's note until it is released.
package fragment

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/suggest"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

var (
	emptyFragment = diag.Define("fragment-empty", diag.Warning)
	unknownType   = diag.Define("fragment-type", diag.Warning)
	malformed     = diag.Define("fragment-malformed", diag.Error)
)

// Type is a sort of fragment, and the section that its notes stand in.
type Type struct {
	Name, Title string
	// Silent says that its fragments need no text.
	Silent bool
}

// meaning reads the name, and the title where the name says nothing or only a part.
func (t Type) meaning() kinds.Meaning {
	byName, byTitle := kinds.OfTag(strings.ReplaceAll(t.Name, "_", " ")), kinds.OfHeading(t.Title)
	if len(byName.Kinds) == 0 {
		byName.Kinds = byTitle.Kinds
	}
	byName.Breaking = byName.Breaking || byTitle.Breaking
	return byName
}

// Entry is a note of a fragment, or prose for its release.
type Entry struct {
	Note *notes.Note
	// Product is the package that the fragment names, if any.
	Product string
	IsProse bool
	// rank is the place of its type in the folder's list.
	rank int
}

// reading is the work on one fragment.
type reading struct {
	*Folder
	// name is the file's path in the folder.
	name, text string
	repository string
	entries    []Entry
	problems   diag.List
	// needsNoNote says that the fragment is empty on purpose.
	needsNoNote bool
}

// Read returns what one of the folder's fragments holds. A fault that would lose its note is an error.
func (f *Folder) Read(name string, data []byte, repository string) ([]Entry, diag.List) {
	r := &reading{Folder: f, name: name, text: string(charset.Decode(data).Bytes), repository: repository}
	f.tool.read(r)
	if len(r.entries) == 0 && len(r.problems) == 0 && !r.needsNoNote {
		r.reportEmpty(1)
	}
	return r.entries, r.problems
}

func (r *reading) path() string { return r.PathOf(r.name) }

// PathOf returns the path by which one of the folder's files opens.
func (f *Folder) PathOf(name string) string { return filepath.Join(f.Path, filepath.FromSlash(name)) }

// NameOf returns the name that one of the folder's files has in positions.
func (f *Folder) NameOf(name string) string { return f.Name + "/" + name }

// add makes a note of Markdown. For an empty text it reports that, and returns nil.
func (r *reading) add(typeName, text string, line int) *Entry {
	rank := slices.IndexFunc(r.Types, func(t Type) bool { return strings.EqualFold(t.Name, typeName) })
	sort := Type{Name: typeName, Title: kinds.Capitalize(typeName)}
	meaning := sort.meaning()
	switch {
	case rank >= 0:
		sort, meaning = r.Types[rank], r.Types[rank].meaning()
	case r.hasOwnTypes || meaning.IsZero():
		r.reportType(typeName, line)
		// A slip in "breaking" or "security" must not hide what the note asks of its readers.
		intended := Type{Name: typeName}.meaning()
		if at := slices.Index(r.typeNames(), suggest.Nearest(typeName, r.typeNames())); at >= 0 && intended.IsZero() {
			intended = r.Types[at].meaning()
		}
		rank, sort, meaning = len(r.Types)+1, Type{Title: kinds.OtherTitle}, intended
	default:
		rank = len(r.Types)
	}
	if strings.TrimSpace(text) == "" {
		r.reportEmpty(line)
		return nil
	}
	note := changelog.ReadNote(text, r.repository)
	if len(meaning.Kinds) > 0 {
		note.Kinds = meaning.Kinds
	}
	note.ActionRequired = note.ActionRequired || meaning.Breaking
	note.Section, note.Source = []string{sort.Title}, notes.Position{File: r.NameOf(r.name), Line: line}
	r.entries = append(r.entries, Entry{Note: note, rank: rank})
	return &r.entries[len(r.entries)-1]
}

// asMarkdown converts a text that starts on a line of the fragment.
func (r *reading) asMarkdown(parse syntax.Parser, text string, line int) string {
	document := parse(syntax.Input{Path: r.path(), Text: text + "\n", Clues: changelog.Clues})
	for _, problem := range document.Diagnostics {
		problem.Line += line - 1
		r.problems = append(r.problems, problem)
	}
	blocks := document.Blocks
	if len(blocks) == 1 && blocks[0].Kind == syntax.List && len(blocks[0].Children) == 1 {
		blocks = blocks[0].Children[0].Children // its author has added the bullet
	}
	return syntax.Markdown(blocks...)
}

func (r *reading) reportEmpty(line int) {
	r.problems = append(r.problems, emptyFragment.At(r.path(), line, "this fragment has no text, so it gives no note").
		WithFix("Describe the change, or remove the file."))
}

func (f *Folder) typeNames() (names []string) {
	for _, t := range f.Types {
		names = append(names, t.Name)
	}
	return names
}

func (r *reading) reportType(name string, line int) {
	known := r.typeNames()
	problem := unknownType.At(r.path(), line, "the type %q is unknown, so its note stands under %q", name, kinds.OtherTitle)
	if name == "" {
		problem = unknownType.At(r.path(), line, "this fragment has no type, so its note stands under %q", kinds.OtherTitle)
	}
	if nearest := suggest.Nearest(name, known); nearest != "" && name != "" {
		r.problems = append(r.problems, problem.WithFix("Did you mean %q?", nearest))
		return
	}
	r.problems = append(r.problems, problem.WithFix("Use one of %s.", strings.Join(known, ", ")))
}

// reportMalformed takes a refusal of a limit, or the error of a parser.
func (r *reading) reportMalformed(err error, fix string) {
	line, cause := limits.YAMLFault(err)
	if refusal, refused := errors.AsType[diag.Diagnostic](err); refused {
		line, cause = refusal.Line, refusal.Message
	}
	r.problems = append(r.problems, malformed.At(r.path(), line, "cannot read this fragment: %s", cause).
		WithFix("%s", fix))
}

// Fill puts entries into a release, in the order of their types.
func Fill(release *notes.Release, entries []Entry) {
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(a.rank-b.rank, slices.Compare(a.Note.Section, b.Note.Section))
	})
	if len(release.Sections) == 0 {
		release.Sections = []*notes.Section{{}}
	}
	for _, entry := range entries {
		if entry.IsProse {
			top := release.Sections[0]
			top.Prose = append(top.Prose, notes.Prose{Text: entry.Note.Text, Source: entry.Note.Source})
			continue
		}
		if !slices.ContainsFunc(release.Sections, func(s *notes.Section) bool { return slices.Equal(s.Path, entry.Note.Section) }) {
			release.Sections = append(release.Sections, &notes.Section{Path: entry.Note.Section})
		}
		release.Notes = append(release.Notes, entry.Note)
	}
}
