package fragment

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var changesets = tool{
	places: func(project) []*Folder { return []*Folder{{Name: ".changeset", Types: bumps, hasOwnTypes: true}} },
	holds:  inFolder(".md"),
	read:   readChangeset,
}

var bumps = []Type{
	{Name: "major", Title: "Major Changes"},
	{Name: "minor", Title: "Minor Changes"},
	{Name: "patch", Title: "Patch Changes"},
	{Name: "none", Title: "Other changes"},
}

var (
	// changesetParts matches front matter. Its groups are the opening fence and the YAML.
	changesetParts = regexp.MustCompile(`(?s)^(\s*---[ \t]*\n)(.*?)\n?---[ \t]*(?:\n|$)`)
	// changesetCredit matches the lines by which a changeset names its PR or its author.
	changesetCredit = regexp.MustCompile(`(?im)^(?:(?:pr|pull|pull request): *#?(\d+)|(?:author|user): *@?([\w-]+)) *$\n?`)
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
	body := r.text[len(parts[0]):]
	text := r.asMarkdown(markdown.Parse, changesetCredit.ReplaceAllString(body, ""), strings.Count(parts[0], "\n")+1)
	// `changeset --empty` writes neither, for a change that needs no release.
	r.needsNoNote = len(packages) == 0 && text == ""
	if len(packages) == 0 && text != "" {
		r.add("none", text, 1)
	}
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
		for _, credit := range changesetCredit.FindAllStringSubmatch(body, -1) {
			cite(entry.Note, notes.RefPR, credit[1])
			creditTo(entry.Note, credit[2])
		}
	}
}

var bumpKinds = map[string]string{"minor": notes.KindFeature, "patch": notes.KindBug}

// StatedStep returns the bump that a note of a changeset asks for, and false for any other note.
func StatedStep(note *notes.Note) (version.Step, bool) {
	if !strings.HasPrefix(note.Source.File, ".changeset/") {
		return 0, false
	}
	steps := []version.Step{version.Major, version.Minor, version.Patch}
	at := slices.IndexFunc(bumps[:len(steps)], func(t Type) bool { return slices.Contains(note.Section, t.Title) })
	return steps[max(at, 0)], at >= 0
}
