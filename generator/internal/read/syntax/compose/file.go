package compose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// maxIncludes bounds how often one document opens a file.
const maxIncludes = 5000

// File is the state of one parse that does not depend on the markup.
type File struct {
	syntax.Input
	diagnostics diag.List
	// open holds the paths of the includes that are being read, and seen those that ever were.
	open []string
	seen map[string]bool
	// includes counts the files that were asked for, and included their bytes.
	includes, included int
	// room is what Grow has left to give, and outgrown says that it has warned.
	room     int
	outgrown bool
}

// Open starts a parse.
func Open(in syntax.Input) *File {
	return &File{Input: in, open: []string{in.Path}, seen: map[string]bool{}, room: limits.Room(len(in.Text))}
}

// Document ends the parse.
func (f *File) Document(blocks []*syntax.Block) syntax.Document {
	return syntax.Document{Blocks: blocks, Diagnostics: f.diagnostics.Sorted()}
}

// Unknown warns of markup that stays as it was written.
func (f *File) Unknown(at Line, fix, format string, args ...any) {
	f.report(syntax.UnknownMarkup, at, fix, fmt.Sprintf(format, args...))
}

// Unclosed reports a comment or a block that starts at a line and has no end. what names it.
func (f *File) Unclosed(at Line, what string) {
	f.report(syntax.Unclosed, at, "Close it with the same line.", "the "+what+" that starts here has no end")
}

// NotIncluded warns of notes that stand in another file, which was not read.
func (f *File) NotIncluded(at Line, name string, cause error) {
	f.report(syntax.NotIncluded, at, "Correct the path, or name the file as a source.", fmt.Sprintf("%s is not included: %v", name, cause))
}

// LeftOut warns of text that may hold notes, and that annals cannot tell to be public.
func (f *File) LeftOut(at Line, fix, message string) { f.report(syntax.NotIncluded, at, fix, message) }

func (f *File) report(code diag.Code, at Line, fix, message string) {
	f.diagnostics = append(f.diagnostics, code.At(cmp.Or(at.File, f.Path), at.Number, "%s", message).WithFix("%s", fix))
}

// TooDeep returns lines that nest beyond syntax.MaxDepth as a block of code.
func (f *File) TooDeep(lines []Line) []*syntax.Block {
	if lines = Trim(lines); len(lines) > 0 {
		f.Unknown(lines[0], "Nest it less deeply.",
			"this text is nested more than %d levels deep, and is shown as it was written", syntax.MaxDepth)
	}
	return Fenced("", lines)
}

// Grow reports whether so many bytes may be written once more, in the place of a name that stands for them.
func (f *File) Grow(at Line, size int) bool {
	if size <= f.room {
		f.room -= size
		return true
	}
	if !f.outgrown {
		f.Unknown(at, "Use long replacements less often.",
			"names that stand for other text make the file over %d times as large; from here on they may stay as written",
			limits.MaxGrowth)
	}
	f.outgrown = true
	return false
}

// Include calls read with the lines of the file that a line names, or warns that it cannot.
func (f *File) Include(at Line, name string, read func([]Line)) {
	path, text, err := f.load(at, name)
	if err != nil {
		f.NotIncluded(at, name, err)
		return
	}
	f.open, f.diagnostics = append(f.open, path), append(f.diagnostics, syntax.Conflicts(path, text)...)
	read(Lines(text, path))
	f.open = f.open[:len(f.open)-1]
}

func (f *File) load(at Line, name string) (path, text string, err error) {
	if f.Input.Include == nil {
		return "", "", errors.New("this text has no file beside which to look")
	}
	if f.includes++; f.includes > maxIncludes || f.included > limits.MaxFileSize || len(f.open) > limits.MaxDepth {
		return "", "", errors.New("too much is included already")
	}
	if path, text, err = f.Input.Include(cmp.Or(at.File, f.Path), name); err != nil {
		if refusal, ok := errors.AsType[diag.Diagnostic](err); ok {
			err = errors.New(refusal.Message)
		}
		return "", "", err
	}
	f.included += len(text)
	switch {
	case slices.Contains(f.open, path):
		return "", "", errors.New("it would include itself")
	case !f.seen[path]:
		f.seen[path] = true
		f.room += limits.MaxGrowth * len(text)
	case !f.Grow(at, len(text)):
		return "", "", errors.New("it was included too often")
	}
	return path, text, nil
}
