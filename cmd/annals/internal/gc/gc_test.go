package gc

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
)

// A limit that stayed would make a large site collect garbage without pause.
func TestTheFloorHoldsOnlyWhileTheHeapIsSmall(t *testing.T) {
	runtime.GC()
	tune()
	runtime.GC()
	if limit := debug.SetMemoryLimit(-1); limit != floor {
		t.Fatalf("a small heap has the limit %d", limit)
	}
	live := make([]byte, floor/2)
	for tries := 0; debug.SetMemoryLimit(-1) != math.MaxInt64; tries++ {
		if tries == 1000 {
			t.Fatal("a large heap still has the limit")
		}
		runtime.GC()
	}
	runtime.KeepAlive(live)
	if percent := debug.SetGCPercent(100); percent != usualGrowth {
		t.Errorf("it may grow by %d%%", percent)
	}
}
