package fragment

import (
	"path"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/fence"
	"github.com/annals/annals/generator/notes"
)

var hashiCorp = tool{
	keeps:  true,
	places: func(*project) []*Folder { return []*Folder{{Name: ".changelog", Types: hashiCorpTypes}} },
	holds:  hashiCorpHolds,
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

// hashiCorpHolds takes 123.txt, and any other file that is named for a PR. The folder often has templates too.
func hashiCorpHolds(f *Folder, name string) bool {
	return inFolder(".txt")(f, name) || scan.IsDigits(strings.TrimSuffix(name, path.Ext(name)))
}

func readHashiCorp(r *reading) {
	found := fence.Notes(r.text)
	if len(found) == 0 && strings.TrimSpace(r.text) != "" {
		r.problems = append(r.problems, emptyFragment.At(r.path(), 1, "this fragment has no release-note fence, so it gives no note").
			WithFix("Put the text between a line ```release-note:bug and a line ```."))
	}
	for _, note := range found {
		if note.SaysNone() {
			r.needsNoNote = true
		} else if entry := r.add(note.Type, note.Text, note.Line); entry != nil {
			cite(entry.Note, notes.RefPR, strings.TrimSuffix(r.name, path.Ext(r.name)))
		}
	}
}
