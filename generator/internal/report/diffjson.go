package report

import (
	"encoding/json"
	"io"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/notes"
)

// jsonFormat is raised when a field changes its meaning.
const jsonFormat = 1

type diffJSON struct {
	Format             int                `json:"format"`
	Product            string             `json:"product,omitempty"`
	From               string             `json:"from"`
	To                 string             `json:"to"`
	Downgrade          bool               `json:"downgrade"`
	Passed             []string           `json:"passed,omitempty"`
	SafeTarget         string             `json:"safe_target,omitempty"`
	Backported         int                `json:"backported,omitempty"`
	BackportedInferred int                `json:"backported_inferred,omitempty"`
	Gained             []changeJSON       `json:"gained"`
	Lost               []changeJSON       `json:"lost"`
	Unknown            []changeJSON       `json:"unknown"`
	Advisories         []advisoryJSON     `json:"advisories"`
	Dependencies       []notes.Dependency `json:"dependencies"`
	Subjects           []subjectJSON      `json:"subjects,omitempty"`
}

type changeJSON struct {
	PRs            []int  `json:"prs"`
	Text           string `json:"text"`
	ActionRequired bool   `json:"action_required"`
	BackIn         string `json:"back_in,omitempty"`
	Group          string `json:"group"`
	Version        string `json:"version"`
	// Note is the id of the note that the entry rests on; Advisory is set instead for a lost or unknown advisory.
	Note           string `json:"note,omitempty"`
	Advisory       string `json:"advisory,omitempty"`
	Inferred       bool   `json:"inferred,omitempty"`
	PrereleaseOnly bool   `json:"prerelease_only,omitempty"`
}

type advisoryJSON struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Version string `json:"version"`
	Rating  string `json:"rating,omitempty"`
}

type subjectJSON struct {
	Sort  string `json:"sort"`
	Name  string `json:"name"`
	Stage string `json:"stage,omitempty"`
}

// WriteJSON writes the form for programs. Its lists are never null.
func (d *Diff) WriteJSON(w io.Writer) error {
	out := diffJSON{
		Format: jsonFormat, Product: d.From.Product, From: d.From.Version, To: d.To.Version, Downgrade: d.Downgrade,
		Passed: d.passed(), SafeTarget: versionOf(d.SafeTarget), Backported: d.Backported, BackportedInferred: d.BackportedInferred,
		Gained: []changeJSON{}, Lost: changesJSON(d.LostAdvisories, d.Lost), Unknown: changesJSON(d.UnknownAdvisories, d.Unknown),
		Advisories: []advisoryJSON{}, Dependencies: append([]notes.Dependency{}, d.Dependencies...),
	}
	for _, group := range d.Gained {
		out.Gained = append(out.Gained, changesJSON(nil, group.Items)...)
	}
	for _, a := range d.Advisories {
		out.Advisories = append(out.Advisories, advisoryJSON{a.ID, a.Title, a.Release.Version, a.Rating})
	}
	for _, s := range d.subjects {
		out.Subjects = append(out.Subjects, subjectJSON{s.Sort.Slug, s.Name, s.Stage})
	}
	return writeJSON(w, out)
}

func changesJSON(advisories []catalog.AdvisoryItem, items []catalog.Item) []changeJSON {
	changes := []changeJSON{}
	for _, a := range advisories {
		changes = append(changes, changeJSON{
			PRs: append([]int{}, a.PRs...), Text: advisoryLine(a.Advisory), BackIn: versionOf(a.BackIn),
			Group: catalog.GroupSecurity, Version: a.Release.Version, Advisory: a.ID,
		})
	}
	for _, item := range items {
		changes = append(changes, changeJSON{
			PRs: append([]int{}, item.Change.PRs()...), Text: wholeText(item), ActionRequired: item.ActionRequired,
			BackIn: versionOf(item.BackIn), Group: item.Change.Group, Version: item.Entry.Release.Version, Note: item.Entry.ID,
			Inferred: item.Inferred, PrereleaseOnly: item.PrereleaseOnly,
		})
	}
	return changes
}

func versionOf(r *catalog.Release) string {
	if r == nil {
		return ""
	}
	return r.Version
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
