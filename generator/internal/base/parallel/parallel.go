// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Cores is the number of workers that keeps the machine busy.
func Cores() int { return runtime.GOMAXPROCS(0) }

// Each calls work for each number below count, on at most so many goroutines.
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

// Try is Each for work that may fail. The first error ends the context of the rest, and is returned.
func Try(ctx context.Context, count, workers int, work func(ctx context.Context, i int) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var first error
	var once sync.Once
	Each(count, workers, func(i int) {
		err := ctx.Err()
		if err == nil {
			err = work(ctx, i)
		}
		if err != nil {
			once.Do(func() { first = err })
			stop()
		}
	})
	return first
}
