// Package jsonfile reads JSON piece by piece, so that each piece and each fault has its line.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

var malformed = diag.Define("json-malformed", diag.Error)

// Reader walks the values of one file. Its errors are diagnostics.
type Reader struct {
	path    string
	text    []byte
	decoder *json.Decoder
	// lines counts the line ends before counted.
	counted, lines int
}

// NewReader reads text, which came from the file at path.
func NewReader(path string, text []byte) *Reader {
	return &Reader{path: path, text: text, decoder: json.NewDecoder(bytes.NewReader(text))}
}

// next returns the offset of the next token.
func (r *Reader) next() int {
	return len(r.text) - len(bytes.TrimLeft(r.text[r.decoder.InputOffset():], " \t\n,:"))
}

// Peek returns the first byte of the next value, or 0 at the end of the text.
func (r *Reader) Peek() byte {
	if at := r.next(); at < len(r.text) {
		return r.text[at]
	}
	return 0
}

// Line returns the line on which the next value starts.
func (r *Reader) Line() int {
	at := r.next()
	r.lines += bytes.Count(r.text[r.counted:max(at, r.counted)], []byte("\n"))
	r.counted = max(at, r.counted)
	return r.lines + 1
}

// Members calls read for each key of the next value, which must be an object. read must take the key's value.
func (r *Reader) Members(read func(key string) error) error {
	return r.within('{', "an object", func() error {
		key, err := r.decoder.Token()
		if err != nil {
			return r.syntaxError()
		}
		return read(fmt.Sprint(key))
	})
}

// Elements calls read for each element of the next value, which must be an array. read must take the element.
func (r *Reader) Elements(read func() error) error { return r.within('[', "an array", read) }

func (r *Reader) within(open json.Delim, name string, read func() error) error {
	line := r.Line()
	token, err := r.decoder.Token()
	if err != nil {
		return r.syntaxError()
	}
	if token != open {
		return r.Reject(line, "expected %s here", name)
	}
	for r.decoder.More() {
		if err := read(); err != nil {
			return err
		}
	}
	if _, err := r.decoder.Token(); err != nil {
		return r.syntaxError()
	}
	return nil
}

// Decode stores the next value in target.
func (r *Reader) Decode(target any) error {
	line := r.Line()
	err := r.decoder.Decode(target)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		place := "this value"
		if wrong.Field != "" {
			place = fmt.Sprintf("%q in this entry", wrong.Field)
		}
		return r.Reject(line, "%s must be %s, but is a JSON %s", place, describe(wrong.Type), wrong.Value)
	}
	if err != nil {
		return r.syntaxError()
	}
	return nil
}

// Skip passes the next value.
func (r *Reader) Skip() error { return r.Decode(new(json.RawMessage)) }

// End fails if anything follows what was read.
func (r *Reader) End() error {
	if line := r.Line(); r.Peek() != 0 {
		return r.Reject(line, "more follows the end of the JSON")
	}
	return nil
}

// Reject makes the error for a value that is sound JSON but cannot be what it stands for.
func (r *Reader) Reject(line int, format string, args ...any) error {
	return malformed.At(r.path, line, format, args...).WithFix("Correct it, or write the file again with the tool that made it.")
}

// syntaxError reads the text again, since the offsets of a decoder that has given tokens are not those of the text.
func (r *Reader) syntaxError() error {
	decoder := json.NewDecoder(bytes.NewReader(r.text))
	var err error
	for err == nil {
		err = decoder.Decode(new(json.RawMessage))
	}
	offset := len(bytes.TrimSpace(r.text))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = min(max(int(syntax.Offset)-1, 0), len(r.text))
	} else {
		err = io.ErrUnexpectedEOF
	}
	cause := strings.Replace(err.Error(), io.ErrUnexpectedEOF.Error(), "the file ends in the middle of a value", 1)
	return r.Reject(1+bytes.Count(r.text[:offset], []byte("\n")), "this is not valid JSON: %s", cause)
}

func describe(target reflect.Type) string {
	switch target.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "an array"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number"
}
