package fragment

import (
	"strings"

	"github.com/annals/annals/generator/internal/read/fence"
	"github.com/annals/annals/generator/notes"
)

var hashiCorp = tool{
	keeps:  true,
	places: func(project) []*Folder { return []*Folder{{Name: ".changelog", Types: hashiCorpTypes}} },
	holds:  inFolder(".txt"),
	read:   readHashiCorp,
}

var hashiCorpTypes = []Type{
	{Name: "breaking-change", Title: "Breaking changes"},
	{Name: "security", Title: "Security"},
	{Name: "change", Title: "Changes"},
	{Name: "feature", Title: "Features"},
	{Name: "new-resource", Title: "Features"},
	{Name: "new-data-source", Title: "Features"},
	{Name: "new-datasource", Title: "Features"},
	{Name: "new-function", Title: "Features"},
	{Name: "new-guide", Title: "Features"},
	{Name: "improvement", Title: "Improvements"},
	{Name: "enhancement", Title: "Improvements"},
	{Name: "deprecation", Title: "Deprecations"},
	{Name: "bug", Title: "Bug fixes"},
	{Name: "note", Title: "Notes"},
}

func readHashiCorp(r *reading) {
	found := fence.Notes(r.text)
	if len(found) == 0 && strings.TrimSpace(r.text) != "" {
		found = []fence.Note{{Text: r.text, Line: 1}} // its author forgot the fence
	}
	for _, note := range found {
		if note.SaysNone() {
			r.needsNoNote = true
		} else if entry := r.add(note.Type, note.Text, note.Line); entry != nil {
			cite(entry.Note, notes.RefPR, strings.TrimSuffix(r.name, ".txt"))
		}
	}
}
