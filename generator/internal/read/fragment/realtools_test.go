//go:build slow

package fragment_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

// These tests give a seeded project to annals and to the real tool. Each note has a word of its own, such as word12.
// Both must show the same words and issues, under the same headings.

// project is a folder that is filled at random.
type project struct {
	*testing.T
	*rand.Rand
	dir   string
	words int
}

// eachSeed runs compare on several projects. It returns what the tool shows and what annals shows.
func eachSeed(t *testing.T, seeds uint64, compare func(*project) (want, got []string)) {
	t.Parallel()
	total := 0
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			want, got := compare(&project{T: t, Rand: rand.New(rand.NewPCG(seed, 1)), dir: t.TempDir()})
			total += len(want)
			if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
				t.Errorf("-tool +annals:\n%s", diff)
			}
		})
	}
	if t.Logf("compared %d words and issues", total); total < int(seeds) {
		t.Error("the tool showed next to nothing")
	}
}

func (p *project) pick(choices ...string) string { return choices[p.IntN(len(choices))] }

func (p *project) word() string {
	p.words++
	return fmt.Sprint("word", p.words)
}

func (p *project) write(name, text string) {
	if err := afero.WriteReader(afero.NewOsFs(), filepath.Join(p.dir, name), strings.NewReader(text)); err != nil {
		p.Fatal(err)
	}
}

func (p *project) read(name string) string {
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.Fatal(err)
	}
	return string(data)
}

func (p *project) run(program string, args ...string) string {
	if _, err := exec.LookPath(program); err != nil {
		testkit.Missing(p, program+" is not installed")
	}
	var stderr strings.Builder
	command := exec.CommandContext(p.Context(), program, args...)
	command.Dir, command.Stderr = p.dir, &stderr
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := command.Output()
	if err != nil {
		p.Fatalf("%s %v: %v\n%s%s", program, args, err, out, stderr.String())
	}
	return string(out)
}

// load returns the releases that annals finds with --next.
func (p *project) load(release string) []*notes.Release {
	p.write(config.FileName, "")
	files := afero.NewOsFs()
	cfg, err := discover.Configure(p.Context(), files, config.Flags{File: filepath.Join(p.dir, config.FileName), Next: true, Release: release})
	if err != nil {
		p.Fatal(err)
	}
	result := source.NewLoader(files).Load(p.Context(), cfg)
	if err := result.Diagnostics.Err(); err != nil {
		p.Fatal(err)
	}
	return result.History.Releases
}

var mark = regexp.MustCompile(`word\d+|#\d+`)

// marks returns each word and issue of a text, after the place where the text stands.
func marks(text string, place ...string) (list []string) {
	for _, found := range mark.FindAllString(text, -1) {
		list = append(list, strings.Join(place, " / ")+": "+found)
	}
	return list
}

func noteMarks(note *notes.Note, place ...string) []string {
	text := note.Text
	for _, ref := range note.Refs {
		text += " #" + ref.ID
	}
	return marks(text, append(place, note.Section...)...)
}

func TestTowncrierShowsTheSameNotes(t *testing.T) {
	eachSeed(t, 12, func(p *project) (want, got []string) {
		sections := writeTowncrier(p)
		p.write("CHANGELOG.md", "## 1.0.0\n- Boils.\n")
		for _, note := range p.load("")[0].Notes {
			got = append(got, noteMarks(note)...)
		}
		var section, place []string
		for line := range strings.Lines(p.run("towncrier", "build", "--draft", "--version", "2", "--name", "widget")) {
			switch name := strings.Trim(line, "# \n"); {
			case slices.Contains(sections, name) && name != "":
				section = []string{name}
			case strings.HasPrefix(line, "##"):
				place = append(slices.Clip(section), name)
			default:
				want = append(want, marks(line, place...)...)
			}
		}
		return want, got
	})
}

