package generator

import (
	"encoding/json"
	"io"

	"github.com/annals/annals/generator/notes"
)

// WriteJSON writes the whole history as `annals export` does.
func (p *Project) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Format int `json:"format"`
		*notes.History
	}{1, p.History()})
}
