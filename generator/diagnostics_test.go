package generator

import (
	"os"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/annals/annals/generator/internal/base/diag"
)

func TestManualListsEveryCode(t *testing.T) {
	page, err := os.ReadFile("../content/docs/diagnostics.md")
	if err != nil {
		t.Fatal(err)
	}
	listed, defined := map[string]bool{}, map[string]bool{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| (error|warning|note) \\|").FindAllSubmatch(page, -1) {
		listed[string(row[1])] = true
	}
	for _, code := range diag.Codes() {
		defined[code] = true
	}
	if diff := cmp.Diff(defined, listed); diff != "" {
		t.Errorf("-defined +in the manual:\n%s", diff)
	}
}
