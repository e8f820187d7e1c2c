package diag

import (
	"errors"
	"io/fs"
)

// Cause takes the operation and the path off a file's error, since a diagnostic names the file itself.
func Cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
