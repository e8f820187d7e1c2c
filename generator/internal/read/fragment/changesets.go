package fragment

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var changesets = tool{places: changesetsPlaces, holds: changesetsHolds, read: readChangeset}

func changesetsPlaces(p *project) []*Folder {
	var pre struct {
		Mode       string
		Changesets []string
	}
	var settings struct{ Ignore []string }
	p.jsonSettings(".changeset/pre.json", &pre)
	p.jsonSettings(".changeset/config.json", &settings)
	folder := &Folder{
		Name: ".changeset", Types: bumps, hasOwnTypes: true, ignored: settings.Ignore, usedUp: map[string]bool{}, isInPre: pre.Mode == "pre",
	}
	for _, name := range pre.Changesets {
		folder.usedUp[name+".md"] = true
	}
	return []*Folder{folder}
}

func (p *project) jsonSettings(name string, into any) {
	if data := p.read(name); data != nil {
		p.check(name, json.Unmarshal(charset.Decode(data).Bytes, into))
	}
}

// agentFiles are instructions for coding assistants, which changesets passes over.
var agentFiles = []string{"AGENTS.md", "CLAUDE.md", "GEMINI.md"}

// changesetsHolds skips what a pre-release has published, until the final release collects it again.
// Version 2 of changesets lists those files in pre.json, and version 3 moves them to pre/.
func changesetsHolds(f *Folder, name string) bool {
	base, isMoved := strings.CutPrefix(name, "pre/")
	isPublished := f.isInPre && (isMoved || f.usedUp[name])
	return !isPublished && inFolder(".md")(f, base) && !slices.Contains(agentFiles, base)
}

// ignoresPackage applies the patterns of `ignore` in order. One that starts with ! takes packages back.
func (f *Folder) ignoresPackage(name string) (ignored bool) {
	for _, pattern := range f.ignored {
		pattern, isNegated := strings.CutPrefix(pattern, "!")
		if matches, _ := doublestar.Match(pattern, name); matches {
			ignored = !isNegated
		}
	}
	return ignored
}

var bumps = []Type{
	{Name: "major", Title: "Major Changes"},
	{Name: "minor", Title: "Minor Changes"},
	{Name: "patch", Title: "Patch Changes"},
}

var (
	// changesetParts matches front matter. Its groups are the opening fence and the YAML.
	changesetParts = regexp.MustCompile(`(?s)^(\s*---[ \t]*\n)(.*?)\n?---[ \t]*(?:\n|$)`)
	// changesetCredit matches the lines by which a changeset names its PR, its author or its commit.
	changesetCredit = regexp.MustCompile(`(?i)^(?:(?:pr|pull|pull request): *#?(\d+)|(?:author|user): *@?([\w-]+)|commit: *([0-9a-f]{7,64}))\s*$`)
	codeFence       = regexp.MustCompile("^(?:```+|~~~+)")
	errNoPackages   = errors.New("it does not start with front matter")
)

func readChangeset(r *reading) {
	const fix = "Start it with a line of ---, then \"package\": patch, then --- again."
	parts := changesetParts.FindStringSubmatch(r.text)
	if parts == nil {
		if strings.TrimSpace(r.text) != "" {
			r.reportMalformed(errNoPackages, fix)
		}
		return
	}
	packages, err := readYAML(r.path(), []byte(strings.Repeat("\n", strings.Count(parts[1], "\n"))+parts[2]))
	if err != nil {
		r.reportMalformed(err, fix)
		return
	}
	// `changeset --empty` names no package, and the bump "none" makes no release.
	packages = slices.DeleteFunc(packages, func(bump field) bool { return bump.text() == "none" || r.ignoresPackage(bump.key) })
	if r.needsNoNote = len(packages) == 0; r.needsNoNote {
		return
	}
	body, credits := cutCredits(r.text[len(parts[0]):])
	text := r.asMarkdown(markdown.Parse, body, strings.Count(parts[0], "\n")+1)
	for _, bump := range packages {
		entry := r.add(bump.text(), text, bump.line())
		if entry == nil {
			return
		}
		entry.Product = bump.key
		entry.Note.ActionRequired = entry.Note.ActionRequired || bump.text() == "major"
		if kind := bumpKinds[bump.text()]; len(entry.Note.Kinds) == 0 && kind != "" {
			entry.Note.Kinds = []string{kind}
		}
		for _, credit := range credits {
			cite(entry.Note, notes.RefPR, credit[1])
			creditTo(entry.Note, credit[2])
			if credit[3] != "" {
				entry.Note.Refs = append(entry.Note.Refs, notes.Ref{Type: notes.RefCommit, ID: credit[3]})
			}
		}
	}
}

// cutCredits removes the lines outside code blocks that match changesetCredit, and returns their matches.
func cutCredits(body string) (rest string, credits [][]string) {
	var kept strings.Builder
	fence := ""
	for line := range strings.Lines(body) {
		switch marker := codeFence.FindString(strings.TrimSpace(line)); {
		case fence == "":
			fence = marker
		case strings.HasPrefix(marker, fence):
			fence = ""
		}
		if credit := changesetCredit.FindStringSubmatch(line); credit != nil && fence == "" {
			credits = append(credits, credit)
		} else {
			kept.WriteString(line)
		}
	}
	return kept.String(), credits
}

var bumpKinds = map[string]string{"minor": notes.KindFeature, "patch": notes.KindBug}

// StatedStep returns the bump that a note of a changeset asks for, and false for any other note.
func StatedStep(note *notes.Note) (version.Step, bool) {
	if !strings.HasPrefix(note.Source.File, ".changeset/") {
		return 0, false
	}
	steps := []version.Step{version.Major, version.Minor, version.Patch}
	at := slices.IndexFunc(bumps, func(t Type) bool { return slices.Contains(note.Section, t.Title) })
	return steps[max(at, 0)], at >= 0
}
