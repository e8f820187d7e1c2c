package preview

import (
	"context"
	"crypto/rand"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/annals/annals/generator/internal/base/diag"
)

// view is what the preview shows at one moment.
type view struct {
	// version names site. A browser whose page has another one reloads.
	version string
	site    *Site
	// lastGood is the last site before this one that rendered all it was asked for. It stands in for a page that fails.
	lastGood *Site
	// loadErrors are those of a later load than site's; pageErrors came from rendering site.
	loadErrors, pageErrors diag.List
	warnings               diag.List
	// failed names the files that have failed, in this site or an earlier one, and have not been seen to work since.
	failed []string
	// formerBases are those of earlier sites, the latest first. A tab may still be under one.
	formerBases []string
	// used says that site has rendered a page, checked that its warnings are known, and held that a load is under way.
	used, checked, held bool
	// outdated is closed when the view has been replaced.
	outdated chan struct{}
}

func (v view) errors() diag.List { return slices.Concat(v.loadErrors, v.pageErrors) }

// state holds the current view.
type state struct {
	mutex sync.Mutex
	view  view
}

func newState(site *Site) *state {
	return &state{view: view{version: rand.Text(), site: site, outdated: make(chan struct{})}}
}

func (s *state) update(change func(*view)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change(&s.view)
	close(s.view.outdated)
	s.view.outdated = make(chan struct{})
}

// current waits for a load that is under way, so that a page asked for after a save shows what was saved.
func (s *state) current(ctx context.Context) (view, error) {
	for {
		s.mutex.Lock()
		now := s.view
		s.mutex.Unlock()
		if !now.held {
			return now, ctx.Err()
		}
		select {
		case <-now.outdated:
		case <-ctx.Done():
			return view{}, ctx.Err()
		}
	}
}

// follow calls visit with the current view and then with each later one, until ctx ends or visit fails.
func (s *state) follow(ctx context.Context, visit func(view) error) error {
	for {
		now, err := s.current(ctx)
		if err == nil {
			err = visit(now)
		}
		if err != nil {
			return err
		}
		select {
		case <-now.outdated:
		case <-ctx.Done():
		}
	}
}

func (s *state) hold() { s.update(func(v *view) { v.held = true }) }

func (s *state) replace(site *Site, err error) {
	s.update(func(v *view) {
		if err != nil {
			v.loadErrors, v.held = diagnosticsOf(err), false
			return
		}
		if v.used && v.pageErrors == nil {
			v.lastGood = v.site
		}
		former := slices.DeleteFunc(withFirst(v.formerBases, v.site.Base), func(base string) bool { return base == site.Base })
		*v = view{version: rand.Text(), site: site, lastGood: v.lastGood, failed: v.failed, formerBases: former, outdated: v.outdated}
	})
}

// withFirst returns a new list that starts with name, has it once, and is not long.
func withFirst(names []string, name string) []string {
	const maxLength = 32
	others := slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
	return slices.Concat([]string{name}, others[:min(len(others), maxLength)])
}

// rendered records whether a file of site failed.
func (s *state) rendered(site *Site, name string, failure diag.List) {
	s.update(func(v *view) {
		if failure != nil {
			v.failed = withFirst(v.failed, name)
		}
		if v.site == site {
			v.used = true
			if failure != nil {
				v.pageErrors = failure
			}
		}
	})
}

// retry renders the files that have failed, until one fails again. That a site loads does not show that they work.
func (s *state) retry(ctx context.Context, now view) {
	for _, name := range now.failed {
		_, _, err := now.site.File(ctx, name)
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			s.rendered(now.site, name, diagnosticsOf(err))
			return
		}
		s.update(func(v *view) {
			v.failed = slices.DeleteFunc(slices.Clone(v.failed), func(other string) bool { return other == name })
		})
	}
}

// headStart is how long the warnings of a new site wait for its first page, with which they would share the cores.
const headStart = 250 * time.Millisecond

func outdatedWithin(limit time.Duration, v view) bool {
	select {
	case <-v.outdated:
		return true
	case <-time.After(limit):
		return false
	}
}

// report works out each site's warnings, and calls notify whenever the errors or warnings change.
func (s *state) report(ctx context.Context, notify func(diag.List)) error {
	var reported diag.List
	return s.follow(ctx, func(now view) error {
		if !now.checked {
			if !now.used && outdatedWithin(headStart, now) {
				return nil
			}
			s.retry(ctx, now)
			warnings := now.site.Diagnostics()
			s.update(func(v *view) {
				if v.site == now.site {
					v.warnings, v.checked = warnings, true
				}
			})
			runtime.GC() // the last site is garbage now, and nobody waits; otherwise a later save would pay for it
		} else if found := slices.Concat(now.errors(), now.warnings); !slices.Equal(found, reported) {
			reported = found
			notify(found)
		}
		return nil
	})
}
