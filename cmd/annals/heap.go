package main

import "os"

// heapFloor returns bytes that are never touched, and so take no memory. The collector counts them while they are kept,
// and so does not run again and again while the heap is still small.
func heapFloor() []byte {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	return make([]byte, 96<<20)
}
