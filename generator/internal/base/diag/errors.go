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

// Of returns the diagnostics that an error is made of. It returns nil for any other error.
func Of(err error) List {
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if one, ok := errors.AsType[Diagnostic](err); ok {
		return List{one}
	}
	return nil
}

// First returns the first diagnostic of an error. Of any other error it has only the message.
func First(err error) Diagnostic {
	if list := Of(err); len(list) > 0 {
		return list[0]
	}
	return Diagnostic{Message: err.Error()}
}

// Join makes one List of errors that are diagnostics or lists of them. An error of another sort is returned alone.
func Join(errs ...error) error {
	var all List
	for _, err := range errs {
		list := Of(err)
		if list == nil && err != nil {
			return err
		}
		all = append(all, list...)
	}
	return all.Sorted().Err()
}
