// Command bench measures annals on your own notes, against what a Hugo user would make of them: a content file for
// each note, taxonomies, the stock hugo command, and Pagefind. Run it in annals' repository:
//
//	go run ./cmd/bench [flags] SOURCE...
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/annals/annals/generator/notes"
)

// A measure adds its rows to the table.
type measure struct {
	name          string
	needsBaseline bool
	take          func(*bench, context.Context) error
}

var measures = []measure{
	{"build", true, (*bench).build},
	{"serve", true, (*bench).serve},
	{"query", true, (*bench).queries},
	{"snapshot", true, (*bench).snapshots},
	{"scale", false, (*bench).scale},
	{"shapes", false, (*bench).shapes},
	{"memory", false, (*bench).memory},
	{"git", false, (*bench).git},
	{"pages", false, (*bench).pages},
	{"manual", false, (*bench).manual},
}

type bench struct {
	tools
	runs, edits, shapeNotes, commits int
	// clone is the checkout of the sources, if the user has named it.
	clone string
	// manualCheckout has the manual to measure against mkdocs, if the user has named one.
	manualCheckout string
	// work is a temporary folder, and the working folder of every program that is run.
	work    string
	sources []string
	history notes.History
	// hugoSite is the baseline's source folder, and baseline its runs so far.
	hugoSite string
	baseline samples
	outputs  []string
	rows     []row
}

func main() {
	b := new(bench)
	var names []string
	for _, m := range measures {
		names = append(names, m.name)
	}
	only := flag.String("only", strings.Join(names, ","), "the `measures` to take")
	dir := flag.String("dir", "", "work under this `folder` (default: the system's temporary one)")
	flag.IntVar(&b.runs, "runs", 3, "how often to take each measure")
	flag.IntVar(&b.edits, "edits", 1000, "the number of edits for the measure of the preview's memory")
	flag.IntVar(&b.shapeNotes, "shape", 50_000, "the notes in the one huge release; the long history has a tenth as many releases")
	flag.IntVar(&b.commits, "commits", 30_000, "the commits in the generated repository")
	flag.StringVar(&b.clone, "clone", "", "measure git in this `checkout`, which holds the sources, instead of a generated one")
	flag.StringVar(&b.manualCheckout, "manual", "", "a `checkout` with a docs folder and a CHANGELOG.md, for the measure against mkdocs")
	flag.StringVar(&b.cliff, "cliff", "", "use this `binary` instead of installing "+cliffPackage)
	flag.StringVar(&b.annals, "annals", "", "use this `binary` instead of building annals")
	flag.StringVar(&b.earlier, "earlier", "", "also measure the build of this `binary`, such as that of the last release")
	flag.StringVar(&b.hugo, "hugo", "", "use this `binary` instead of building the hugo of go.mod")
	flag.StringVar(&b.pagefind, "pagefind", "", "use this `binary` instead of installing "+pagefindPackage)
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: go run ./cmd/bench [flags] SOURCE...")
		flag.PrintDefaults()
	}
	flag.Parse()
	wanted := strings.Split(*only, ",")
	unknown := slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(names, name) })
	if flag.NArg() == 0 || unknown || b.runs < 1 || b.edits < 10 || b.shapeNotes < 100 {
		flag.Usage()
		os.Exit(2)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := b.run(ctx, *dir, flag.Args(), slices.DeleteFunc(measures, func(m measure) bool { return !slices.Contains(wanted, m.name) }))
	stop()
	printTable(os.Stdout, b.rows)
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(ctx context.Context, dir string, sources []string, chosen []measure) (err error) {
	if b.work, err = os.MkdirTemp(dir, "annals-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.work)) }()
	b.sources = sources
	paths := []*string{&b.work, &b.annals, &b.earlier, &b.hugo, &b.pagefind, &b.cliff, &b.clone}
	for i := range b.sources {
		paths = append(paths, &b.sources[i])
	}
	if err := makeAbsolute(paths); err != nil {
		return err
	}
	if err := b.prepare(ctx, slices.ContainsFunc(chosen, func(m measure) bool { return m.needsBaseline })); err != nil {
		return err
	}
	for _, m := range chosen {
		if err := errors.Join(m.take(b, ctx), b.removeOutputs()); err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
	}
	return nil
}

func makeAbsolute(paths []*string) (err error) {
	for _, path := range paths {
		if *path != "" && err == nil {
			*path, err = filepath.Abs(*path)
		}
	}
	return err
}

func (b *bench) prepare(ctx context.Context, withBaseline bool) error {
	if err := b.findTools(ctx, withBaseline); err != nil {
		return err
	}
	exported, err := output(ctx, b.work, b.annals, append([]string{"export"}, b.sources...)...)
	if err == nil {
		err = json.Unmarshal(exported, &b.history)
	}
	if err != nil {
		return err
	}
	b.history.Releases = slices.DeleteFunc(b.history.Releases, func(r *notes.Release) bool { return r.Version == notes.Unreleased })
	count := len(allNotes(b.history.Releases))
	if count == 0 {
		return errors.New("the sources have no release with a note")
	}
	fmt.Printf("%d releases, %d notes; %s/%s, %d cores, %s; medians of %d runs\n\n",
		len(b.history.Releases), count, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.runs)
	if !withBaseline {
		return nil
	}
	b.hugoSite = filepath.Join(b.work, "baseline")
	return writeHugoSite(b.hugoSite, b.history.Releases)
}

func allNotes(releases []*notes.Release) (all []*notes.Note) {
	for _, release := range releases {
		all = append(all, release.Notes...)
	}
	return all
}
