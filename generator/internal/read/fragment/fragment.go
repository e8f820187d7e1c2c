// Package fragment reads the small files in which a project keeps each change's note until it is released.
package fragment

import (
	"cmp"
	"errors"
	"fmt"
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

// Type is a type of fragment, with the title of its section.
type Type struct {
	Name, Title string
	// Silent says that the tool does not show the text of such a fragment.
	Silent bool
}

// meaning takes the kinds from the name, or else from the title. Either can mark the type as breaking.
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

// reading holds the state while one fragment is read.
type reading struct {
	*Folder
	// name is the file's path in the folder.
	name, text string
	repository string
	entries    []Entry
	problems   diag.List
	// needsNoNote says that the fragment gives no note on purpose.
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

// add makes a note of Markdown. It returns nil, with a warning, if the text is empty or the tool would drop the note.
func (r *reading) add(typeName, text string, line int) *Entry {
	rank := slices.IndexFunc(r.Types, func(t Type) bool {
		return t.Name == typeName || !r.dropsUnknown && strings.EqualFold(t.Name, typeName)
	})
	chosen := Type{Name: typeName, Title: kinds.Capitalize(typeName)}
	meaning := chosen.meaning()
	switch {
	case rank >= 0:
		chosen, meaning = r.Types[rank], r.Types[rank].meaning()
	case r.dropsUnknown:
		r.reportType(typeName, line, "it gives no note")
		return nil
	case r.hasOwnTypes || meaning.IsZero():
		r.reportType(typeName, line, fmt.Sprintf("its note stands under %q", kinds.OtherTitle))
		// A typo in "breaking" or "security" must not hide what the note asks of its readers.
		intended := Type{Name: typeName}.meaning()
		if at := slices.Index(r.typeNames(), suggest.Nearest(typeName, r.typeNames())); at >= 0 && intended.IsZero() {
			intended = r.Types[at].meaning()
		}
		rank, chosen, meaning = len(r.Types)+1, Type{Title: kinds.OtherTitle}, intended
	default:
		rank = len(r.Types)
	}
	if strings.TrimSpace(text) == "" {
		r.reportEmpty(line)
		return nil
	}
	return r.addNote(chosen.Title, meaning, rank, text, line)
}

func (r *reading) addNote(title string, meaning kinds.Meaning, rank int, text string, line int) *Entry {
	note := changelog.ReadNote(text, r.repository)
	if len(meaning.Kinds) > 0 {
		note.Kinds = meaning.Kinds
	}
	note.ActionRequired = note.ActionRequired || meaning.Breaking
	note.Section, note.Source = []string{title}, notes.Position{File: r.NameOf(r.name), Line: line}
	r.entries = append(r.entries, Entry{Note: note, rank: rank})
	return &r.entries[len(r.entries)-1]
}

// asMarkdown converts a text that starts on a line of the fragment.
func (r *reading) asMarkdown(parse syntax.Parser, text string, line int) string {
	blocks := r.parse(parse, text, line)
	if len(blocks) == 1 && blocks[0].Kind == syntax.List && len(blocks[0].Children) == 1 {
		blocks = blocks[0].Children[0].Children // its author has added the bullet
	}
	return syntax.Markdown(blocks...)
}

func (r *reading) parse(parse syntax.Parser, text string, line int) []*syntax.Block {
	document := parse(syntax.Input{Path: r.path(), Text: text + "\n", Clues: changelog.Clues})
	for _, problem := range document.Diagnostics {
		problem.Line += line - 1
		r.problems = append(r.problems, problem)
	}
	return document.Blocks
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

func (r *reading) reportType(name string, line int, result string) {
	known := r.typeNames()
	problem := unknownType.At(r.path(), line, "the type %q is unknown, so %s", name, result)
	if name == "" {
		problem = unknownType.At(r.path(), line, "this fragment has no type, so %s", result)
	}
	if nearest := suggest.Nearest(name, known); nearest != "" && name != "" {
		r.problems = append(r.problems, problem.WithFix("Did you mean %q?", nearest))
		return
	}
	r.problems = append(r.problems, problem.WithFix("Use one of %s.", strings.Join(known, ", ")))
}

// faultOf returns the line and the cause of a parser's error, or of a refusal by a limit.
func faultOf(err error) (line int, cause string) {
	if refusal, refused := errors.AsType[diag.Diagnostic](err); refused {
		return refusal.Line, refusal.Message
	}
	if fault, isTOML := errors.AsType[limits.TOMLError](err); isTOML {
		return fault.Line, strings.TrimPrefix(fault.Error(), "toml: ")
	}
	return limits.YAMLFault(err)
}

func (r *reading) reportMalformed(err error, fix string) {
	line, cause := faultOf(err)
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
