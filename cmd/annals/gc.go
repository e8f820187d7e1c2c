package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// Nearly all that a command reads lives to its end, so Go's defaults spend a fifth of its time on marking the same data.
const (
	// heapFloor is the memory up to which no garbage is collected.
	heapFloor = 220 << 20
	// Above it the heap may grow by so many percent. A build holds the most, and so grows the least.
	usualGrowth = 250
	buildGrowth = 125
)

// heapGrowth is the percentage in force.
var heapGrowth atomic.Int64

// collectSeldom leaves the user's own GOGC or GOMEMLIMIT in force.
func collectSeldom() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	heapGrowth.Store(usualGrowth)
	debug.SetMemoryLimit(heapFloor)
	debug.SetGCPercent(-1)
	leaveFloorIfOutgrown()
}

// leaveFloorIfOutgrown runs again after each collection, until the live heap needs more room than the floor leaves it.
func leaveFloorIfOutgrown() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if growth := heapGrowth.Load(); float64(live[0].Value.Uint64())*(1+float64(growth)/100) > heapFloor {
		debug.SetGCPercent(int(growth))
		debug.SetMemoryLimit(math.MaxInt64)
		return
	}
	runtime.AddCleanup(new(*int), func(struct{}) { leaveFloorIfOutgrown() }, struct{}{})
}
