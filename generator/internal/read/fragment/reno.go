package fragment

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax/rst"
	"github.com/annals/annals/generator/notes"
)

var reno = tool{
	keeps: true, retracts: true,
	places: renoPlaces,
	holds:  renoHolds,
	read:   readReno,
	key:    func(name string) string { return cmp.Or(renoID.FindString(name), name) },
}

// renoID is the end of a note's name, by which reno follows it when it is renamed.
var renoID = regexp.MustCompile(`[0-9a-f]{16}\.yaml$`)

var renoTypes = []Type{
	{Name: "features", Title: "New Features"},
	{Name: "issues", Title: "Known Issues"},
	{Name: "upgrade", Title: "Upgrade Notes"},
	{Name: "deprecations", Title: "Deprecation Notes"},
	{Name: "critical", Title: "Critical Issues"},
	{Name: "security", Title: "Security Issues"},
	{Name: "fixes", Title: "Bug Fixes"},
	{Name: "other", Title: "Other Notes"},
}

func renoPlaces(p *project) []*Folder {
	settings := p.yamlSettings("releasenotes/config.yaml", "reno.yaml")
	folder := &Folder{
		Name:        path.Join("releasenotes", cmp.Or(settings.get("notesdir").text(), "notes")),
		hasOwnTypes: true, dropsUnknown: true, pages: "releasenotes/source",
		prelude: cmp.Or(settings.get("prelude_section_name").text(), "prelude"),
	}
	for _, name := range settings.get("ignore_notes").items() {
		folder.ignored = append(folder.ignored, renoUID(name.text()))
	}
	for _, section := range settings.get("sections").items() {
		if pair := section.items(); len(pair) >= 2 {
			folder.Types = append(folder.Types, Type{Name: pair[0].text(), Title: pair[1].text()})
		}
	}
	if len(folder.Types) == 0 {
		folder.Types = renoTypes
	}
	return []*Folder{folder}
}

func renoHolds(f *Folder, name string) bool {
	return path.Ext(name) == ".yaml" && !slices.Contains(f.ignored, renoUID(name))
}

// renoUID returns what `ignore_notes` goes by: the last 16 characters of a name, or the first 16 if those have a hyphen.
func renoUID(name string) string {
	const length = 16
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if end := stem[max(0, len(stem)-length):]; !strings.Contains(end, "-") {
		return end
	}
	return stem[:min(len(stem), length)]
}

func readReno(r *reading) {
	sections, err := readYAML(r.path(), []byte(r.text))
	if err != nil {
		r.reportMalformed(err, "Write a list under a key such as fixes, and start a text of several lines with |.")
	}
	for _, section := range sections {
		for _, item := range section.items() {
			text := r.asMarkdown(rst.Parse, item.text(), item.line())
			if section.key != r.prelude {
				r.add(section.key, text, item.line())
			} else if text != "" {
				at := notes.Position{File: r.NameOf(r.name), Line: item.line()}
				r.entries = append(r.entries, Entry{Note: &notes.Note{Text: text, Source: at}, IsProse: true})
			}
		}
	}
}
