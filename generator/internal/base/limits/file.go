package limits

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/afero"
)

// StandardInput is the name by which a user asks for standard input.
const StandardInput = "-"

// Open opens a file that has an end. Opening a pipe would wait for a writer, and a device may never end.
// Its error is an *fs.PathError.
func Open(files afero.Fs, path string) (afero.File, fs.FileInfo, error) {
	info, err := files.Stat(path)
	if err == nil && path != os.DevNull {
		if cause := Irregular(info); cause != nil {
			err = &fs.PathError{Op: "open", Path: path, Err: cause}
		}
	}
	if err != nil {
		return nil, nil, err
	}
	file, err := files.Open(path)
	if err != nil {
		return nil, nil, err
	}
	if info, err = file.Stat(); err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

// Irregular says what something is that is neither a file nor a folder. For those two it returns nil.
func Irregular(info fs.FileInfo) error {
	switch mode := info.Mode(); {
	case mode&fs.ModeNamedPipe != 0:
		return errors.New("it is a pipe, not a file")
	case mode&fs.ModeDevice != 0:
		return errors.New("it is a device, not a file")
	case mode&fs.ModeSocket != 0:
		return errors.New("it is a socket, not a file")
	}
	return nil
}

// ReadFile reads a file that is to be parsed. Its error is an *fs.PathError, or a refusal of the file's size.
func ReadFile(files afero.Fs, path string) ([]byte, error) {
	file, info, err := Open(files, path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info.Size() > MaxFileSize {
		return nil, tooLarge(path)
	}
	return read(file, path, int(info.Size()))
}

// ReadAll reads a stream that is to be parsed, such as a program's output. path names it in a refusal.
func ReadAll(stream io.Reader, path string) ([]byte, error) { return read(stream, path, 0) }

// read keeps pieces, since a buffer that doubles would hold three times the limit before it could refuse.
func read(stream io.Reader, path string, expected int) ([]byte, error) {
	const largestPiece = 1 << 20
	var pieces [][]byte
	for total, size := 0, expected+bytes.MinRead; ; size = min(2*size, largestPiece) {
		piece := make([]byte, size)
		count, err := io.ReadFull(stream, piece)
		pieces, total = append(pieces, piece[:count]), total+count
		switch {
		case total > MaxFileSize:
			return nil, tooLarge(path)
		case err == nil:
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, err
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return bytes.Join(pieces, nil), nil
		}
	}
}

func tooLarge(path string) error {
	return Exceeded.At(path, 0, "a file may have at most %d MB", MaxFileSize>>20).WithFix("Split it, or leave it out.")
}

// IsPipe reports whether a path that the user has named is standard input or a pipe.
func IsPipe(files afero.Fs, path string) bool {
	if path == StandardInput {
		return true
	}
	info, err := files.Stat(path)
	return err == nil && (info.Mode()&fs.ModeNamedPipe != 0 || path == "/dev/stdin")
}

// ReadPipe reads standard input or a pipe to its end, or until ctx ends.
func ReadPipe(ctx context.Context, files afero.Fs, path string) ([]byte, error) {
	type result struct {
		data []byte
		err  error
	}
	// Nothing portable interrupts the wait for a writer, so the goroutine is left to it.
	done := make(chan result, 1)
	go func() {
		data, err := drain(files, path)
		done <- result{data, err}
	}()
	select {
	case got := <-done:
		return got.data, got.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func drain(files afero.Fs, path string) ([]byte, error) {
	if path == StandardInput {
		return ReadAll(os.Stdin, path)
	}
	pipe, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = pipe.Close() }()
	return ReadAll(pipe, path)
}