// writeTowncrier returns the names of the project's sections.
func writeTowncrier(p *project) (sections []string) {
	settings, folder := "directory = 'news'\n", func(section string) string { return path.Join("news", section) }
	if p.IntN(2) == 0 {
		settings = "package = 'widget'\npackage_dir = 'src'\n"
		folder = func(section string) string { return path.Join("src/widget", section, "newsfragments") }
	}
	settings += "filename = 'CHANGELOG.md'\n" + p.pick("", "orphan_prefix = 'x'\n")
	names := []string{"%d", "%d", "00%d", "+%d", "x%d", "v1.%d", "_%d", "DRAFT-%d", "feature.%d"}
	types := []string{"feature", "bugfix", "doc", "removal", "misc"}
	typeTables := p.pick("", "[tool.towncrier.fragment.feature]\n[tool.towncrier.fragment.doc]\nname = 'Manual'\nshowcontent = false\n",
		"[[tool.towncrier.type]]\ndirectory = 'misc'\nname = 'Odds'\nshowcontent = true\n"+
			"[[tool.towncrier.type]]\ndirectory = 'bugfix'\nname = 'Repairs'\nshowcontent = false\n")
	// With `ignore`, towncrier stops at a name without a known type.
	if p.IntN(3) == 0 {
		settings, typeTables = settings+"ignore = ['Draft-*', '*[!0-9].doc.rst', '+?.*', 'lid', 'unlisted']\n", ""
	} else {
		types = append(types, "Bugfix", "bugfx", "txt")
	}
	if p.IntN(2) == 0 {
		sections = []string{"", "Lid"}
		settings += "section = [{path = ''}, {name = 'Lid', path = 'lid'}]\n"
	}
	p.write(p.pick("pyproject.toml", "towncrier.toml"), "[tool.towncrier]\n"+settings+typeTables)
	p.write(path.Join(folder(""), "README.rst"), p.word())
	for number := 1; number <= 30; number++ {
		name := fmt.Sprintf(p.pick(names...), number) + "." + p.pick(types...) + p.pick("", "", ".1") + p.pick("", ".md", ".rst", ".md.orig")
		p.write(path.Join(folder(p.pick("", "", "lid", "unlisted")), name), p.word()+p.pick("", "\n", "\r\n", "\n\nAnd "+p.word()))
	}
	return sections
}

func TestChangesetsShowsTheSameNotesAndVersions(t *testing.T) {
	program := filepath.Join(testkit.Root(), "node_modules/@changesets/cli/bin.js")
	if _, err := os.Stat(program); err != nil {
		testkit.Missing(t, "changesets is not installed")
	}
	packages := []string{"lid", "spout", "docs"}
	eachSeed(t, 6, func(p *project) (want, got []string) {
		isInPre := writeChangesets(p, packages)
		for _, release := range p.load(config.AutoRelease) {
			for _, note := range release.Notes {
				if name := path.Base(release.Product); release.Upcoming && isInPre {
					got = append(got, noteMarks(note, name, "")...)
				} else if release.Upcoming {
					got = append(got, noteMarks(note, name, release.Version)...)
				}
			}
		}
		p.run("node", program, "version")
		for _, name := range packages {
			version, title := "", ""
			for line := range strings.Lines(p.read("packages/" + name + "/CHANGELOG.md")) {
				if heading, found := strings.CutPrefix(line, "### "); found {
					title = strings.TrimSpace(heading)
				} else if heading, found := strings.CutPrefix(line, "## "); found && !isInPre {
					version = strings.TrimSpace(heading)
				}
				want = append(want, marks(line, name, version, title)...)
			}
		}
		return want, got
	})
}

// writeChangesets reports whether the project is making pre-releases, whose numbers are for the tool to pick.
func writeChangesets(p *project, packages []string) (isInPre bool) {
	p.write("package.json", `{"name": "widget", "private": true, "workspaces": ["packages/*"]}`)
	versions := map[string]string{}
	for _, name := range packages {
		version := p.pick("0.3.1", "1.2.0")
		versions["@example/"+name] = version
		p.write("packages/"+name+"/package.json", fmt.Sprintf(`{"name": "@example/%s", "version": %q}`, name, version))
		p.write("packages/"+name+"/CHANGELOG.md", "# @example/"+name+"\n\n## "+version+"\n\n- Boils.\n")
	}
	// On leaving the pre-releases, changesets bumps even an ignored package, by a patch whatever its changesets ask for.
	mode, ignored := p.pick("", "pre", "exit"), p.pick("", `"@example/d*"`)
	if mode == "exit" {
		ignored = ""
	}
	p.write(".changeset/config.json", `{"changelog": "`+filepath.ToSlash(filepath.Join(testkit.Root(), "node_modules/@changesets/cli/changelog"))+
		`", "prettier": false, "ignore": [`+ignored+`]}`)
	p.write(".changeset/"+p.pick("README.md", "readme.md"), p.word())
	used := []string{}
	for i := range 12 {
		front := ""
		for _, name := range strings.Fields(p.pick("", "lid", "spout", "lid spout", "docs")) {
			front += fmt.Sprintf(p.pick("\"@example/%s\": %s\n", "'@example/%s': \"%s\"\n"), name, p.pick("major", "minor", "minor", "patch", "patch", "none"))
		}
		name := fmt.Sprintf(p.pick("calm-%d.md", "calm-%d.md", "odd name.%d.md", ".hidden-%d.md", "copy-%d.md.orig"), i)
		body := p.word() + p.pick("", "\n\n```yaml\nuser: "+p.word()+"\n```\n", "\n\n---\n\n"+p.word())
		p.write(".changeset/"+name, p.pick("", "\n")+"---\n"+front+"---\n\n"+body)
		if p.IntN(3) == 0 {
			used = append(used, strings.TrimSuffix(name, ".md"))
		}
	}
	if mode != "" {
		state, _ := json.Marshal(map[string]any{"mode": mode, "tag": "beta", "initialVersions": versions, "changesets": used})
		p.write(".changeset/pre.json", string(state))
	}
	return mode == "pre"
}

