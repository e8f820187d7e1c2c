// Package gittest builds a git repository from a short script, with the same hashes on every run.
//
//	commit NAME [on PARENT[+PARENT]] [by NAME <ADDRESS>]
//	  a line of the message, in which {NAME} is an earlier commit's hash
//	  > PATH CONTENT     writes a file; \n is a line end, and no content removes the file
//	tag NAME             tags the last commit; indented lines make it annotated
//	remote ADDRESS
//
// A commit follows the one before unless it says otherwise, and is a day later. The last one is checked out.
package gittest

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/spf13/afero"
)

// Repository is one that Build has made.
type Repository struct {
	t      *testing.T
	hashes map[string]string
	marks  map[string]int
	// trees holds the files of each commit, so that a merge has those of both parents.
	trees map[string]map[string]string
	last  string
	now   time.Time
	in    io.Writer
	out   *bufio.Reader
}

var commitLine = regexp.MustCompile(`^commit (\S+)(?: on (\S+))?(?: by (.+))?$`)

const someone = "Ada Example <ada@example.com>"

// Build makes a new working folder of the script in the file "history", and lays the other files over it.
func Build(t *testing.T, files afero.Fs) *Repository {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	r := &Repository{
		t: t, hashes: map[string]string{}, marks: map[string]int{}, trees: map[string]map[string]string{},
		now: time.Date(2024, 1, 1, 12, 0, 0, 0, time.UTC),
	}
	if script, err := afero.ReadFile(files, "history"); err == nil {
		r.Git("init", "--template=", "--initial-branch=main")
		r.importAll(string(script))
		r.Git("reset", "--hard", r.hashes[r.last])
	}
	r.check(afero.Walk(files, ".", func(name string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() || name == "history" {
			return err
		}
		data, err := afero.ReadFile(files, name)
		r.check(err)
		return afero.WriteReader(afero.NewOsFs(), name, strings.NewReader(r.withHashes(string(data))))
	}))
	return r
}

// Git runs git in the working folder.
func (r *Repository) Git(args ...string) {
	r.t.Helper()
	git := exec.CommandContext(r.t.Context(), "git", append([]string{"-c", "user.name=Example", "-c", "user.email=ada@example.com"}, args...)...)
	if out, err := git.CombinedOutput(); err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// WithNames writes {NAME} for each hash in a text, whole or cut to seven digits.
func (r *Repository) WithNames(text string) string {
	for name, hash := range r.hashes {
		text = strings.NewReplacer(hash, "{"+name+"}", hash[:7], "{"+name+"}").Replace(text)
	}
	return text
}

func (r *Repository) withHashes(text string) string {
	for name, hash := range r.hashes {
		text = strings.ReplaceAll(text, "{"+name+"}", hash)
	}
	return text
}

func (r *Repository) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *Repository) importAll(script string) {
	git := exec.CommandContext(r.t.Context(), "git", "fast-import", "--quiet", "--force")
	in, err := git.StdinPipe()
	r.check(err)
	out, err := git.StdoutPipe()
	r.check(err)
	git.Stderr, r.in, r.out = os.Stderr, in, bufio.NewReader(out)
	r.check(git.Start())
	var steps [][]string
	for line := range strings.Lines(script) {
		line = strings.TrimRight(line, "\n")
		if line == "" || line[0] == ' ' {
			steps[len(steps)-1] = append(steps[len(steps)-1], strings.TrimPrefix(line, "  "))
		} else {
			steps = append(steps, []string{line})
		}
	}
	for _, step := range steps {
		switch verb, rest, _ := strings.Cut(step[0], " "); verb {
		case "commit":
			r.commit(commitLine.FindStringSubmatch(step[0]), step[1:])
		case "tag":
			r.tag(rest, strings.TrimSpace(strings.Join(step[1:], "\n")))
		case "remote":
			r.Git("remote", "add", "origin", rest)
		}
	}
	r.check(in.Close())
	r.check(git.Wait())
}

func (r *Repository) send(format string, args ...any) {
	_, err := fmt.Fprintf(r.in, format+"\n", args...)
	r.check(err)
}

func data(text string) string { return fmt.Sprintf("data %d\n%s", len(text), text) }

func (r *Repository) commit(head, lines []string) {
	name, parents := head[1], strings.FieldsFunc(cmp.Or(head[2], r.last), func(c rune) bool { return c == '+' })
	tree := map[string]string{}
	for _, parent := range parents {
		maps.Copy(tree, r.trees[parent])
	}
	var message []string
	for _, line := range lines {
		if change, isChange := strings.CutPrefix(line, "> "); isChange {
			path, content, _ := strings.Cut(change, " ")
			tree[path] = strings.ReplaceAll(content, `\n`, "\n")
		} else {
			message = append(message, r.withHashes(line))
		}
	}
	r.now = r.now.AddDate(0, 0, 1)
	mark := len(r.hashes) + 1
	r.send("commit refs/heads/main\nmark :%d\nauthor %s %d +0000", mark, cmp.Or(head[3], someone), r.now.Unix())
	r.send("committer %s %d +0000\n%s", someone, r.now.Unix(), data(strings.TrimSpace(strings.Join(message, "\n"))+"\n"))
	verb := "from"
	for _, parent := range parents {
		r.send("%s :%d", verb, r.marks[parent])
		verb = "merge"
	}
	r.send("deleteall")
	for path, content := range tree {
		if content != "" {
			r.send("M 644 inline %s\n%s", path, data(content+"\n"))
		}
	}
	r.send("\nget-mark :%d", mark)
	hash, err := r.out.ReadString('\n')
	r.check(err)
	r.last, r.hashes[name], r.trees[name], r.marks[name] = name, strings.TrimSpace(hash), tree, mark
}

func (r *Repository) tag(name, message string) {
	if message == "" {
		r.send("reset refs/tags/%s\nfrom :%d\n", name, r.marks[r.last])
		return
	}
	r.send("tag %s\nfrom :%d\ntagger %s %d +0000\n%s", name, r.marks[r.last], someone, r.now.Unix(), data(message+"\n"))
}
