// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
)

// Cores is the number of workers that keeps the machine busy.
func Cores() int { return runtime.GOMAXPROCS(0) }

// Each calls work for each number below count, on at most workers goroutines.
func Each(count, workers int, work func(i int)) {
	EachWith(count, workers, func() func(int) { return work })
}

// EachWith is Each for work that needs buffers of its own: each goroutine calls start once, and does what that returns.
func EachWith(count, workers int, start func() (work func(i int))) {
	var next atomic.Int64
	run := func() {
		work := start()
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	if min(count, workers) == 1 {
		run()
		return
	}
	var group sync.WaitGroup
	for range min(count, workers) {
		group.Go(run)
	}
	group.Wait()
}

// Try is Each for work that may fail. An error cancels the context of the other work, and no later number starts.
// Of several errors it returns that of the lowest number, so that the result does not depend on timing.
func Try(ctx context.Context, count, workers int, work func(ctx context.Context, i int) error) error {
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	var mutex sync.Mutex
	var first error
	var failedAt atomic.Int64
	failedAt.Store(int64(count))
	Each(count, workers, func(i int) {
		if ctx.Err() != nil || int64(i) > failedAt.Load() {
			return
		}
		err := work(running, i)
		if err == nil || running.Err() != nil && errors.Is(err, context.Canceled) {
			return
		}
		mutex.Lock()
		defer mutex.Unlock()
		if int64(i) < failedAt.Load() {
			first = err
			failedAt.Store(int64(i))
		}
		cancel()
	})
	return cmp.Or(first, ctx.Err())
}
