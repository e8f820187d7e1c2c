package site

import (
	"context"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/annals/annals/generator/internal/folder"
	"github.com/annals/annals/generator/internal/parallel"
	"github.com/annals/annals/generator/internal/tree"
)

const (
	// batchSize bounds the pages that one Hugo instance holds, and so the memory of a build.
	batchSize = 2000
	// mostWorkers bounds the instances that run side by side.
	mostWorkers = 8
)

// Emit receives one file of a site. It is called concurrently, and must not keep data.
type Emit = func(name string, data []byte) error

// Build renders every file of the site.
func (s *Site) Build(ctx context.Context, emit Emit) error {
	plan := s.plan()
	// A file of static/ replaces the one that annals would make.
	unlessReplaced := func(name string, data []byte) error {
		if s.usersFile(name) != "" {
			return nil
		}
		return emit(name, data)
	}
	work, ctx := errgroup.WithContext(ctx)
	work.SetLimit(workers())
	for _, batch := range batches(plan.Pages) {
		work.Go(func() error { return s.render(ctx, batch, unlessReplaced) })
	}
	for _, file := range plan.Files {
		work.Go(func() error { return emitFile(ctx, file, unlessReplaced) })
	}
	users := maps.Clone(s.tree.Theme.Static)
	maps.Copy(users, s.tree.Content.Files)
	for name := range users {
		work.Go(func() error {
			data, err := folder.Read(s.files, s.usersFile(name))
			if err != nil {
				return err
			}
			return emit(name, data)
		})
	}
	return work.Wait()
}

func workers() int { return min(runtime.GOMAXPROCS(0), mostWorkers) }

// plan plans the whole site, on every core.
func (s *Site) plan() tree.Plan {
	s.tree.Prepare()
	s.tree.PrepareNotes(workers())
	parts := s.tree.Parts()
	// Backwards, since the search index, near the end, takes longest.
	parallel.Each(len(parts), workers(), func(i int) { parts[len(parts)-1-i]() })
	var whole tree.Plan
	for _, part := range parts {
		whole.Pages, whole.Files = append(whole.Pages, part().Pages...), append(whole.Files, part().Files...)
	}
	return whole
}

// batches cuts pages into batches, with all hand-written ones in the first.
func batches(pages []tree.Page) [][]tree.Page {
	written := slices.DeleteFunc(slices.Clone(pages), func(p tree.Page) bool { return p.Doc == nil })
	others := slices.DeleteFunc(pages, func(p tree.Page) bool { return p.Doc != nil })
	all := slices.Collect(slices.Chunk(others, batchSize))
	all[0] = append(written, all[0]...)
	return all
}

func emitFile(ctx context.Context, file tree.File, emit Emit) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	data, err := file.Data()
	if err != nil {
		return err
	}
	return emit(file.Path.File(), data)
}
