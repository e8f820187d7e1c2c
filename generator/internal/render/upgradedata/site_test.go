//go:build slow

package upgradedata_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

// site is a project, and a browser on its preview, which renders only what is asked for.
type site struct {
	*browsertest.Tab
	project *generator.Project
	home    string
}

func open(t *testing.T, options generator.Options) *site {
	t.Helper()
	// Inside the checkout, the preview would reload the page whenever git writes.
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "testdata"), os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	return openHere(t, options)
}

// openHere previews the project of the working folder.
func openHere(t *testing.T, options generator.Options) *site {
	t.Helper()
	options.BaseURL = "https://example.com/notes/"
	s := &site{}
	var err error
	if s.project, err = generator.Load(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	ready, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- generator.Serve(ctx, options, generator.ServeOptions{Ready: func(url string) { ready <- url }})
	}()
	select {
	case s.home = <-ready:
	case err := <-ended:
		stop()
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		<-ended
	})
	s.Tab = browsertest.Open(t)
	return s
}

const settled = `document.getElementById("upgrade-result")?.getAttribute("aria-busy") === "false"`

func (s *site) visit(query string) {
	s.Go(s.home + "upgrade/" + query)
	s.Wait(settled)
}

func (s *site) choose(name, value string) {
	s.Choose(name, value)
	s.Wait(settled)
}

// pick hides the result, which spares the browser the layout of thousands of notes.
func (s *site) pick(from, to string) {
	browsertest.Eval[string](s.Tab, fmt.Sprintf(`document.getElementById("upgrade-result").hidden = true;
		document.querySelector("#upgrade select[name=from]").value = %q`, from))
	s.choose("to", to)
}

