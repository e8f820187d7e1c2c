package generator_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// stages are the folders of generator/internal, in the order in which data flows through them.
var stages = []string{"base", "read", "analyze", "render", "deliver", "testkit"}

// An importEdge is one import by a file that is not a test. Internal packages are named from generator/internal.
type importEdge struct{ from, to string }

func internalImports(t *testing.T) []importEdge {
	t.Helper()
	var edges []importEdge
	err := filepath.WalkDir("internal", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from := strings.TrimPrefix(path.Dir(filepath.ToSlash(file)), "internal/")
		for _, spec := range parsed.Imports {
			to, _ := strconv.Unquote(spec.Path.Value)
			if _, internal, ok := strings.Cut(to, "/generator/internal/"); ok {
				to = internal
			}
			edges = append(edges, importEdge{from, to})
		}
		return nil
	})
	if err != nil || len(edges) == 0 {
		t.Fatalf("found %d imports: %v", len(edges), err)
	}
	return edges
}

func stageIndex(pkg string) int {
	stage, _, _ := strings.Cut(pkg, "/")
	return slices.Index(stages, stage)
}

func TestAStageImportsOnlyEarlierStages(t *testing.T) {
	t.Parallel()
	for _, edge := range internalImports(t) {
		switch from := stageIndex(edge.from); {
		case from < 0:
			t.Errorf("%s is in none of the stages %v", edge.from, stages)
		case stageIndex(edge.to) > from:
			t.Errorf("%s imports %s, which is in a later stage", edge.from, edge.to)
		}
	}
}

func TestPackagesKeepApart(t *testing.T) {
	t.Parallel()
	edges := internalImports(t)
	for _, rule := range []struct{ reason, from, except, to string }{
		{reason: "only repo runs a program", except: `^(base/repo|testkit)`, to: `^os/exec$`},
		{reason: "only site runs Hugo", except: `^render/site$`, to: `^github.com/gohugoio/hugo/`},
		{reason: "one reader knows Markdown's syntax", from: `^read/`, except: `^read/syntax/markdown$`, to: `goldmark`},
		{reason: "recognition knows no markup", from: `^read/changelog`, to: `^read/syntax/`},
		{reason: "a markup knows no release", from: `^read/syntax`, to: `^read/changelog`},
		{reason: "pages get the model, not a reader", from: `^render/`, except: `^render/export`, to: `^read/`},
	} {
		from, to := regexp.MustCompile(rule.from), regexp.MustCompile(rule.to)
		for _, edge := range edges {
			exempt := rule.except != "" && regexp.MustCompile(rule.except).MatchString(edge.from)
			if from.MatchString(edge.from) && to.MatchString(edge.to) && !exempt {
				t.Errorf("%s imports %s, but %s", edge.from, edge.to, rule.reason)
			}
		}
	}
}
