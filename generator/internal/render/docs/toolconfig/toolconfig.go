// Package toolconfig reads what the configuration of MkDocs or Docusaurus says about a docs folder.
// It runs no code. If it cannot tell exactly which files the tool keeps back, it fails.
package toolconfig

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
)

// Unreadable is the code of a configuration whose exclusions annals cannot read in full.
var Unreadable = diag.Define("docs-exclusions", diag.Error)

const useBuilt = "Or build the docs with their own tool, and name the result with built under [docs]."

func unreadable(at *Node, problem string) diag.Diagnostic {
	return Unreadable.At(at.file, at.line, "cannot tell which docs to publish, since %s", problem)
}

// Config is the settings of the tool that a docs folder was written for.
type Config struct {
	// MkDocs is the root of mkdocs.yml, with what it inherits, or nil. File is the path of that file.
	MkDocs *Node
	File   string
	// Read lists the files that the settings come from.
	Read         []string
	IsDocusaurus bool
	// Nav is the stated order of the pages. NavFault says why sidebars.json gave none.
	Nav      []NavEntry
	NavFault *diag.Diagnostic

	exclusions []func(name string) bool
}

// Excludes reports whether the tool keeps back a file, named by its slash-separated path from the docs folder.
func (c *Config) Excludes(name string) bool {
	return slices.ContainsFunc(c.exclusions, func(excludes func(string) bool) bool { return excludes(name) })
}

// Project says where to look for a configuration.
type Project struct {
	Files afero.Fs
	// Base holds annals.toml, and Dir is the docs folder.
	Base, Dir string
	// Check refuses a path that leads out of the project.
	Check func(path string) error
}

// Reader parses each version of a file only once. The zero value is ready. It is not safe for concurrent use.
type Reader struct{ parsed map[[2]string]*Node }

// Find reads the configuration of a docs folder. For a folder that has none, it is empty.
func (r *Reader) Find(p Project) (*Config, error) {
	s := &search{Project: p, reader: r, config: &Config{}}
	if err := s.findMkDocs(); err != nil {
		return nil, err
	}
	if err := s.findDocusaurus(); err != nil {
		return nil, err
	}
	return s.config, nil
}

// search is the state of Find.
type search struct {
	Project
	reader *Reader
	config *Config
}

// text returns nil if there is no such file.
func (s *search) text(file string) ([]byte, error) {
	if info, err := s.Files.Stat(file); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return nil, nil
	}
	if err := s.Check(file); err != nil {
		return nil, err
	}
	data, err := folder.ReadText(s.Files, file)
	return append([]byte{}, charset.Decode(data).Bytes...), err
}

// yaml returns nil if there is no such file.
func (s *search) yaml(file string) (*Node, error) {
	data, err := s.text(file)
	if data == nil || err != nil {
		return nil, err
	}
	key := [2]string{file, string(data)}
	if known := s.reader.parsed[key]; known != nil {
		return known, nil
	}
	root, err := parse(file, data)
	if s.reader.parsed == nil {
		s.reader.parsed = map[[2]string]*Node{}
	}
	s.reader.parsed[key] = root
	return root, err
}

func (s *search) above() string { return filepath.Dir(s.Dir) }

// NavEntry is a page or a URL, or without a target a group.
type NavEntry struct {
	Label, Target string
	Children      []NavEntry
	File          string
	Line          int
}

// navEntries reads "page.md", "Label: page.md" and "Label: [entries]", and Docusaurus's items that have a type.
func navEntries(list *Node) (entries []NavEntry) {
	for _, item := range list.List() {
		entry := NavEntry{Target: item.text, File: item.file, Line: item.line}
		switch {
		case item.text != "":
			entries = append(entries, entry)
		case item.Get("type") != nil && len(item.keys) > 1:
			entry.Label, entry.Children = item.Get("label").Text(), navEntries(item.Get("items"))
			entry.Target = item.Get("id").Text() + item.Get("href").Text() + item.Get("dirName").Text()
			entries = append(entries, entry)
		default:
			entries = append(entries, navEntries(&Node{items: item.items})...)
			for _, label := range item.keys {
				value := item.members[label]
				labelled := NavEntry{Label: label, Target: value.text, File: value.file, Line: value.line}
				if value.text == "" {
					labelled.Children = navEntries(value)
				}
				entries = append(entries, labelled)
			}
		}
	}
	return entries
}

// Category is what Docusaurus's _category_ file says of its folder.
type Category struct {
	Label string
	// Position is nil if the file states none.
	Position *float64
}

// ReadCategory gives the zero value for a malformed file: the folder then goes by its name.
func ReadCategory(file string, data []byte) Category {
	root, _ := parse(file, charset.Decode(data).Bytes)
	found := Category{Label: root.Get("label").Text()}
	if position, err := strconv.ParseFloat(root.Get("position").Text(), 64); err == nil {
		found.Position = &position
	}
	return found
}
