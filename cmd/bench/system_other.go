//go:build !unix

package main

import "os"

func flushWrites() {}

func peakMemory(*os.ProcessState) float64 { return 0 }
