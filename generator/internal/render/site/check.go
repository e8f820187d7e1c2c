package site

import (
	"context"
	"maps"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/render/planner"
)

// Check finds what Build would fail on. The built-in templates cannot fail, so with those it renders only the
// hand-written pages.
func (s *Site) Check(ctx context.Context) error {
	errs := []error{s.Clashes()}
	for _, name := range s.usersFiles() {
		errs = append(errs, folder.CanRead(s.files, s.usersFile(name)))
	}
	return diag.Join(append(errs, s.tryPages(ctx))...)
}

func (s *Site) tryPages(ctx context.Context) error {
	pages := slices.DeleteFunc(s.tree.WrittenPages(), func(p planner.Page) bool { return !p.NeedsHugo() || p.IsOld() })
	if s.tree.Theme.HasOwnTemplates() {
		pages = s.plan().Pages
	}
	all := groups(pages)
	return parallel.Try(ctx, len(all), parallel.Cores(), func(ctx context.Context, i int) error { return s.renderGroup(ctx, all[i], discard) })
}

// Clashes reports the user's files that stand where the site needs a folder, or need one where it has a file.
func (s *Site) Clashes() error {
	paths := map[string]string{}
	for _, name := range s.usersFiles() {
		paths[name] = s.usersFile(name)
	}
	return s.tree.Clashes(paths)
}

// usersFiles returns the names under which files of static/ and content/ are published.
func (s *Site) usersFiles() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(s.tree.Theme.Static)), maps.Keys(s.tree.Manual.OwnFiles()))
	slices.Sort(names)
	return slices.Compact(names)
}
