package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const (
	pollEvery = 4 * time.Millisecond
	// rest lets a server finish what it does after a page, as it would while a person reads.
	rest = time.Second
)

// server is a running preview, annals' or Hugo's.
type server struct {
	// running ends when the program does, with its complaints as the cause.
	running context.Context
	pid     int
	origin  string
	edit    edit
	edits   int
	// startup is the time until it gave the page of the edit.
	startup sample
	stop    func()
}

func startServer(ctx context.Context, e edit, dir, program string, args ...string) (*server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().(*net.TCPAddr)
	_ = listener.Close()

	running, end := context.WithCancelCause(ctx)
	command := exec.CommandContext(running, program, append(args, "--bind", "127.0.0.1", "--port", strconv.Itoa(address.Port))...)
	var complaints bytes.Buffer
	command.Dir, command.Stderr = dir, &complaints
	flushWrites()
	start := time.Now()
	if err := command.Start(); err != nil {
		end(err)
		return nil, err
	}
	ended := make(chan struct{})
	go func() {
		end(failure(command, errors.Join(command.Wait(), errors.New("it has ended")), &complaints))
		close(ended)
	}()
	s := &server{running: running, pid: command.Process.Pid, origin: "http://" + address.String() + "/", edit: e, stop: func() { end(nil); <-ended }}
	if s.startup, err = s.await(start, ""); err != nil {
		s.stop()
	}
	return s, err
}

// await asks for the page until it has the word.
func (s *server) await(start time.Time, word string) (sample, error) {
	ctx, cancel := context.WithTimeoutCause(s.running, 5*time.Minute, fmt.Errorf("/%s never showed %q", s.edit.page, word))
	defer cancel()
	for ctx.Err() == nil {
		time.Sleep(pollEvery)
		if page, ok := fetch(ctx, s.origin+s.edit.page); ok && bytes.Contains(page, []byte(word)) {
			return sample{seconds: time.Since(start).Seconds()}, nil
		}
	}
	return sample{}, context.Cause(ctx)
}

func fetch(ctx context.Context, url string) ([]byte, bool) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, false
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, false
	}
	defer func() { _ = response.Body.Close() }()
	page, err := io.ReadAll(response.Body)
	return page, err == nil && response.StatusCode == http.StatusOK
}

// save times one edit, from writing the file to the page that shows it.
func (s *server) save() (sample, error) {
	s.edits++
	text, mark, err := s.edit.prepare(s.edits)
	start := time.Now()
	if err == nil {
		err = os.WriteFile(s.edit.file, text, 0o666)
	}
	if err != nil {
		return sample{}, err
	}
	return s.await(start, strings.TrimSpace(mark))
}

func (s *server) saveAfterRest() (sample, error) {
	time.Sleep(rest)
	return s.save()
}

// previewing returns a function that starts annals on a copy of the sources.
func (b *bench) previewing(ctx context.Context) (func() (*server, error), error) {
	dir, copies, err := b.copySources()
	if err != nil {
		return nil, err
	}
	e, err := findEdit(dir, b.history.Releases)
	return func() (*server, error) {
		return startServer(ctx, e, b.work, b.annals, append([]string{"serve"}, copies...)...)
	}, err
}

func (b *bench) serve(ctx context.Context) error {
	start, err := b.previewing(ctx)
	if err != nil {
		return err
	}
	starts, err := b.inTurn("serve: start", func() (sample, error) {
		s, err := start()
		if err != nil {
			return sample{}, err
		}
		s.stop()
		return s.startup, nil
	})
	if err != nil {
		return err
	}
	saves, err := b.saves(ctx, start)
	if err != nil {
		return err
	}
	err = errors.Join(
		b.againstBaseline(ctx, "serve: start to the first page", starts[0], 0.05),
		b.againstBaseline(ctx, "serve: save to the page", saves[0], 0.015))
	b.rows = append(b.rows, row{"serve: save to the page, against hugo server", seconds, saves[0].median().seconds, saves[1].median().seconds, 1})
	return err
}

func (b *bench) saves(ctx context.Context, start func() (*server, error)) ([]samples, error) {
	ours, err := start()
	if err != nil {
		return nil, err
	}
	defer ours.stop()
	hugo, err := startServer(ctx, ours.edit.inBaseline(b.hugoSite), b.hugoSite, b.hugo, "server", "--renderToMemory")
	if err != nil {
		return nil, err
	}
	defer hugo.stop()
	return b.inTurn("serve: save, hugo server", ours.saveAfterRest, hugo.saveAfterRest)
}

// memory compares the last tenth of the edits with the second: the first is for the heap to find its size.
func (b *bench) memory(ctx context.Context) error {
	start, err := b.previewing(ctx)
	if err != nil {
		return err
	}
	s, err := start()
	if err != nil {
		return err
	}
	defer s.stop()
	var tenths [10]samples
	for i := range b.edits {
		taken, err := s.save()
		if err == nil {
			taken.memory, err = residentMemory(ctx, s.pid)
		}
		if err != nil {
			return err
		}
		if i%100 == 0 {
			fmt.Fprintf(os.Stderr, "edit %d: %s\n", i+1, megabytes(taken.memory))
		}
		tenths[i*10/b.edits] = append(tenths[i*10/b.edits], taken)
	}
	name := fmt.Sprintf("serve: memory after %d edits, against %d", b.edits, b.edits/5)
	b.rows = append(b.rows, row{name, megabytes, tenths[9].median().memory, tenths[1].median().memory, 1.1})
	return nil
}

func residentMemory(ctx context.Context, pid int) (float64, error) {
	text, err := output(ctx, "", "ps", "-o", "rss=", "-p", strconv.Itoa(pid))
	if err != nil {
		return 0, err
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	return kibibytes * 1024, err
}