// texts returns the text of each match of a selector.
func (s *site) texts(selector string) string {
	return browsertest.Eval[string](s.Tab, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent.trim()).join(" | ")`, selector))
}

func (s *site) want(t *testing.T, selector, text string) {
	t.Helper()
	if got := s.texts(selector); got != text {
		t.Errorf("%s:\n got %q\nwant %q", selector, got, text)
	}
}

// pageAnswer reads what the page shows, as commandAnswer words it.
func (s *site) pageAnswer() []string {
	return browsertest.Eval[[]string](s.Tab, `{
		const all = (selector) => [...document.querySelectorAll("#upgrade-result " + selector)];
		all(".upgrade-more").forEach((button) => button.click());
		const section = (e) => e.closest("section").id;
		const backIn = (e) => e?.querySelector(".back-in")?.textContent.split(" ").at(-1) ?? "";
		const remarks = (note) => {
			let next = note.nextElementSibling;
			while (next?.matches(".note-more")) next = next.nextElementSibling;
			return next?.matches(".remarks") ? next : undefined;
		};
		const says = (note, words) => remarks(note)?.textContent.includes(words) ?? false;
		const reverted = (note) => remarks(note)?.querySelector(".reverted")?.textContent.split(" ").at(-1) ?? "";
		const places = (note) => {
			const found = [];
			for (let row = note.nextElementSibling; row && !row.matches(".note:not(.note-more)"); row = row.nextElementSibling) {
				found.push(...(row.querySelector(".upgrade-places")?.textContent.split(", ") ?? []));
			}
			return found.sort().join(",");
		};
		const entry = (n) => [section(n), n.dataset.note, backIn(remarks(n)), says(n, "by its text"), says(n, "pre-release"), reverted(n), places(n)];
		[
			...all(".upgrade-downgrade").map(() => "downgrade"),
			...all(".upgrade-safe > a:first-of-type").map((a) => "safe " + a.textContent),
			...all(".upgrade-passed a").map((a) => "passes " + a.textContent),
			...all(".upgrade-backported").map((p) => "backported " + /(\d+), of which (\d+)/.exec(p.textContent).slice(1).join(" ")),
			...all(".advisory").map((a) => [section(a), a.dataset.advisory, backIn(a)].join(" ")).sort(),
			...all(".note:not(.note-more)").map((n) => entry(n).join(" ")),
			...all(".upgrade-gaps a").map((a) => "gap " + a.textContent),
			...all("[id^=subjects-] .chips li").map((li) => [section(li), li.firstChild.textContent, li.dataset.stage].join(" ")),
			...all(".dependency-table tbody tr").map((row) => [...row.cells].map((cell) => cell.textContent.replace("—", "")).join(" ")),
		];
	}`)
}

type change struct {
	Group, Note, Advisory, Record string
	ID, Version                   string
	BackIn                        string `json:"back_in"`
	RevertedIn                    string `json:"reverted_in"`
	Inferred, Bypassed            bool
	PrereleaseOnly                bool `json:"prerelease_only"`
	Uses                          []struct {
		File string
		Line int
	}
}

func (c change) places() string {
	var places []string
	for _, use := range c.Uses {
		places = append(places, fmt.Sprintf("%s:%d", filepath.Base(use.File), use.Line))
	}
	slices.Sort(places)
	return strings.Join(places, ",")
}

type diff struct {
	Downgrade             bool
	SafeTarget            string `json:"safe_target"`
	Passed                []string
	Backported            int
	BackportedInferred    int `json:"backported_inferred"`
	Gained, Lost, Unknown []change
	Confirmed, Unchecked  []change
	Advisories            []struct{ ID string }
	OpenAdvisories        []struct{ ID string } `json:"open_advisories"`
	Subjects              []struct{ Sort, Name, Stage string }
	Dependencies          []struct{ Name, From, To string }
}

// changes returns the entries in the order of the page, each with its section as its group.
func (d diff) changes() []change {
	for i, c := range d.Gained {
		if len(c.Uses) > 0 {
			d.Gained[i].Group = "touching"
		}
		if slices.ContainsFunc(d.Unchecked, func(u change) bool { return u.Note != "" && u.Note == c.Note && u.Version == c.Version }) {
			d.Gained[i].Group = "unchecked"
		}
	}
	for i := range d.Lost {
		d.Lost[i].Group = "lost"
	}
	for i, c := range d.Unknown {
		if d.Unknown[i].Group = "unknown"; c.Bypassed {
			d.Unknown[i].Group = "bypassed"
		}
	}
	for i := range d.Confirmed {
		d.Confirmed[i].Group = "confirmed"
	}
	sections := strings.Fields("touching unchecked lost action removal security bypassed api other unknown confirmed")
	all := slices.Concat(d.Lost, d.Gained, d.Unknown, d.Confirmed)
	slices.SortStableFunc(all, func(a, b change) int { return slices.Index(sections, a.Group) - slices.Index(sections, b.Group) })
	return all
}

func (s *site) commandAnswer(t *testing.T, from, to string, options generator.PlanOptions) []string {
	t.Helper()
	var out bytes.Buffer
	var d diff
	plan, err := s.project.Plan(t.Context(), from, to, options)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(plan.Write(&out, "json"), json.Unmarshal(out.Bytes(), &d)); err != nil {
		t.Fatal(err)
	}
	lines := []string{}
	add := func(wanted bool, fields ...any) {
		if wanted {
			lines = append(lines, strings.TrimSuffix(fmt.Sprintln(fields...), "\n"))
		}
	}
	add(d.Downgrade, "downgrade")
	add(d.SafeTarget != "", "safe", d.SafeTarget)
	for _, series := range d.Passed {
		add(true, "passes", series)
	}
	add(d.Backported > 0, "backported", d.Backported, d.BackportedInferred)
	changes := d.changes()
	firstAdvisory := len(lines)
	for _, advisory := range d.Advisories {
		add(true, "security", advisory.ID, "")
	}
	for _, advisory := range d.OpenAdvisories {
		add(!slices.ContainsFunc(d.Lost, func(c change) bool { return c.Advisory == advisory.ID }), "open", advisory.ID, "")
	}
	for _, c := range changes {
		add(c.Advisory != "", c.Group, c.Advisory, c.BackIn)
	}
	slices.Sort(lines[firstAdvisory:])
	for _, c := range changes {
		add(c.Advisory == "", c.Group, c.Note+c.Record, c.BackIn, c.Inferred, c.PrereleaseOnly, c.RevertedIn, c.places())
	}
	for _, c := range d.Unchecked {
		add(c.Note == "", "gap", c.Version)
	}
	for _, subject := range d.Subjects {
		add(true, "subjects-"+subject.Sort, subject.Name, subject.Stage)
	}
	for _, dependency := range d.Dependencies {
		add(true, dependency.Name, dependency.From, dependency.To)
	}
	return lines
}
