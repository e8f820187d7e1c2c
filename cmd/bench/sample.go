package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// sample is one run. Memory is 0 where the system does not report it.
type sample struct{ seconds, memory, bytes, files float64 }

type samples []sample

// median takes each figure by itself.
func (s samples) median() sample {
	of := func(figure func(sample) float64) float64 {
		values := make([]float64, len(s))
		for i, one := range s {
			values[i] = figure(one)
		}
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return sample{
		of(func(one sample) float64 { return one.seconds }),
		of(func(one sample) float64 { return one.memory }),
		of(func(one sample) float64 { return one.bytes }),
		of(func(one sample) float64 { return one.files }),
	}
}

// inTurn runs each of the sides, round after round, so that a change in the machine's speed affects all alike.
func (b *bench) inTurn(label string, sides ...func() (sample, error)) ([]samples, error) {
	taken := make([]samples, len(sides))
	for run := range b.runs {
		fmt.Fprintf(os.Stderr, "%s, run %d:", label, run+1)
		for i, side := range sides {
			one, err := side()
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(os.Stderr, " %s", seconds(one.seconds))
			taken[i] = append(taken[i], one)
		}
		fmt.Fprintln(os.Stderr)
	}
	return taken, nil
}

func timed(ctx context.Context, dir, program string, args ...string) (sample, error) {
	command := exec.CommandContext(ctx, program, args...)
	var complaints bytes.Buffer
	command.Dir, command.Stderr = dir, &complaints
	flushWrites()
	start := time.Now()
	if err := command.Run(); err != nil {
		return sample{}, failure(command, err, &complaints)
	}
	return sample{seconds: time.Since(start).Seconds(), memory: peakMemory(command.ProcessState)}, nil
}

// newOutput names a folder that does not exist. None is removed while a measure runs: on some file systems, that
// would slow the next run.
func (b *bench) newOutput() string {
	b.outputs = append(b.outputs, filepath.Join(b.work, fmt.Sprint("output-", len(b.outputs))))
	return b.outputs[len(b.outputs)-1]
}

func (b *bench) removeOutputs() (err error) {
	for _, dir := range b.outputs {
		err = errors.Join(err, os.RemoveAll(dir))
	}
	b.outputs = nil
	return err
}

func (s sample) withSizeOf(dir string) (sample, error) {
	err := filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			s.files++
			s.bytes += float64(info.Size())
		}
		return err
	})
	return s, err
}
