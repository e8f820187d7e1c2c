package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/annals/annals/generator/notes"
)

// writing returns a side that runs a binary of annals into an empty folder.
func (b *bench) writing(ctx context.Context, binary string, args ...string) func() (sample, error) {
	return func() (sample, error) {
		out := b.newOutput()
		taken, err := timed(ctx, b.work, binary, slices.Concat(args, []string{"-o", out})...)
		if err != nil {
			return taken, err
		}
		return taken.withSizeOf(out)
	}
}

func (b *bench) building(ctx context.Context, binary string, sources ...string) func() (sample, error) {
	// Feeds and the sitemap need a host.
	return b.writing(ctx, binary, append([]string{"build", "--base-url", "https://example.com/"}, sources...)...)
}

func (b *bench) build(ctx context.Context) error {
	label := "build, baseline"
	sides := []func() (sample, error){b.building(ctx, b.annals, b.sources...), func() (sample, error) { return b.buildBaseline(ctx) }}
	if b.earlier != "" {
		label, sides = label+", earlier build", append(sides, b.building(ctx, b.earlier, b.sources...))
	}
	taken, err := b.inTurn(label, sides...)
	if err != nil {
		return err
	}
	baseline := taken[1].median()
	addRows := func(name string, ours sample, maxTime, maxMemory float64) {
		b.rows = append(b.rows,
			row{name + ", against the baseline", seconds, ours.seconds, baseline.seconds, maxTime},
			row{name + ": peak memory", megabytes, ours.memory, baseline.memory, maxMemory},
			row{name + ": size of the output", megabytes, ours.bytes, baseline.bytes, 0},
			row{name + ": files", count, ours.files, baseline.files, 0})
	}
	addRows("build", taken[0].median(), 0.2, 1)
	if b.earlier != "" {
		addRows("earlier build", taken[2].median(), 0, 0)
	}
	return nil
}

// queries asks for the widest upgrade there is, and for a PR from the middle of the history.
func (b *bench) queries(ctx context.Context) error {
	newest := b.history.Releases[0]
	own := slices.DeleteFunc(slices.Clone(b.history.Releases), func(r *notes.Release) bool { return r.Product != newest.Product })
	calls := [][]string{{"diff", nameOf(own[len(own)-1]), nameOf(newest)}, {"check"}}
	if listed := slices.DeleteFunc(allNotes(own), func(note *notes.Note) bool { return len(note.PRs) == 0 }); len(listed) > 0 {
		calls = slices.Insert(calls, 1, []string{"which", strconv.Itoa(listed[len(listed)/2].PRs[0])})
	}
	for _, call := range calls {
		taken, err := b.inTurn(fmt.Sprint(call), func() (sample, error) { return timed(ctx, b.work, b.annals, slices.Concat(call, b.sources)...) })
		if err == nil {
			err = b.againstBaseline(ctx, call[0], taken[0], 0.05)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func nameOf(release *notes.Release) string {
	if release.Product == "" {
		return release.Version
	}
	return release.Product + "@" + release.Version
}

func (b *bench) snapshots(ctx context.Context) error {
	taken, err := b.inTurn("snapshot --all", b.writing(ctx, b.annals, append([]string{"snapshot", "--all"}, b.sources...)...))
	if err != nil {
		return err
	}
	err = b.againstBaseline(ctx, "snapshot --all", taken[0], 2)
	b.rows = append(b.rows, row{name: "snapshot --all: size of the output", unit: megabytes, value: taken[0].median().bytes})
	return err
}

// scale compares two generated histories, so that both are in one format.
func (b *bench) scale(ctx context.Context) error {
	made := newMaker(b.history.Releases)
	small, large, err := b.grow(ctx, "ten times the history", made.repeated(1), made.repeated(10))
	if err == nil {
		b.rows = append(b.rows,
			row{"ten times the history, against once", seconds, large.seconds, small.seconds, 12},
			row{"ten times the history: peak memory", megabytes, large.memory, small.memory, 10},
			row{"ten times the history: size of the output", megabytes, large.bytes, small.bytes, 0})
	}
	return err
}

// shapes allows the time a fifth more growth than the output has, as scale does.
func (b *bench) shapes(ctx context.Context) error {
	made := newMaker(b.history.Releases)
	for _, shape := range []struct {
		name         string
		small, large writer
	}{
		{fmt.Sprintf("one release of %d notes", b.shapeNotes), made.shaped(1, b.shapeNotes/10), made.shaped(1, b.shapeNotes)},
		{fmt.Sprintf("%d releases of three notes", b.shapeNotes/10), made.shaped(b.shapeNotes/100, 3), made.shaped(b.shapeNotes/10, 3)},
	} {
		small, large, err := b.grow(ctx, shape.name, shape.small, shape.large)
		if err != nil {
			return err
		}
		b.rows = append(b.rows,
			row{shape.name + ", against a tenth", seconds, large.seconds, small.seconds, 1.2 * large.bytes / small.bytes},
			row{shape.name + ": size of the output", megabytes, large.bytes, small.bytes, 0})
	}
	return nil
}

func (b *bench) grow(ctx context.Context, label string, writeSmall, writeLarge writer) (small, large sample, _ error) {
	var sides []func() (sample, error)
	for _, write := range []writer{writeSmall, writeLarge} {
		dir := b.newOutput()
		if err := write(dir); err != nil {
			return small, large, err
		}
		sides = append(sides, b.building(ctx, b.annals, dir))
	}
	taken, err := b.inTurn(label, sides...)
	if err != nil {
		return small, large, err
	}
	return taken[0].median(), taken[1].median(), nil
}
