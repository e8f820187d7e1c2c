package repo

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// head is where a clone keeps the default branch of its remote.
const head = "refs/annals/head"

// asData keeps a clone from starting programs, or from reaching other repositories.
var asData = []string{
	"-c", "core.hooksPath=" + os.DevNull, "-c", "submodule.recurse=false", "-c", "core.logAllRefUpdates=false",
	"-c", "gc.autoDetach=false", "-c", "core.longpaths=true", "-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60",
}

// plainFiles overrules a clone's .gitattributes, whose filters, such as that of Git LFS, are programs.
const plainFiles = "* -filter -text -ident -working-tree-encoding\n"

// InitClone makes dir an empty clone of origin, which must hold no credentials, since it is stored.
func InitClone(ctx context.Context, dir, origin string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for _, args := range [][]string{{"init", "--quiet", "--template="}, {"config", "remote.origin.url", origin}} {
		if err := change(ctx, dir, nil, args...); err != nil {
			return err
		}
	}
	info := filepath.Join(dir, ".git", "info")
	return errors.Join(os.MkdirAll(info, 0o700), os.WriteFile(filepath.Join(info, "attributes"), []byte(plainFiles), 0o600))
}

// Origin returns the URL that InitClone has stored.
func Origin(ctx context.Context, dir string) string {
	answer, _ := lines(ctx, dir, "config", "--local", "remote.origin.url")
	return strings.Join(answer, "")
}

// Download brings the default branch and the tags of url into a clone, and leaves its files as they are.
// It is the one function that lets git reach the network. progress gets lines such as "Receiving objects: 12%".
func Download(ctx context.Context, dir, url string, progress func(string)) error {
	return change(ctx, dir, progress, "fetch", "--progress", "--atomic", "--prune", "--update-shallow", "--no-write-fetch-head",
		"--no-recurse-submodules", "--", url, "+HEAD:"+head, "+refs/tags/*:refs/tags/*")
}

// CheckOut makes the files of a clone those of the last Download.
func CheckOut(ctx context.Context, dir string) error {
	return change(ctx, dir, nil, "checkout", "--quiet", "--force", "--detach", head)
}

// change runs git in a clone that annals owns.
func change(ctx context.Context, dir string, progress func(string), args ...string) error {
	git := command(ctx, dir, slices.Concat(asData, args)...)
	// Clones run side by side, so a question on the terminal could not be told apart. Credential helpers still work.
	git.Env = append(git.Env, "GIT_ALLOW_PROTOCOL=https:http:ssh:git:file", "GIT_TERMINAL_PROMPT=0")
	// An interrupted git removes its lock files, and a killed one does not.
	git.Cancel, git.WaitDelay = func() error { return git.Process.Signal(os.Interrupt) }, 2*time.Second
	log := &gitLog{progress: progress}
	git.Stderr = log
	err := git.Run()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		return refusal(args[0], err.Error(), strings.Join(log.messages, " "))
	} else if err != nil && !errors.Is(err, exec.ErrWaitDelay) { // as when SSH keeps a shared connection open
		return cannotStart(err)
	}
	return nil
}

var (
	progressLine = regexp.MustCompile(`^(?:remote: )?([^:]+: +\d+%)`)
	// chatter matches git's counts, and its line for each ref.
	chatter = regexp.MustCompile(`^(?:remote: )?(?:[^:]+: +\d+(?:,|$)|Total |From )| -> `)
)

// gitLog separates git's progress from its messages.
type gitLog struct {
	progress func(string)
	messages []string
	pending  []byte
}

func (l *gitLog) Write(data []byte) (int, error) {
	const maxMessages = 6
	l.pending = append(l.pending, data...)
	for {
		end := bytes.IndexAny(l.pending, "\r\n")
		if end < 0 {
			return len(data), nil
		}
		line := strings.TrimSpace(string(l.pending[:end]))
		l.pending = l.pending[end+1:]
		match := progressLine.FindStringSubmatch(line)
		switch {
		case match != nil && l.progress != nil:
			l.progress(match[1])
		case match == nil && line != "" && !chatter.MatchString(line) && len(l.messages) < maxMessages:
			l.messages = append(l.messages, strings.TrimPrefix(line, "fatal: "))
		}
	}
}