func TestRenoShowsTheSameNotes(t *testing.T) {
	eachSeed(t, 6, func(p *project) (want, got []string) {
		writeReno(p)
		for _, release := range p.load("") {
			for _, note := range release.Notes {
				got = append(got, noteMarks(note, release.Version)...)
			}
			for _, prose := range release.Sections[0].Prose {
				got = append(got, marks(prose.Text, release.Version, "prose")...)
			}
		}
		// annals lists a note under the pre-release that first had it.
		lines := strings.Split(p.run("reno", "-q", "report", "--no-show-source", "--no-collapse-pre-releases"), "\n")
		version, title := "", ""
		for i, line := range lines[:len(lines)-1] {
			switch below := lines[i+1]; {
			case strings.HasPrefix(below, "==="):
				version = regexp.MustCompile(`.*-\d+$`).ReplaceAllString(line, notes.Unreleased)
			case strings.HasPrefix(below, "---"):
				title = strings.NewReplacer("Prelude", "prose", "Summary", "prose").Replace(line)
			case !strings.HasPrefix(line, ".. "):
				want = append(want, marks(line, version, title)...)
			}
		}
		return want, got
	})
}

// writeReno makes a history in which notes are added, rewritten, renamed and deleted.
func writeReno(p *project) {
	git := func(args ...string) {
		p.run("git", append([]string{"-c", "user.name=Example", "-c", "user.email=ada@example.com"}, args...)...)
	}
	note := func() (text string) {
		keys := []string{"features", "fixes", "upgrade", "api", "fixs"}
		for _, at := range p.Perm(len(keys))[:2] {
			text += keys[at] + p.pick(": "+p.word(), ":\n  - "+p.word()+"\n  - |\n    "+p.word()) + "\n"
		}
		return text + p.pick("", "prelude: "+p.word()+"\n", "summary: >\n  "+p.word()+"\n")
	}
	git("init", "--quiet", "--template=")
	var names []string
	for _, tag := range []string{"1.0.0", "1.1.0.0rc1", "1.1.0", ""} {
		for range 4 {
			name := fmt.Sprintf("releasenotes/notes/%s%016x%s", p.pick("a-", "old/b-", "c d-"), p.Uint64(), p.pick(".yaml", ".yaml", ".yaml", ".yml"))
			names = append(names, name)
			p.write(name, note())
		}
		git("add", ".")
		git("commit", "--quiet", "--message", "Add")
		at := p.IntN(len(names))
		switch p.pick("rewrite", "rename", "delete") {
		case "rewrite":
			p.write(names[at], note())
		case "rename":
			renamed := "releasenotes/notes/new-" + path.Base(names[at])
			git("mv", names[at], renamed)
			names[at] = renamed
		default:
			git("rm", "--quiet", names[at])
			names = slices.Delete(names, at, at+1)
		}
		git("commit", "--quiet", "--all", "--message", "Edit")
		if tag != "" {
			git("tag", tag)
		}
	}
	p.write(p.pick("reno.yaml", "releasenotes/config.yaml"), "ignore_notes: ['"+path.Base(p.pick(names...))+"']\n"+
		p.pick("", "prelude_section_name: summary\n")+p.pick("", "sections: [[api, API Changes], [fixes, Repairs]]\n"))
}
