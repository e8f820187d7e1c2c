package fragment

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/internal/read/syntax/rst"
	"github.com/annals/annals/generator/notes"
)

var towncrier = tool{places: towncrierPlaces, holds: towncrierHolds, confirms: (*Folder).hasKnownType, read: readTowncrier}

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
	backupName    = regexp.MustCompile(`\.(?:orig|bak|rej|swp)$`)
	// helperFiles often lie among fragments, and need no warning.
	helperFiles = []string{"_*", "*.j2", "*.jinja*", "*.py", "template.*"}
	textTypes   = []string{"md", "rst", "txt"}
)

func towncrierPlaces(p *project) (places []*Folder) {
	settings := p.tomlSettings("towncrier", "towncrier.toml", "pyproject.toml")
	if settings == nil {
		for _, name := range towncrierFolders {
			places = append(places, &Folder{Name: name, Types: towncrierTypes, isGuess: true, orphanPrefix: "+"})
		}
		return places
	}
	changelog := path.Base(settings.text("filename"))
	common := Folder{
		Types: configuredTypes(settings), hasOwnTypes: true, dropsUnknown: true,
		ignored:    []string{path.Base(settings.text("template")), changelog},
		isMarkdown: path.Ext(changelog) == ".md", orphanPrefix: cmp.Or(settings.text("orphan_prefix"), "+"),
	}
	for _, pattern := range settings.list("ignore") {
		if text, ok := pattern.(string); ok {
			common.ignored = append(common.ignored, text)
		}
	}
	sections := settings.list("section")
	if len(sections) == 0 {
		sections = []any{nil}
	}
	for _, item := range sections {
		section, _ := item.(map[string]any)
		folder := common
		folder.Name, folder.section = sectionFolder(settings, table(section).text("path")), table(section).text("name")
		places = append(places, &folder)
	}
	return places
}

// sectionFolder returns the folder of a section: below `directory`, or else its own newsfragments in the package.
func sectionFolder(settings table, section string) string {
	if directory := settings.text("directory"); directory != "" {
		return path.Join(directory, section)
	}
	return path.Join(settings.text("package_dir"), strings.ReplaceAll(settings.text("package"), ".", "/"), section, "newsfragments")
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

// towncrierHolds also takes files of an unknown type, so that they get a warning.
func towncrierHolds(f *Folder, name string) bool {
	base := path.Base(name)
	if f.isGuess {
		return !backupName.MatchString(base) && (f.hasKnownType(name) || towncrierName.MatchString(base))
	}
	if name != base || matchesAny(f.ignored, name) {
		return false
	}
	_, _, isListed := f.splitName(name)
	return isListed || !matchesAny(helperFiles, name)
}

// matchesAny compares a file's name with patterns as towncrier does: in any case, and with [!a] for [^a].
func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := doublestar.Match(strings.ToLower(pattern), strings.ToLower(name))
		return matches
	})
}

func (f *Folder) hasKnownType(name string) bool {
	issue, typeName, isListed := f.splitName(name)
	return isListed || scan.IsDigits(issue) && !kinds.OfTag(typeName).IsZero()
}

// splitName reads ISSUE.TYPE, which a counter and an extension may follow. The issue may have dots in it.
func (f *Folder) splitName(name string) (issue, typeName string, isListed bool) {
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

// identity returns the issue, type and counter, which towncrier wants to be unique. It is empty for an orphan.
func (f *Folder) identity(name string) string {
	issue, typeName, isListed := f.splitName(name)
	if !isListed || strings.HasPrefix(issue, f.orphanPrefix) {
		return ""
	}
	counter, _, _ := strings.Cut(strings.TrimPrefix(name[len(issue)+1+len(typeName):], "."), ".")
	return fmt.Sprint(issue, ".", typeName, ".", scan.Number(counter))
}

// earlierTwin returns the first file of the same identity, such as 5.bugfix.md for 5.bugfix.md.orig, or "".
func (r *reading) earlierTwin(issue string) string {
	own := r.identity(r.name)
	if r.isGuess || own == "" {
		return ""
	}
	at, _ := slices.BinarySearch(r.Files, issue+".")
	for _, other := range r.Files[at:] {
		if other >= r.name {
			break
		}
		if r.identity(other) == own {
			return other
		}
	}
	return ""
}

func readTowncrier(r *reading) {
	issue, typeName, _ := r.splitName(r.name)
	if twin := r.earlierTwin(issue); twin != "" {
		r.reportMalformed(fmt.Errorf("towncrier takes it for a second %s, and stops", twin),
			"Remove it, or put a counter after its type, as in 12.bugfix.1.md.")
		return
	}
	if strings.HasPrefix(issue, r.orphanPrefix) {
		issue = ""
	}
	isSilent := slices.ContainsFunc(r.Types, func(t Type) bool { return t.Name == typeName && t.Silent })
	var entry *Entry
	if isSilent && issue != "" {
		entry = r.add(typeName, issueLabel(issue), 1)
	} else {
		entry = r.addTowncrierText(typeName, issue, isSilent)
	}
	if entry == nil {
		return
	}
	if section := path.Dir(r.name); section != "." {
		entry.Note.Component = strings.ToLower(section)
	}
	if r.section != "" {
		entry.Note.Component = strings.ToLower(r.section)
		entry.Note.Section = slices.Insert(entry.Note.Section, 0, r.section)
	}
}

// issueLabel returns the Markdown that stands for a fragment whose text is not shown.
func issueLabel(issue string) string {
	if number := issueName.FindStringSubmatch(issue); number != nil {
		return "#" + number[1]
	}
	return compose.Text(issue)
}

func (r *reading) addTowncrierText(typeName, issue string, mayBeEmpty bool) *Entry {
	parse := rst.Parse
	if extension := path.Ext(r.name); extension == ".md" || extension != ".rst" && r.isMarkdown {
		parse = markdown.Parse
	}
	text := r.asMarkdown(parse, r.text, 1)
	if r.needsNoNote = text == "" && mayBeEmpty; r.needsNoNote {
		return nil
	}
	entry := r.add(typeName, text, 1)
	switch number := issueName.FindStringSubmatch(issue); {
	case entry == nil:
	case number != nil:
		cite(entry.Note, notes.RefIssue, number[1])
	case ticketName.MatchString(issue):
		entry.Note.Tickets = scan.AddOnce(entry.Note.Tickets, issue)
	}
	return entry
}
