package fragment

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/internal/read/syntax/rst"
	"github.com/annals/annals/generator/notes"
)

var towncrier = tool{places: towncrierPlaces, holds: towncrierHolds, read: readTowncrier}

var towncrierTypes = []Type{
	{Name: "feature", Title: "Features"},
	{Name: "bugfix", Title: "Bugfixes"},
	{Name: "doc", Title: "Improved Documentation"},
	{Name: "removal", Title: "Deprecations and Removals"},
	{Name: "misc", Title: "Misc", Silent: true},
}

var (
	// towncrierFolders are tried where no configuration names one.
	towncrierFolders = []string{"changelog.d", "changelog", "newsfragments", "changes", "news"}
	// towncrierName matches what can only be meant as a fragment: 12.typo.md and +name.typo.
	towncrierName = regexp.MustCompile(`^(?:\d+|\+[^.]*)\.[a-z]{2,}(?:\.\d+)?(?:\.(?:md|rst|txt))?$`)
	ticketName    = regexp.MustCompile(`^[A-Z][A-Z0-9]+-\d+$`)
	issueName     = regexp.MustCompile(`^(?:#|gh-|GH-)?0*([1-9]\d{0,8})$`)
	textTypes     = []string{"md", "rst", "txt"}
)

func towncrierSettings(p project) table {
	for _, name := range []string{"towncrier.toml", "pyproject.toml"} {
		if data := p.read(name); bytes.Contains(data, []byte("towncrier")) {
			// The faults of another tool's file are that tool's to report.
			all, _ := limits.TOML(name, 1, data)
			if settings := table(all).table("tool").table("towncrier"); settings != nil {
				return settings
			}
		}
	}
	return nil
}

func towncrierPlaces(p project) (places []*Folder) {
	settings := towncrierSettings(p)
	if settings == nil {
		for _, name := range towncrierFolders {
			places = append(places, &Folder{Name: name, Types: towncrierTypes, isGuess: true})
		}
		return places
	}
	inPackage := path.Join(settings.text("package_dir"), strings.ReplaceAll(settings.text("package"), ".", "/"), "newsfragments")
	template, changelog := path.Base(settings.text("template")), path.Base(settings.text("filename"))
	folder := &Folder{
		Name: cmp.Or(settings.text("directory"), inPackage), Types: configuredTypes(settings), hasOwnTypes: true,
		ignored:    []string{template, changelog, "_*", "*.j2", "*.jinja*", "*.py"},
		isMarkdown: path.Ext(changelog) == ".md",
	}
	for _, pattern := range settings.list("ignore") {
		if text, ok := pattern.(string); ok {
			folder.ignored = append(folder.ignored, text)
		}
	}
	return []*Folder{folder}
}

// configuredTypes reads both [[tool.towncrier.type]] and [tool.towncrier.fragment.NAME].
func configuredTypes(settings table) (types []Type) {
	add := func(name string, t table) {
		title := cmp.Or(t.text("name"), kinds.Capitalize(name))
		types = append(types, Type{Name: name, Title: title, Silent: t["showcontent"] == false})
	}
	for _, item := range settings.list("type") {
		if t, ok := item.(map[string]any); ok {
			add(cmp.Or(table(t).text("directory"), strings.ToLower(table(t).text("name"))), t)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(settings.table("fragment"))) {
		add(name, settings.table("fragment").table(name))
	}
	if len(types) == 0 {
		return towncrierTypes
	}
	return types
}

func towncrierHolds(f *Folder, name string) bool {
	base := path.Base(name)
	if f.isGuess {
		return f.hasKnownType(name) || towncrierName.MatchString(base)
	}
	return !slices.ContainsFunc(f.ignored, func(pattern string) bool {
		matches, _ := path.Match(pattern, base)
		return matches
	})
}

func (f *Folder) hasKnownType(name string) bool {
	issue, sort, isListed := f.splitName(name)
	return isListed || scan.IsDigits(issue) && !kinds.OfTag(sort).IsZero()
}

// splitName reads ISSUE.TYPE, which a counter and an extension may follow. The issue may have dots in it.
func (f *Folder) splitName(name string) (issue, sort string, isListed bool) {
	parts := strings.Split(path.Base(name), ".")
	for at := len(parts) - 1; at > 0; at-- {
		if slices.ContainsFunc(f.Types, func(t Type) bool { return t.Name == parts[at] }) {
			return strings.Join(parts[:at], "."), parts[at], true
		}
	}
	for at := len(parts) - 1; at > 0; at-- {
		if !scan.IsDigits(parts[at]) && !slices.Contains(textTypes, parts[at]) {
			return strings.Join(parts[:at], "."), parts[at], false
		}
	}
	return parts[0], "", false
}

func readTowncrier(r *reading) {
	issue, sort, _ := r.splitName(r.name)
	parse := rst.Parse
	if extension := path.Ext(r.name); extension == ".md" || extension != ".rst" && r.isMarkdown {
		parse = markdown.Parse
	}
	text := r.asMarkdown(parse, r.text, 1)
	isSilent := slices.ContainsFunc(r.Types, func(t Type) bool { return t.Name == sort && t.Silent })
	if r.needsNoNote = text == "" && isSilent; r.needsNoNote {
		return
	}
	entry := r.add(sort, text, 1)
	if entry == nil {
		return
	}
	if section := path.Dir(r.name); section != "." {
		entry.Note.Component = strings.ToLower(section)
	}
	if match := issueName.FindStringSubmatch(issue); match != nil {
		cite(entry.Note, notes.RefIssue, match[1])
	} else if ticketName.MatchString(issue) {
		entry.Note.Tickets = scan.AddOnce(entry.Note.Tickets, issue)
	}
}
