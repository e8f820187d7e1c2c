package site

import (
	"context"
	"sync"

	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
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
	for _, group := range groups(plan.Pages) {
		jobs = append(jobs, func(ctx context.Context) error { return s.renderGroup(ctx, group, unlessReplaced) })
	}
	for _, file := range plan.Files {
		jobs = append(jobs, func(context.Context) error { return emitFile(file, unlessReplaced) })
	}
	for _, name := range s.usersFiles() {
		jobs = append(jobs, func(context.Context) error { return s.emitUsersFile(name, emit) })
	}
	if err := runAll(ctx, jobs); err != nil {
		return err
	}
	return s.resources.emitAll(unlessReplaced)
}

// job is one independent piece of a build.
type job func(context.Context) error

// runAll starts the jobs in their order, and stops at the first error.
func runAll(ctx context.Context, jobs []job) error {
	return parallel.Try(ctx, len(jobs), parallel.Cores(), func(ctx context.Context, i int) error { return jobs[i](ctx) })
}

// plan plans the whole site, on every core.
func (s *Site) plan() planner.Plan {
	var judging sync.WaitGroup
	defer judging.Wait()
	judging.Go(func() { // the upgrade pages need this, and Prepare ends on one core
		for _, change := range s.tree.Catalog.Changes() {
			change.Effect()
		}
	})
	s.tree.Prepare()
	s.tree.PrepareNotes(parallel.Cores())
	parts := s.tree.AllParts()
	// Backwards, since the search index, near the end, takes longest.
	parallel.Each(len(parts), parallel.Cores(), func(i int) { parts[len(parts)-1-i].Plan() })
	var whole planner.Plan
	for _, part := range parts {
		whole.Pages, whole.Files = append(whole.Pages, part.Plan().Pages...), append(whole.Files, part.Plan().Files...)
	}
	return whole
}

// groups splits pages among Hugo instances. Hand-written pages that Hugo renders have the same file names in each
// version of the docs, so each version needs an instance. All other pages share one.
func groups(pages []planner.Page) (all [][]planner.Page) {
	places := map[urls.Path]int{}
	for _, page := range pages {
		const shared = urls.Path("/") // no version has this prefix
		key := shared
		if page.NeedsHugo() {
			key = page.Written.Prefix
		}
		if _, found := places[key]; !found {
			places[key], all = len(all), append(all, nil)
		}
		all[places[key]] = append(all[places[key]], page)
	}
	return all
}

func (s *Site) emitUsersFile(name string, emit Emit) error {
	data, err := folder.Read(s.files, s.usersFile(name))
	if err != nil {
		return err
	}
	return emit(name, data)
}

func emitFile(file planner.File, emit Emit) error {
	data, err := file.Data()
	if err != nil {
		return err
	}
	return emit(file.Path.File(), data)
}
