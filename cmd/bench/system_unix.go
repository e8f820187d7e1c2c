//go:build unix

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
)

// flushWrites ends the disk writes of the run before. It also lowers this program's own peak memory to what it now
// uses, since Linux starts a child's peak at its parent's.
func flushWrites() {
	syscall.Sync()
	debug.FreeOSMemory()
	if runtime.GOOS == "linux" {
		_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // without it, a small peak reads too high
	}
}

// peakMemory is in bytes.
func peakMemory(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}
