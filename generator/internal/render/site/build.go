package site

import (
	"context"
	"slices"

	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/tree"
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
	unlessReplaced := s.rejectDebris(func(name string, data []byte) error {
		if s.usersFile(name) != "" {
			return nil
		}
		return emit(name, data)
	})
	var jobs []job
	for _, batch := range batches(plan.Pages) {
		jobs = append(jobs, func(ctx context.Context) error { return s.renderBatch(ctx, batch, unlessReplaced) })
	}
	for _, file := range plan.Files {
		jobs = append(jobs, func(context.Context) error { return emitFile(file, unlessReplaced) })
	}
	for _, name := range s.usersFiles() {
		jobs = append(jobs, func(context.Context) error { return s.emitUsersFile(name, emit) })
	}
	return runAll(ctx, jobs)
}

// job is one independent piece of a build.
type job func(context.Context) error

// runAll starts the jobs in their order, and stops at the first error.
func runAll(ctx context.Context, jobs []job) error {
	return parallel.Try(ctx, len(jobs), workers(), func(ctx context.Context, i int) error { return jobs[i](ctx) })
}

func workers() int { return min(parallel.Cores(), mostWorkers) }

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

// batches cuts pages into batches. Those whose text Hugo renders may refer to each other, so each version's stay together.
func batches(pages []tree.Page) (all [][]tree.Page) {
	var others []tree.Page
	places := map[urls.Path]int{}
	for _, page := range pages {
		if !page.NeedsHugo() {
			others = append(others, page)
			continue
		}
		if _, found := places[page.Group()]; !found {
			places[page.Group()], all = len(all), append(all, nil)
		}
		all[places[page.Group()]] = append(all[places[page.Group()]], page)
	}
	return slices.AppendSeq(all, slices.Chunk(others, batchSize))
}

func (s *Site) emitUsersFile(name string, emit Emit) error {
	data, err := folder.Read(s.files, s.usersFile(name))
	if err != nil {
		return err
	}
	return emit(name, data)
}

func emitFile(file tree.File, emit Emit) error {
	data, err := file.Data()
	if err != nil {
		return err
	}
	return emit(file.Path.File(), data)
}
