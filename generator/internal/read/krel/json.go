// Package krel reads the files of the Kubernetes release tool: notes as JSON, maps that correct them, and schedules.
package krel

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/jsonfile"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// File is what a JSON file holds.
type File struct {
	// Releases have all the entries as notes, and no sections until Arrange has placed them.
	Releases []*notes.Release
	// Hidden holds the notes that are not to be published.
	Hidden map[*notes.Note]bool
}

type entry struct {
	Text           string          `json:"text"`
	Markdown       string          `json:"markdown"`
	Author         string          `json:"author"`
	URL            string          `json:"pr_url"`
	StatedNumber   any             `json:"pr_number"`
	SIGs           []string        `json:"sigs"`
	Kinds          []string        `json:"kinds"`
	Areas          []string        `json:"areas"`
	Feature        bool            `json:"feature"`
	DuplicateKind  bool            `json:"duplicate_kind"`
	ActionRequired bool            `json:"action_required"`
	DoNotPublish   bool            `json:"do_not_publish"`
	IsMapped       bool            `json:"is_mapped"`
	Documentation  []documentation `json:"documentation"`
	Version        string          `json:"release_version"`

	number     int
	line       int
	repository string
}

type documentation struct {
	Description string `json:"description" yaml:"description"`
	URL         string `json:"url" yaml:"url"`
	Type        string `json:"type" yaml:"type"`
}

// Read reads an object of notes keyed by PR number. in.Version is the release of the entries that name none.
func Read(in changelog.Input) (File, error) {
	entries, err := readEntries(jsonfile.NewReader(in.Path, in.Text))
	if err != nil {
		return File{}, err
	}
	linked, _ := config.WebURL(forge.CommonestOf(entries, func(e *entry) string { return e.repository }))
	repository := cmp.Or(in.Repository, linked, in.Remote)
	forgeName := forge.At(repository, cmp.Or(in.Forge, forge.GitHub)).Forge()
	file, releases := File{Hidden: map[*notes.Note]bool{}}, map[string]*notes.Release{}
	releaseOf := func(stated string) *notes.Release {
		if releases[stated] == nil {
			start := notes.Position{File: in.Name, Line: 1}
			releases[stated] = &notes.Release{Version: in.Version, Repository: repository, Forge: forgeName, Source: start}
			if parsed, ok := version.Parse(stated); ok {
				releases[stated].Version = parsed.String()
			}
			file.Releases = append(file.Releases, releases[stated])
		}
		return releases[stated]
	}
	for _, e := range entries {
		note := e.note(repository, e.repository == "" || strings.EqualFold(e.repository, linked))
		note.Source = notes.Position{File: in.Name, Line: e.line}
		if e.DoNotPublish && !e.IsMapped {
			file.Hidden[note] = true
		}
		release := releaseOf(cmp.Or(strings.TrimPrefix(e.Version, "v"), in.Version))
		release.Notes = append(release.Notes, note)
	}
	if len(entries) == 0 {
		releaseOf("")
	}
	return file, nil
}

func readEntries(r *jsonfile.Reader) (entries []*entry, err error) {
	err = r.Members(func(key string) error {
		e := &entry{line: r.Line()}
		if err := r.Decode(e); err != nil {
			return err
		}
		if e.number = cmp.Or(wholeNumber(e.StatedNumber), wholeNumber(key)); e.number <= 0 {
			return r.Reject(e.line, "the entry %q has no PR number", key)
		}
		if at := strings.LastIndex(e.URL, "/pull/"); at > 0 {
			e.repository = e.URL[:at]
		}
		entries = append(entries, e)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return entries, r.End()
}

// wholeNumber reads 12, 12.0 and "12", as tools that rewrite JSON leave them. It returns 0 for anything else.
func wholeNumber(value any) int {
	text, _ := value.(string)
	if float, ok := value.(float64); ok {
		text = strconv.FormatFloat(float, 'f', -1, 64)
	}
	if number, err := strconv.Atoi(text); err == nil {
		return number
	}
	return 0
}

func (e *entry) note(repository string, ownPR bool) *notes.Note {
	note := readText(e.Text, e.number, repository)
	if strings.TrimSpace(e.Text) == "" {
		note = changelog.ReadNote(cleanText(e.Markdown), repository)
	}
	note.PRs = []int{e.number}
	if !ownPR {
		parts := strings.SplitN(e.repository, "/", 4) // the scheme, nothing, the host, and owner/name
		pr := notes.Ref{Type: notes.RefPR, Repository: parts[len(parts)-1], ID: strconv.Itoa(e.number), URL: e.URL}
		note.PRs, note.Refs = nil, append(note.Refs, pr)
	}
	note.Authors = handles(e.Author)
	note.SIGs, note.Areas = sigs(e.SIGs), labels(e.Areas, "area/")
	note.Kinds = kinds(e.Kinds, e.Feature)
	note.ActionRequired = note.ActionRequired || e.ActionRequired
	note.Documentation = links(e.Documentation)
	// krel goes by how many kinds the PR had before any map.
	if e.DuplicateKind || len(e.Kinds) > 1 && !e.IsMapped {
		note.Section = []string{byKind}
	}
	return note
}

// readText reads a text as it would stand in Markdown, before a trailer, so that both formats give the same note.
func readText(text string, pr int, repository string) *notes.Note {
	text = cleanText(text)
	trailer := fmt.Sprintf("([#%d](%s/pull/%[1]d), [@a](https://github.com/a))", pr, cmp.Or(repository, "https://github.com/a/a"))
	if note := changelog.ReadNote(text+" "+trailer, repository); !strings.Contains(note.Text, trailer) {
		return note
	}
	return changelog.ReadNote(text, repository) // the text ends in code
}

func cleanText(text string) string {
	for _, pair := range [][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}, {"\x00", ""}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return strings.TrimSpace(markup.WithoutComments(text))
}
