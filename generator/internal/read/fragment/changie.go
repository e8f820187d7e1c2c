package fragment

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/notes"
)

var changie = tool{places: changiePlaces, holds: inFolder(".yaml"), read: readChangie}

// changieKinds are those that `changie init` configures.
var changieKinds = []string{"Added", "Changed", "Deprecated", "Removed", "Fixed", "Security"}

func changiePlaces(p *project) []*Folder {
	settings := p.yamlSettings(".changie.yaml", ".changie.yml")
	changes := cmp.Or(settings.get("changesDir").text(), ".changes")
	folder := &Folder{Name: path.Join(changes, cmp.Or(settings.get("unreleasedDir").text(), "unreleased"))}
	for _, kind := range settings.get("kinds").items() {
		if label := kind.fields().get("label").text(); label != "" {
			name, skipsBody := cmp.Or(kind.fields().get("key").text(), label), kind.fields().get("skipBody").text() == "true"
			folder.Types = append(folder.Types, Type{Name: name, Title: label, Silent: skipsBody})
			folder.hasOwnTypes = true
		}
	}
	if !folder.hasOwnTypes {
		for _, kind := range changieKinds {
			folder.Types = append(folder.Types, Type{Name: kind, Title: kind})
		}
	}
	return []*Folder{folder}
}

func readChangie(r *reading) {
	change, err := readYAML(r.path(), []byte(r.text))
	if err != nil {
		r.reportMalformed(err, "Give it the keys kind and body, and put quotes around text that holds a colon.")
	}
	if len(change) == 0 {
		return
	}
	body, kind := change.get("body"), change.get("kind").text()
	if kind == "" && !r.hasOwnTypes {
		kind = notes.KindOther // a project may do without kinds
	}
	if at := slices.IndexFunc(r.Types, func(t Type) bool { return t.Title == kind }); at >= 0 {
		kind = r.Types[at].Name // changie takes a kind's label for its key
	}
	text := body.text()
	if text == "" && slices.ContainsFunc(r.Types, func(t Type) bool { return t.Name == kind && t.Silent }) {
		text = customText(change.get("custom").fields())
	}
	entry := r.add(kind, r.asMarkdown(markdown.Parse, text, body.line()), 1)
	if entry == nil {
		return
	}
	entry.Product = change.get("project").text()
	entry.Note.Component = cmp.Or(strings.ToLower(change.get("component").text()), entry.Note.Component)
	for _, custom := range change.get("custom").fields() {
		switch strings.ToLower(custom.key) {
		case "issue", "issues":
			cite(entry.Note, notes.RefIssue, custom.text())
		case "pr", "prs", "pullrequest", "pull request":
			cite(entry.Note, notes.RefPR, custom.text())
		case "author", "authors":
			creditTo(entry.Note, custom.text())
		}
	}
}

// customText stands in for the body of a kind with skipBody, whose note changie builds from the custom values.
func customText(custom fields) string {
	var parts []string
	for _, value := range custom {
		if value.text() != "" {
			parts = append(parts, value.key+" "+value.text())
		}
	}
	return strings.Join(parts, ", ")
}
