package site

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/planner"
)

// debris is what is printed for a missing value, an unsafe URL, a wrong format verb and a key without a translation.
// None of them is an error to Go or to Hugo.
var debris = []string{"<no value>", "&lt;no value&gt;", `\u003cno value\u003e`, "ZgotmplZ", "%!", "[i18n] annals_"}

// rejectDebris makes emit fail on a file that has debris, but only in a test binary. The check stands here, where
// every generated file passes, so that no test that builds a site, a snapshot or an export can leave it out.
func (s *Site) rejectDebris(emit Emit) Emit {
	if !testing.Testing() {
		return emit
	}
	return func(name string, data []byte) error {
		if err := s.findDebris(name, data); err != nil {
			return err
		}
		return emit(name, data)
	}
}

func (s *Site) findDebris(name string, data []byte) error {
	for _, mark := range debris {
		if at := bytes.Index(data, []byte(mark)); at >= 0 && !s.inputHas(mark) {
			return fmt.Errorf("%s has template debris: %q", name, data[max(0, at-60):min(len(data), at+60)])
		}
	}
	return nil
}

// inputHas reports whether a note or a hand-written page has the mark, as one about a bug in a template may.
func (s *Site) inputHas(mark string) bool {
	if strings.Contains(mark, "no value") {
		mark = "<no value>"
	}
	inNote := func(entry *catalog.Entry) bool { return strings.Contains(entry.Text, mark) }
	inPage := func(page planner.Page) bool { return bytes.Contains(page.Doc.Body, []byte(mark)) }
	return slices.ContainsFunc(s.tree.Catalog.Entries, inNote) || slices.ContainsFunc(s.tree.WrittenPages(), inPage)
}
