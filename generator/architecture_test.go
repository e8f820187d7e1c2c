package generator_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// Each rule names packages under generator/internal, and what none of them may import.
func TestStagesKeepApart(t *testing.T) {
	t.Parallel()
	const readers = `internal/read/(source|changelog|syntax/|krel|github|fragment|commit|record)`
	for _, rule := range []struct{ packages, except, field, forbidden string }{
		{packages: "read/...", except: "syntax/markdown", field: "Imports", forbidden: `goldmark`},
		{packages: "render/tree", field: "Deps", forbidden: readers},
		{packages: "read/changelog/...", field: "Deps", forbidden: `internal/read/syntax/`},
		{packages: "read/syntax/...", field: "Deps", forbidden: `internal/read/changelog`},
		{packages: "read/...", field: "Imports", forbidden: `^os/exec$`},
	} {
		format := `{{range .` + rule.field + `}}{{$.ImportPath}} {{.}}{{"\n"}}{{end}}`
		out, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, "./internal/"+rule.packages).Output()
		if err != nil || len(out) == 0 {
			t.Fatalf("go list %s: %v", rule.packages, err)
		}
		forbidden := regexp.MustCompile(rule.forbidden)
		for line := range strings.Lines(string(out)) {
			importer, imported, _ := strings.Cut(strings.TrimSpace(line), " ")
			if forbidden.MatchString(imported) && (rule.except == "" || !strings.HasSuffix(importer, rule.except)) {
				t.Errorf("%s imports %s", importer, imported)
			}
		}
	}
}
