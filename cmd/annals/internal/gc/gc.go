// Package gc tunes the garbage collector. Nearly all that a command reads lives to its end, so Go's defaults spend a
// fifth of its time on marking the same data. The user's own GOGC or GOMEMLIMIT stays in force.
package gc

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	// floor is the memory up to which no garbage is collected.
	floor = 240 << 20
	// Above it the heap may grow by so many percent. A build holds the most, and so grows the least.
	usualGrowth = 250
	buildGrowth = 125
)

var growth atomic.Int64

// This is no call from main, since the other packages allocate 30 MB before that starts.
func init() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		tune()
	}
}

func tune() {
	growth.Store(usualGrowth)
	debug.SetMemoryLimit(floor)
	debug.SetGCPercent(-1)
	leaveFloorIfOutgrown()
}

// ExpectBuild is to be called before the sources are read.
func ExpectBuild() { growth.Store(buildGrowth) }

// leaveFloorIfOutgrown runs again after each collection, until the live heap needs more room than the floor leaves it.
func leaveFloorIfOutgrown() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if percent := growth.Load(); float64(live[0].Value.Uint64())*(1+float64(percent)/100) > floor {
		debug.SetGCPercent(int(percent))
		debug.SetMemoryLimit(math.MaxInt64)
		return
	}
	runtime.AddCleanup(new(*int), func(struct{}) { leaveFloorIfOutgrown() }, struct{}{})
}
