package generator

import (
	"fmt"
	"io"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/deliver/report"
)

// PR names a pull request.
type PR struct {
	// Repository is a web address or its end, such as owner/name. Empty stands for any.
	Repository string
	Number     int
}

// ParsePR reads 123, #123, owner/name#123 or the address of a pull request.
func ParsePR(name string) (PR, error) {
	pr, err := report.ParsePR(name)
	return PR(pr), err
}

// ErrNoName is the error of Which for what has the form of no PR, issue, ticket or CVE.
var ErrNoName = report.ErrNoName

// WriteWhich writes which releases carry the work of a pull request. The format is "text" or "json".
func (p *Project) WriteWhich(w io.Writer, pr PR, format string) error {
	which, err := p.compare.TracePR(catalog.PR(pr))
	if err != nil {
		return err
	}
	return writeWhich(w, which, format)
}

// Which is WriteWhich for anything that a user may name: a pull request, an issue, a ticket or a CVE.
func (p *Project) Which(w io.Writer, name, format string) error {
	which, err := p.compare.Trace(name)
	if err != nil {
		return err
	}
	return writeWhich(w, which, format)
}

func writeWhich(w io.Writer, which *report.Which, format string) (err error) {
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
