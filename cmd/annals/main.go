// Command annals turns a project's release notes into a website.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/annals/annals/generator"
)

// The exit statuses.
const (
	done      = 0
	failed    = 1
	wrongCall = 2
)

// errReported fails a command that has already said why.
var errReported = errors.New("failed")

// usageError is a wrong call that only the command itself can notice.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	started := false
	root := newRoot(func() { started = true })
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)

	var many generator.Diagnostics
	var one generator.Diagnostic
	switch {
	case err == nil:
		return done
	case !started || errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "annals: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
		return wrongCall
	case errors.Is(err, errReported):
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "annals: interrupted")
	case errors.As(err, &many):
		fmt.Fprintln(stderr, many.Error())
		return statusOf(many)
	case errors.As(err, &one):
		fmt.Fprintln(stderr, one.Error())
		return statusOf(generator.Diagnostics{one})
	default:
		fmt.Fprintln(stderr, "annals: error:", generator.Printable(err.Error()))
	}
	return failed
}

// statusOf returns wrongCall if the loader has found a flag's value impossible, and failed for any other bad input.
func statusOf(found generator.Diagnostics) int {
	if slices.ContainsFunc(found, func(d generator.Diagnostic) bool { return d.Code == "flag-value" }) {
		return wrongCall
	}
	return failed
}
