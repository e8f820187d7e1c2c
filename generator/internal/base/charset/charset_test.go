package charset

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const sample = "## 1.0.0\n\n- Café “menu” – €5\n"

func TestEncodingsAndLineEnds(t *testing.T) {
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			data, err := saved.NewEncoder().Bytes([]byte(strings.ReplaceAll(sample, "\n", end)))
			if err != nil {
				t.Fatal(err)
			}
			if got := Decode(data); string(got.Bytes) != sample || got.InvalidLine != 0 {
				t.Errorf("%s with %q: got %q, invalid at line %d", name, end, got.Bytes, got.InvalidLine)
			}
		}
	}
}

func TestInvalidBytesHaveTheirLine(t *testing.T) {
	for _, mark := range []string{"", "\ufeff"} {
		got := Decode([]byte(mark + "日本語 \ufffd\r\ncaf\xe9\r\n"))
		if string(got.Bytes) != "日本語 \ufffd\ncaf\ufffd\n" || got.InvalidLine != 2 {
			t.Errorf("got %q, invalid at line %d", got.Bytes, got.InvalidLine)
		}
	}
}

func TestBinary(t *testing.T) {
	if got := Decode([]byte(sample + "\x00")); string(got.Bytes) != sample {
		t.Errorf("with a stray NUL, got %+v", got)
	}
	for _, data := range []string{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", strings.Repeat("\x00", 64)} {
		if !Decode([]byte(data)).Binary {
			t.Errorf("%q is taken for text", data)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{sample, "\xff\xfea\x00\r\x00\n", "\xfe\xff\xd8\x00", "\xef\xbb\xbfa\r\xe9"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		got := Decode(data)
		if !utf8.Valid(got.Bytes) || bytes.ContainsRune(got.Bytes, '\r') || !bytes.Equal(data, before) {
			t.Errorf("got %q", got.Bytes)
		}
		if clean := utf8.Valid(data) && !bytes.ContainsAny(data, "\x00\r\ufeff"); clean && !bytes.Equal(got.Bytes, data) {
			t.Errorf("clean text became %q", got.Bytes)
		}
	})
}
