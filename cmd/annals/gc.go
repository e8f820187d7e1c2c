package main

import (
	"os"
	"runtime/debug"
)

// How far the heap may grow, in percent, before garbage is collected. Nearly all that a command reads lives to its end,
// so Go's default of 100 spends a fifth of a short command on marking. A build holds the most, and so grows the least.
const (
	usualGCPercent = 250
	buildGCPercent = 125
)

// setGCPercent leaves the user's own GOGC in force.
func setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
