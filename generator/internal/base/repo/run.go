package repo

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// neutral keeps the user's settings from changing what git prints, or from having it start other programs.
var neutral = []string{
	"-c", "log.showSignature=false", "-c", "log.mailmap=false", "-c", "i18n.logOutputEncoding=UTF-8",
	"-c", "core.quotePath=false", "-c", "diff.suppressBlankEmpty=false", "-c", "core.fsmonitor=false", "--literal-pathspecs",
}

// stream runs git with lines on its standard input, and gives its output to read as it comes.
func (c *Checkout) stream(ctx context.Context, input []string, read func(*bufio.Reader) error, args ...string) error {
	git := command(ctx, c.Root, append(neutral[:len(neutral):len(neutral)], args...)...)
	git.Env = append(git.Env, "GIT_FLUSH=0") // or git writes each commit to a pipe by itself
	if len(input) > 0 {
		git.Stdin = strings.NewReader(strings.Join(input, "\n") + "\n")
	}
	var complaint bytes.Buffer
	git.Stderr = &complaint
	out, err := git.StdoutPipe()
	if err == nil {
		err = git.Start()
	}
	if err != nil {
		return fmt.Errorf("cannot run git: %w", err)
	}
	readErr := read(bufio.NewReaderSize(out, 1<<16))
	_, _ = io.Copy(io.Discard, out) // so that git can end
	if err := git.Wait(); err != nil {
		cause, _, _ := strings.Cut(strings.TrimSpace(complaint.String()), "\n")
		return fmt.Errorf("git %s failed (%w): %s", args[0], err, cause)
	}
	return readErr
}

// records calls each for every piece of git's output that ends in the separator, which it leaves out.
func (c *Checkout) records(ctx context.Context, input []string, separator byte, each func(string), args ...string) error {
	return c.stream(ctx, input, func(out *bufio.Reader) error {
		for {
			record, err := out.ReadString(separator)
			if err != nil {
				return unlessEnd(err)
			}
			each(record[:len(record)-1])
		}
	}, args...)
}

// unlessEnd takes the end of git's output for no error. If git has failed, it says so itself.
func unlessEnd(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
