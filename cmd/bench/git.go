package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/notes"
)

const (
	cliffPackage = "git-cliff@2.14.2"
	// logFormat has the fields that annals reads of each commit.
	logFormat = "--format=%H %P%n%ct%n%an%n%ae%n%B"
)

// git measures the reading of commits, and the proof of backports, on the clone of -clone or on a generated one.
func (b *bench) git(ctx context.Context) error {
	dir, sources := b.clone, b.sources
	if dir == "" {
		dir = b.newOutput()
		sources = []string{filepath.Join(dir, "CHANGELOG.md")}
		if err := (&historyWriter{texts: subjectsOf(b.history.Releases)}).write(ctx, dir, b.commits); err != nil {
			return err
		}
	}
	if err := b.readCommits(ctx, dir); err != nil {
		return err
	}
	return b.proveBackports(ctx, dir, sources)
}

// subjectsOf cuts each note to the length of a commit's subject.
func subjectsOf(releases []*notes.Release) (subjects []string) {
	const maxWords = 10
	for _, note := range allNotes(releases) {
		words := strings.Fields(strings.NewReplacer("`", "", "[", "", "<", "", "#", "").Replace(note.Text))
		subjects = append(subjects, strings.Join(words[:min(len(words), maxWords)], " "))
	}
	return subjects
}

// readCommits has annals read the whole history in order to show one release, and git-cliff write its changelog.
func (b *bench) readCommits(ctx context.Context, dir string) (err error) {
	if b.cliff == "" {
		if b.cliff, err = installCliff(ctx, b.cache()); err != nil {
			return err
		}
	}
	taken, err := b.inTurn("commits, git log, git-cliff",
		func() (sample, error) { return timed(ctx, b.work, b.annals, "show", "latest", "git:"+dir) },
		func() (sample, error) { return timed(ctx, dir, "git", "log", "-z", logFormat, "--tags", "HEAD") },
		func() (sample, error) { return timed(ctx, dir, b.cliff) })
	if err == nil {
		ours := taken[0].median().seconds
		b.rows = append(b.rows,
			row{"reading the commits, against git log", seconds, ours, taken[1].median().seconds, 2},
			row{"reading the commits, against git-cliff", seconds, ours, taken[2].median().seconds, 1})
	}
	return err
}

func (b *bench) proveBackports(ctx context.Context, dir string, sources []string) error {
	cited, err := b.citedCommits(ctx, dir, sources)
	if err != nil {
		return err
	}
	list, settings := filepath.Join(b.work, "cited.txt"), filepath.Join(b.work, "evidence.toml")
	if err := errors.Join(os.WriteFile(list, cited, 0o644), os.WriteFile(settings, []byte("git_evidence = true\n"), 0o644)); err != nil {
		return err
	}
	show := append([]string{"show", "latest"}, sources...)
	taken, err := b.inTurn("with evidence, without, git patch-id",
		func() (sample, error) { return timed(ctx, b.work, b.annals, append(show, "--config", settings)...) },
		func() (sample, error) { return timed(ctx, b.work, b.annals, show...) },
		func() (sample, error) {
			return timed(ctx, dir, "sh", "-c", `git diff-tree --stdin -p < "$0" | git patch-id --stable`, list)
		})
	if err == nil {
		added := taken[0].median().seconds - taken[1].median().seconds
		b.rows = append(b.rows, row{"git_evidence, against git patch-id", seconds, added, taken[2].median().seconds, 1})
	}
	return err
}

var landedPR = regexp.MustCompile(`^Merge pull request #(\d+)|\(#(\d+)\)$`)

// citedCommits returns the input of git diff-tree for the commit of each PR that the notes cite.
func (b *bench) citedCommits(ctx context.Context, dir string, sources []string) (list []byte, err error) {
	var history notes.History
	exported, err := output(ctx, b.work, b.annals, append([]string{"export"}, sources...)...)
	if err == nil {
		err = json.Unmarshal(exported, &history)
	}
	log, logErr := output(ctx, dir, "git", "log", "--tags", "--format=%H %P%x09%s")
	if err != nil || logErr != nil {
		return nil, errors.Join(err, logErr)
	}
	numbers := map[string]bool{}
	for _, note := range allNotes(history.Releases) {
		for _, number := range note.PRs {
			numbers[strconv.Itoa(number)] = true
		}
		for _, ref := range note.Refs {
			numbers[ref.ID] = true
		}
	}
	for line := range strings.Lines(string(log)) {
		hashes, subject, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if match, own := landedPR.FindStringSubmatch(subject), strings.Fields(hashes); match != nil && numbers[match[1]+match[2]] {
			list = fmt.Appendln(list, strings.Join(own[:min(len(own), 2)], " ")) // a merge against its first parent
		}
	}
	return list, nil
}
