package limits

import (
	"errors"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

// ErrYAMLTag stands for the library's panic on some tags, such as a list that is marked as none.
var ErrYAMLTag = errors.New("a value with a tag, which starts with !, cannot be read")

// DecodeYAML stores in target a body that YAML has returned. Its error is ErrYAMLTag, or else the library's.
func DecodeYAML(body ast.Node, target any) (err error) {
	defer func() {
		if recover() != nil {
			err = ErrYAMLTag
		}
	}()
	return yaml.NodeToValue(body, target)
}

// oldYAMLFault returns the line of the text that an error of the library is about, or 0, and its cause without the excerpt.
func oldYAMLFault(err error) (line int, cause string) {
	if placed, ok := errors.AsType[yaml.Error](err); ok && placed.GetToken() != nil {
		return placed.GetToken().Position.Line, placed.GetMessage()
	}
	return 0, err.Error()
}
