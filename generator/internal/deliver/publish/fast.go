//go:build linux || darwin

package publish

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"
)

// fastFolder writes a file in three system calls. The os package takes eight, since it offers each file to the poller.
type fastFolder struct{ descriptor int }

func openFastFolder(dir string) *fastFolder {
	descriptor, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	return &fastFolder{descriptor}
}

func (f *fastFolder) mkdir(name string) error {
	_, err := uninterrupted(func() (int, error) { return 0, unix.Mkdirat(f.descriptor, name, 0o777) })
	return pathError("mkdir", name, err)
}

func (f *fastFolder) write(name string, data []byte) error {
	file, err := uninterrupted(func() (int, error) {
		return unix.Openat(f.descriptor, name, unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC|unix.O_CLOEXEC, 0o666)
	})
	if err != nil {
		return pathError("create", name, err)
	}
	for len(data) > 0 && err == nil {
		var count int
		count, err = uninterrupted(func() (int, error) { return unix.Write(file, data) })
		data = data[max(count, 0):]
	}
	return pathError("write", name, errors.Join(err, unix.Close(file)))
}

func (f *fastFolder) close() { _ = unix.Close(f.descriptor) }

// uninterrupted repeats a call that a signal has cut short, as happens on network file systems.
func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if result, err := call(); !errors.Is(err, unix.EINTR) {
			return result, err
		}
	}
}

func pathError(operation, name string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: operation, Path: name, Err: err}
}
