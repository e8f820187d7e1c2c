// Package charset turns a file, as an editor saved it, into UTF-8 with \n line ends.
package charset

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text is a decoded file.
type Text struct {
	Bytes []byte
	// Binary says that the file is no text. Bytes is then empty.
	Binary bool
	// InvalidLine is the first line that has bytes which are not UTF-8, or 0. Bytes has U+FFFD in their place.
	InvalidLine int
}

// Decode reads UTF-8, or UTF-16 with a byte order mark. It does not change data.
func Decode(data []byte) Text {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || isBinary(data) {
		return Text{Binary: true}
	}
	// Files that were joined have a byte order mark at the start of each part.
	for _, pair := range [][2]string{{"\x00", ""}, {"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, {"\n\ufeff", "\n"}} {
		if old := []byte(pair[0]); bytes.Contains(data, old) {
			data = bytes.ReplaceAll(data, old, []byte(pair[1]))
		}
	}
	if utf8.Valid(data) {
		return Text{Bytes: data}
	}
	line := slices.IndexFunc(bytes.Split(data, []byte("\n")), func(line []byte) bool { return !utf8.Valid(line) })
	return Text{Bytes: bytes.ToValidUTF8(data, []byte("\ufffd")), InvalidLine: line + 1}
}

// isBinary looks for NUL bytes at the start, as git does. It lets a stray one pass.
func isBinary(data []byte) bool { return bytes.Count(data[:min(len(data), 1024)], []byte{0}) > 1 }
