package feeds

import (
	"encoding/xml"
	"testing"
)

func TestAParserReadsEscapedTextBack(t *testing.T) {
	for text, want := range map[string]string{
		"<b>a & \"b\"</b> 'c' ]]>":   "<b>a & \"b\"</b> 'c' ]]>",
		"tab\tline\r\nend, ü, 🫖":     "tab\tline\r\nend, ü, 🫖",
		"bell\a, nul\x00, not\uffff": "bell, nul, not",
		"broken \xff":                "broken \ufffd",
	} {
		var got string
		if err := xml.Unmarshal([]byte("<a>"+escapeXML(text)+"</a>"), &got); err != nil || got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
