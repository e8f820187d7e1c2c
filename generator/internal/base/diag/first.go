package diag

import "errors"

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
