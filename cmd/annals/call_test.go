package main

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
)

// `status N PROGRAM ARG...` runs a program and checks its exact exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// `call [N] annals ARG...` checks that annals ends with the status N, or 0. The calls of a script share a process, since
// starting one takes longer than most commands. What needs standard input or a signal uses exec or status.
func call(ts *testscript.TestScript, negated bool, args []string) {
	want := "0"
	if args[0] != "annals" {
		want, args = args[0], args[1:]
	}
	if negated || args[0] != "annals" {
		ts.Fatalf("usage: call [N] annals ARG...")
	}
	w := workerOf(ts)
	ts.Check(w.requests.Encode(request{ts.MkAbs("."), args[1:]}))
	var stderr string
	var reading sync.WaitGroup
	reading.Go(func() { stderr, _ = readAnswer(w.stderr) })
	stdout, got := readAnswer(w.stdout)
	reading.Wait()
	fmt.Fprint(ts.Stdout(), stdout)
	fmt.Fprint(ts.Stderr(), stderr)
	if got != want {
		ts.Fatalf("exit status %q, want %s", got, want)
	}
}

type request struct {
	Dir  string
	Args []string
}

// work is a worker's main. After each command it writes a zero byte, the status and a line end to both outputs.
func work() {
	for requests := gob.NewDecoder(os.Stdin); ; {
		var next request
		if requests.Decode(&next) != nil || os.Chdir(next.Dir) != nil || os.Setenv("PWD", next.Dir) != nil {
			return
		}
		status := run(context.Background(), append([]string{}, next.Args...), os.Stdout, os.Stderr) // for nil, cobra reads os.Args
		fmt.Fprintf(io.MultiWriter(os.Stdout, os.Stderr), "\x00%d\n", status)
	}
}

// readAnswer returns no status if the worker has died.
func readAnswer(output *bufio.Reader) (text, status string) {
	text, _ = output.ReadString(0)
	status, _ = output.ReadString('\n')
	return strings.TrimSuffix(text, "\x00"), strings.TrimSpace(status)
}

type worker struct {
	env            []string
	requests       *gob.Encoder
	stdout, stderr *bufio.Reader
}

// workers holds the latest worker of each script.
var workers sync.Map

// workerOf starts a new worker whenever the environment has changed, since a variable such as TZ is read only once.
func workerOf(ts *testscript.TestScript) *worker {
	var env []string
	for _, variable := range reflect.ValueOf(ts).Elem().FieldByName("env").Seq2() { // no method lists them
		env = append(env, variable.String())
	}
	if last, found := workers.Load(ts); found && slices.Equal(last.(*worker).env, env) {
		return last.(*worker)
	}
	process := exec.Command("annals-worker")
	process.Env = append(slices.Clone(env), "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	stdin, inErr := process.StdinPipe()
	stdout, outErr := process.StdoutPipe()
	stderr, errErr := process.StderrPipe()
	ts.Check(errors.Join(inErr, outErr, errErr, process.Start()))
	ts.Defer(func() { _, _ = stdin.Close(), process.Wait() }) // each call has checked its own result
	w := &worker{env, gob.NewEncoder(stdin), bufio.NewReader(stdout), bufio.NewReader(stderr)}
	workers.Store(ts, w)
	return w
}
