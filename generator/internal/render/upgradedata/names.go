package upgradedata

import "github.com/annals/annals/generator/internal/analyze/plan"

// name is a subject that the page looks for in a reader's files.
type name struct {
	Sort      string   `json:"sort"`
	Name      string   `json:"name"`
	Scopes    []string `json:"scopes,omitempty"`
	Ambiguous bool     `json:"ambiguous,omitempty"`
	Own       bool     `json:"own,omitempty"`
}

func (w *writer) names() []name {
	names := []name{}
	for _, sort := range w.Subjects.Sorts {
		if !plan.IsUsable(sort) {
			continue
		}
		for _, s := range sort.Subjects {
			names = append(names, name{sort.Slug, s.Name, s.Scopes, s.Ambiguous, sort.Title != ""})
		}
	}
	return names
}
