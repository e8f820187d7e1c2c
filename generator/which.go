package generator

import (
	"fmt"
	"io"

	"github.com/annals/annals/generator/internal/deliver/report"
)

// ErrNoName is the error of Which for a name that has the form of no PR, issue, ticket or CVE.
var ErrNoName = report.ErrNoName

// Which writes which releases carry a pull request, or the fix of an issue, a ticket or a CVE.
// The format is "text" or "json".
func (p *Project) Which(w io.Writer, name, format string) error {
	which, err := p.compare.Trace(name)
	if err != nil {
		return err
	}
	switch format {
	case "text":
		_, err = io.WriteString(w, which.Text())
	case "json":
		err = which.WriteJSON(w)
	default:
		err = fmt.Errorf("unknown format %q: use text or json", format)
	}
	return err
}
