package subject_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/internal/testkit"
)

func load(tb testing.TB, files afero.Fs, sources ...string) *catalog.Catalog {
	tb.Helper()
	cfg, err := discover.Configure(tb.Context(), files, config.Flags{Sources: sources})
	if err != nil {
		tb.Fatal(err)
	}
	read := source.NewLoader(files).Load(tb.Context(), cfg)
	if err := read.Diagnostics.Err(); err != nil {
		tb.Fatal(err)
	}
	return catalog.New(read.History, cfg)
}

// describe prints all of an index. A note is shown with the subject's mentions in «».
func describe(x *subject.Index) string {
	var out strings.Builder
	for _, sort := range x.Sorts {
		for _, s := range sort.Subjects {
			fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprint(s.Path(), " ", s.Name, " ", sort.Title)))
			for _, event := range s.Events {
				fmt.Fprintf(&out, "  %s %s\n", event.Release.Version, describeEvent(s, event))
			}
			for _, stage := range s.Stages {
				fmt.Fprintln(&out, "  stage", stage.Stage, "from", stage.Version+scopes(stage.Scopes)+recorded(stage))
			}
			for _, other := range s.RenamedTo {
				fmt.Fprintln(&out, "  renamed to", other.Name+scopes(other.Scopes))
			}
			for _, other := range s.RenamedFrom {
				fmt.Fprintln(&out, "  renamed from", other.Name+scopes(other.Scopes))
			}
			for _, release := range s.FirstFixed {
				fmt.Fprintln(&out, "  first fixed in", release.Version)
			}
		}
	}
	return out.String()
}

func scopes(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " for " + strings.Join(names, ", ")
}

func recorded(stage subject.Milestone) string {
	if stage.Record == nil {
		return ""
	}
	return ", recorded in " + stage.Record.Source.File
}

func describeEvent(s *subject.Subject, event subject.Event) string {
	switch {
	case event.Advisory != nil:
		return "advisory: " + event.Advisory.Title
	case event.Dependency != nil:
		return event.Dependency.From + " to " + event.Dependency.To
	case event.Version != "":
		return "[" + event.Version + "] " + marked(markup.Plain(event.Entry.Text), s)
	case event.Stage != "":
		return "[" + event.Stage + "] " + marked(markup.Plain(event.Entry.Text), s)
	}
	return marked(markup.Plain(event.Entry.Text), s)
}

func marked(text string, among ...*subject.Subject) string {
	for _, m := range slices.Backward(subject.Mentions(text, among)) {
		text = text[:m.Start] + "«" + text[m.Start:m.End] + "»" + text[m.End:]
	}
	return text
}

func TestCollect(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		return describe(subject.Collect(load(t, files)))
	})
}

func TestMentions(t *testing.T) {
	of := func(sort, name string) *subject.Subject {
		return &subject.Subject{Sort: &subject.Sort{Slug: sort}, Name: name}
	}
	among := []*subject.Subject{
		of(subject.Flag, "--log"), of(subject.Flag, "--log-dir"), of(subject.Gate, "WarmCache"),
		of(subject.CVE, "CVE-2031-1111"), of(subject.Dependency, "Pool"), of(subject.Dependency, "example.com/pool"),
	}
	for _, want := range []string{
		"«--log», «--log-dir»=/tmp and «--log»/«--log-dir», not --log-level, --logs or a--log.",
		"«log-dir»",
		"the «log-dir» flag, not the log-dir folder",
		"«WarmCache». Not WarmCaches, NoWarmCache, warmcache or spec.WarmCache",
		"«cve-2031-1111»/«CVE-2031-1111», not CVE-2031-11110",
		"İ «example.com/pool»@v1 and «pool», not example.com/pool/v2",
	} {
		if got := marked(strings.NewReplacer("«", "", "»", "").Replace(want), among...); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// Each case is recollected from each other, so whatever is wrongly remembered shows.
func TestRecollectEqualsCollect(t *testing.T) {
	const changelog = "-- CHANGELOG.md --\n## 1.1.0\n- WarmCache is now beta, says RFC 1.\n\n### %s\n- `disk_pool_free`\n\n## 1.0.0\n- %s\n"
	var catalogs []*catalog.Catalog
	for _, text := range []string{
		fmt.Sprintf(changelog, "Fixes", "Nothing else."),
		fmt.Sprintf(changelog, "Fixes", "Add the WarmCache feature gate."),
		fmt.Sprintf(changelog, "Removed metrics", "Add the WarmCache feature gate and the WarmCache API."),
		fmt.Sprintf(changelog, "Fixes", "Nothing else.") + "-- annals.toml --\n[[subject]]\nname = 'rfc'\npattern = 'RFC \\d'\n",
	} {
		catalogs = append(catalogs, load(t, testkit.Files(t, text)))
	}
	different := map[string]bool{}
	for _, c := range catalogs {
		want := describe(subject.Collect(c))
		different[want] = true
		for _, before := range catalogs {
			if diff := cmp.Diff(want, describe(subject.Recollect(c, subject.Collect(before)))); diff != "" {
				t.Error(diff)
			}
		}
	}
	if len(different) != len(catalogs) {
		t.Errorf("only %d of the %d cases differ", len(different), len(catalogs))
	}
}

func FuzzCollect(f *testing.F) {
	f.Add("The feature gates `AbCd`, EfGh=true are removed:\n - a_b_total -> c_d_total --x/--y CVE-2031-1111 bump X Y to 1.2 deps: a@1")
	f.Add("](http://_ __a__ deps: e.g. feature gates: → bump")
	c := load(f, testkit.Files(f, "-- CHANGELOG.md --\n## 1.0.0\n- A note.\n"))
	f.Fuzz(func(t *testing.T, text string) {
		c.Entries[0].Text = text
		x, end := subject.Collect(c), 0
		for _, m := range subject.Mentions(text, x.Of(c.Entries[0])) {
			if m.Start < end || m.End <= m.Start || m.End > len(text) {
				t.Fatalf("the mention %d to %d follows one that ends at %d", m.Start, m.End, end)
			}
			end = m.End
		}
		for _, sort := range x.Sorts {
			for _, s := range sort.Subjects {
				if len(s.Events) != 1 || s.Slug == "" {
					t.Fatalf("%q has the slug %q and %d events", s.Name, s.Slug, len(s.Events))
				}
			}
		}
	})
}
