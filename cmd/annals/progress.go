package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-isatty"

	"github.com/annals/annals/generator"
)

// progress is one line of a terminal that is written over. Only cloning may be called concurrently.
type progress struct {
	w        io.Writer
	terminal bool
	width    int
	shown    time.Time
	mutex    sync.Mutex
}

func newProgress(w io.Writer) *progress { return &progress{w: w, terminal: isTerminal(w)} }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && os.Getenv("TERM") != "dumb" && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

// show writes over the line, at most ten times a second. In a log it writes nothing.
func (p *progress) show(format string, args ...any) {
	if !p.terminal || time.Since(p.shown) < time.Second/10 {
		return
	}
	// A line that wraps could not be written over.
	text := fmt.Sprintf("%.79s", generator.Printable(fmt.Sprintf(format, args...)))
	p.width, p.shown = max(p.width, len([]rune(text))), time.Now()
	fmt.Fprintf(p.w, "\r%-*s", p.width, text)
}

// step is show for work so long that a log should have a line for each step.
func (p *progress) step(format string, args ...any) {
	if p.terminal {
		p.show(format, args...)
	} else {
		fmt.Fprintln(p.w, generator.Printable(fmt.Sprintf(format, args...)))
	}
}

// cloning prints a line for each repository, and on a terminal git's progress below those.
func (p *progress) cloning(url, step string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch step {
	case generator.CloneStarted:
		p.clear()
		fmt.Fprintf(p.w, "Fetching %s\n", generator.Printable(url))
	case generator.CloneEnded:
		p.clear()
	default:
		p.show("%s (%s)", step, url)
	}
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprintf(p.w, "\r%s\r", strings.Repeat(" ", p.width))
	}
	p.width, p.shown = 0, time.Time{}
}
