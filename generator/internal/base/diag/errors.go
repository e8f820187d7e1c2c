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

// First returns the first diagnostic of an error. Of any other error it has only the message.
func First(err error) Diagnostic {
	if list, ok := errors.AsType[List](err); ok && len(list) > 0 {
		return list[0]
	}
	if one, ok := errors.AsType[Diagnostic](err); ok {
		return one
	}
	return Diagnostic{Message: err.Error()}
}

// Join makes one List of errors that are diagnostics or lists of them. An error of another sort is returned alone.
func Join(errs ...error) error {
	var all List
	for _, err := range errs {
		if list, ok := errors.AsType[List](err); ok {
			all = append(all, list...)
		} else if one, ok := errors.AsType[Diagnostic](err); ok {
			all = append(all, one)
		} else if err != nil {
			return err
		}
	}
	return all.Sorted().Err()
}
