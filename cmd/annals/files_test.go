package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

func readTree(ts *testscript.TestScript, files fs.FS) map[string]string {
	tree := map[string]string{}
	ts.Check(fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		tree[name] = string(data)
		return err
	}))
	return tree
}

// `sametree A B` checks that two folders hold the same files.
func sameTree(ts *testscript.TestScript, _ bool, args []string) {
	if diff := cmp.Diff(readTree(ts, os.DirFS(ts.MkAbs(args[0]))), readTree(ts, os.DirFS(ts.MkAbs(args[1])))); diff != "" {
		ts.Fatalf("-%s +%s:\n%s", args[0], args[1], diff)
	}
}

var longAgo = time.Date(2011, time.March, 4, 5, 6, 7, 0, time.UTC)

// `backdate FILE...` gives files an old time.
func backdate(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args {
		ts.Check(os.Chtimes(ts.MkAbs(name), longAgo, longAgo))
	}
}

// `[!] backdated FILE` checks that a file still has that time.
func backdated(ts *testscript.TestScript, negated bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	if info.ModTime().Equal(longAgo) == negated {
		ts.Fatalf("%s has the time %v", args[0], info.ModTime())
	}
}

// `unzip ARCHIVE DIR`
func unzip(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[0]))
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	ts.Check(err)
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), archive))
}

// `zip DIR ARCHIVE [NAME...]` packs a folder, and an empty file for each name.
func zipFolder(ts *testscript.TestScript, _ bool, args []string) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	ts.Check(archive.AddFS(os.DirFS(ts.MkAbs(args[0]))))
	for _, name := range args[2:] {
		_, err := archive.Create(name)
		ts.Check(err)
	}
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), packed.Bytes(), 0o644))
}

// `truncate FROM TO` copies the first half of a file.
func truncate(ts *testscript.TestScript, _ bool, args []string) {
	data := ts.ReadFile(args[0])
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(data[:len(data)/2]), 0o644))
}

// `repeat FILE COUNT TEXT [COUNT TEXT]...` writes each text so many times. In it, \n is a line end and %d the number of the time.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	var text bytes.Buffer
	for pair := range slices.Chunk(args[1:], 2) {
		count, err := strconv.Atoi(pair[0])
		ts.Check(err)
		piece := strings.ReplaceAll(pair[1], `\n`, "\n")
		for i := range count {
			text.WriteString(strings.ReplaceAll(piece, "%d", strconv.Itoa(i)))
		}
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), text.Bytes(), 0o644))
}

// `awaitfile PATH [PATTERN]` waits until a file or folder exists, and its text matches.
func awaitFile(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		_, err := os.Stat(ts.MkAbs(args[0]))
		if err == nil && (len(args) == 1 || regexp.MustCompile("(?m)"+args[1]).MatchString(ts.ReadFile(args[0]))) {
			return
		}
	}
	ts.Fatalf("gave up on %q", args)
}

// `expand FROM TO` copies a file, with the script's variables filled in.
func expandFile(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}

// `nowhere TEXT DIR...` fails if the name or the content of any file has the text.
func nowhere(ts *testscript.TestScript, _ bool, args []string) {
	for _, dir := range args[1:] {
		ts.Check(filepath.WalkDir(ts.MkAbs(dir), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.Contains(path+ts.ReadFile(path), args[0]) {
				ts.Fatalf("%s has %q", path, args[0])
			}
			return err
		}))
	}
}
