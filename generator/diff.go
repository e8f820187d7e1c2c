package generator

import (
	"fmt"
	"io"
)

// WriteDiff writes what is gained and lost on the way from one release to another.
// The format is "text", "markdown" or "json".
func (p *Project) WriteDiff(w io.Writer, from, to, format string) error {
	diff, err := p.compare.Diff(from, to)
	if err != nil {
		return err
	}
	switch format {
	case "text":
		_, err = io.WriteString(w, diff.Text())
	case "markdown":
		_, err = io.WriteString(w, diff.Markdown())
	case "json":
		err = diff.WriteJSON(w)
	default:
		err = fmt.Errorf("unknown format %q: use text, markdown or json", format)
	}
	return err
}
