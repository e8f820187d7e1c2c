// Package charset turns a file, as an editor saved it, into UTF-8 with \n line ends.
package charset

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// sniffed is how many bytes tell text from other data, and the byte order of UTF-16 without a mark.
const sniffed = 1024

// Text is a decoded file.
type Text struct {
	Bytes []byte
	// Binary says that the file is no text. Bytes is then empty.
	Binary bool
	// Guessed is the first line that is not UTF-8 and was read as Windows-1252, or 0.
	Guessed int
}

// Decode reads UTF-8, UTF-16 and UTF-32, and takes what is none of these for Windows-1252. It does not change data.
func Decode(data []byte) Text {
	if wide := wideEncoding(data); wide != nil {
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return Text{Binary: true}
		}
	}
	if isBinary(data[:min(len(data), sniffed)]) {
		return Text{Binary: true}
	}
	data = replace(data, "\x00", "")
	data = replace(replace(data, "\r\r\n", "\n"), "\r\n", "\n")
	text := Text{Bytes: replace(data, "\r", "\n")}
	if !utf8.Valid(text.Bytes) {
		text = mend(text.Bytes)
	}
	// Files that were joined have a mark at the start of each part.
	text.Bytes = replace(bytes.TrimLeft(text.Bytes, "\ufeff"), "\n\ufeff", "\n")
	return text
}

// isBinary lets a stray NUL pass, so that one bad byte does not cost a whole changelog.
func isBinary(start []byte) bool {
	controls := 0
	for _, b := range start {
		if b < '\t' || '\r' < b && b < ' ' && b != '\x1b' {
			controls++
		}
	}
	return bytes.IndexByte(start, 0) >= 0 && controls > 2+len(start)/64
}

func replace(data []byte, old, by string) []byte {
	if !bytes.Contains(data, []byte(old)) {
		return data
	}
	return bytes.ReplaceAll(data, []byte(old), []byte(by))
}

func wideEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	var zeros [2]int
	for i, b := range data[:min(len(data), sniffed)] {
		if b == 0 {
			zeros[i%2]++
		}
	}
	// In UTF-16, Latin text has a zero in every other byte.
	zeroAt := func(i int) bool { return zeros[i] > min(len(data), sniffed)/8 && zeros[1-i] <= zeros[i]/8 }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), zeroAt(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), zeroAt(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// mend decodes only the bytes that are not UTF-8, since one old editor may have touched one line of a sound file.
func mend(data []byte) Text {
	text := Text{Bytes: make([]byte, 0, len(data)+len(data)/8)}
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
			if text.Guessed == 0 {
				text.Guessed = 1 + bytes.Count(text.Bytes, []byte("\n"))
			}
		}
		text.Bytes, data = utf8.AppendRune(text.Bytes, r), data[size:]
	}
	return text
}
