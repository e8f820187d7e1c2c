package main

import "os"

// heapFloor is never touched, so it takes no memory. The collector counts it, and so does not run again and again
// while the heap is still small.
var heapFloor []byte

func raiseHeapFloor() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		heapFloor = make([]byte, 96<<20)
	}
}
