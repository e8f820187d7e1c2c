package repo

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// hookVariables are set by git for a hook, and would lead to the hook's own repository.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"}

// neutral keeps the user's settings from changing what git prints, or from having it start other programs.
var neutral = []string{
	"-c", "log.showSignature=false", "-c", "log.mailmap=false", "-c", "i18n.logOutputEncoding=UTF-8",
	"-c", "core.quotePath=false", "-c", "diff.suppressBlankEmpty=false", "-c", "core.fsmonitor=false", "--literal-pathspecs",
}

// command prepares a run of git in a folder.
func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	git := exec.CommandContext(ctx, "git", slices.Concat(neutral, args)...)
	git.Dir = dir
	git.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(hookVariables, name)
	})
	// A partial clone would go to the network for what it lacks. An older git knows only the second variable.
	git.Env = append(git.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	return git
}

// run gives git lines on its standard input, and passes its output to read as it comes. If git fails, the error is a Gap.
func run(ctx context.Context, dir string, input []string, read func(*bufio.Reader) error, args ...string) error {
	git := command(ctx, dir, args...)
	git.Env = append(git.Env, "GIT_FLUSH=0") // or git writes each commit to a pipe by itself
	if len(input) > 0 {
		git.Stdin = strings.NewReader(strings.Join(input, "\n") + "\n")
	}
	var stderr bytes.Buffer
	git.Stderr = &stderr
	out, err := git.StdoutPipe()
	if err == nil {
		err = git.Start()
	}
	if err != nil {
		return cannotStart(err)
	}
	readErr := read(bufio.NewReaderSize(out, 1<<16))
	_, _ = io.Copy(io.Discard, out) // so that git can end
	if err := git.Wait(); err != nil {
		return refusal(args[0], fmt.Sprint(err), stderr.String())
	}
	return readErr
}

// split returns a reader of git's output that calls each for every record, without the separator that ends it.
func split(separator byte, each func(string)) func(*bufio.Reader) error {
	return func(out *bufio.Reader) error {
		for {
			record, err := out.ReadString(separator)
			if err != nil {
				return ignoreEOF(err)
			}
			each(record[:len(record)-1])
		}
	}
}

// stream is run for a command that reads objects, which a partial clone may lack.
func (c *Checkout) stream(ctx context.Context, input []string, read func(*bufio.Reader) error, args ...string) error {
	return c.blamePartialClone(run(ctx, c.Root, input, read, args...))
}

func (c *Checkout) records(ctx context.Context, input []string, separator byte, each func(string), args ...string) error {
	return c.stream(ctx, input, split(separator, each), args...)
}

// lines returns git's answer to a question about refs or settings.
func lines(ctx context.Context, dir string, args ...string) (answer []string, err error) {
	err = run(ctx, dir, nil, split('\n', func(line string) { answer = append(answer, line) }), args...)
	return answer, err
}

// ignoreEOF treats the end of git's output as success. A failure shows in git's exit status.
func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
