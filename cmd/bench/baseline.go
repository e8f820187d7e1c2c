package main

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/notes"
)

//go:embed all:baseline
var baselineFiles embed.FS

// Hugo would run what looks like a shortcode.
var shortcodes = strings.NewReplacer("{{<", "{{&lt;", "{{%", "{{&#37;")

var notInName = regexp.MustCompile(`[^a-z0-9.]+`)

// fileName is safe as a part of a path, and as a term.
func fileName(parts ...string) string {
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(strings.Join(parts, "-")), "-"), "-.")
}

func hugoSection(release *notes.Release) string {
	return "releases/" + fileName(release.Product, release.Version) + "/"
}

func hugoNote(dir string, release *notes.Release, index int) string {
	return filepath.Join(dir, "content", hugoSection(release), fmt.Sprintf("note-%d.md", index))
}

// writeHugoSite makes a section of each release, and a content file of each note.
func writeHugoSite(dir string, releases []*notes.Release) error {
	frame, err := fs.Sub(baselineFiles, "baseline")
	if err == nil {
		err = os.CopyFS(dir, frame)
	}
	for i, release := range releases {
		if err == nil {
			section := filepath.Join(dir, "content", hugoSection(release), "_index.md")
			err = writePage(section, map[string]any{"title": release.Version, "weight": i + 1}, "")
		}
		for j, note := range release.Notes {
			if err == nil {
				err = writePage(hugoNote(dir, release, j), frontMatter(note, j), shortcodes.Replace(note.Text))
			}
		}
	}
	return err
}

func frontMatter(note *notes.Note, index int) map[string]any {
	terms := func(names []string) []string {
		safe := []string{}
		for _, name := range names {
			if name = fileName(name); name != "" {
				safe = append(safe, name)
			}
		}
		return safe
	}
	prs := []string{}
	for _, number := range note.PRs {
		prs = append(prs, strconv.Itoa(number))
	}
	return map[string]any{
		"title": note.ID, "weight": index + 1, "build": map[string]string{"render": "link"},
		"prs": prs, "sigs": terms(note.SIGs), "authors": terms(note.Authors), "kinds": terms(note.Kinds),
	}
}

func writePage(path string, front map[string]any, body string) error {
	head, err := json.Marshal(front)
	if err != nil {
		return err
	}
	return writeFile(path, string(head)+"\n"+body+"\n")
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// buildBaseline adds up the times of the two programs. Its memory is the greater of their peaks.
func (b *bench) buildBaseline(ctx context.Context) (sample, error) {
	out := b.newOutput()
	hugo, err := timed(ctx, b.hugoSite, b.hugo, "build", "--destination", out)
	if err != nil {
		return sample{}, err
	}
	pagefind, err := timed(ctx, b.hugoSite, b.pagefind, "--site", out)
	if err != nil {
		return sample{}, err
	}
	both, err := sample{seconds: hugo.seconds + pagefind.seconds, memory: max(hugo.memory, pagefind.memory)}.withSizeOf(out)
	b.baseline = append(b.baseline, both)
	return both, err
}

// againstBaseline adds a row whose target is a share of the baseline's time, which it measures unless build has.
func (b *bench) againstBaseline(ctx context.Context, name string, taken samples, target float64) error {
	if len(b.baseline) == 0 {
		if _, err := b.inTurn("baseline", func() (sample, error) { return b.buildBaseline(ctx) }); err != nil {
			return err
		}
	}
	b.rows = append(b.rows, row{name, seconds, taken.median().seconds, b.baseline.median().seconds, target})
	return nil
}
