package commit

import (
	"testing"

	"github.com/annals/annals/generator/internal/base/forge"
)

func TestOnlyEmailAddressesAreRemoved(t *testing.T) {
	reader := Reader{Emails: map[string]bool{"ada@example.com": true, "git@example.com": true}}
	for text, want := range map[string]string{
		"fix: rename icon@2x.png, start getty@tty1.service": "",
		"Clone git@example.com:o/r.git":                     "",
		"Pin <widget@1.2.3> and checkout@v4":                "",
		"Write to lids@example.com for help":                "",
		"Thank Bo <bo@example.org> and <cy@localhost>.":     "Thank Bo and.",
		"Thank Ada@Example.com: she found it":               "Thank: she found it",
		"See <mailto:bo@example.org>":                       "See",
		"Use a@2x.png\nReported-by: Bo bo@example.org\n":    "Use a@2x.png\nReported-by: Bo\n",
		"Cc: bo@example.org, cy@example.org":                "Cc:,",
	} {
		if want == "" {
			want = text
		}
		if got := reader.withoutEmails(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestOnlyCredentialsAreRemoved(t *testing.T) {
	for text, want := range map[string]string{
		"Merge https://bob:TOKEN@example.com/o/r into x": "Merge https://example.com/o/r into x",
		"git+https://TOKEN@example.com/o/r@v1":           "git+https://example.com/o/r@v1",
		"https://bob:p@ss@example.com/o/r":               "https://example.com/o/r",
		"https://bob:a/b+c=@example.com/o/r":             "https://example.com/o/r",
		"https://bob@example.org:1234@example.com/":      "https://example.com/",
		"`postgres://app:secret@db/app`":                 "`postgres://db/app`",
		"ssh://git@example.com/o/r":                      "ssh://git@example.com/o/r",
		"https://example.com:8080/@scope/ui@1.0":         "https://example.com:8080/@scope/ui@1.0",
		"https://example.com?to=a@b.org":                 "https://example.com?to=a@b.org",
	} {
		if got := forge.WithoutCredentials(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestABodyStaysAsTyped(t *testing.T) {
	for text, want := range map[string]string{
		"Ship __init__.py and d/*.a and d/*.b":                `Ship \_\_init\_\_.py and d/\*.a and d/\*.b`,
		"<Kettle> is gone:\n\n- use `<Pot>`\n- or List[T](x)": "\\<Kettle> is gone:\n\n- use `<Pot>`\n- or List[T]\\(x)",
		"See [the guide](https://example.com/a_b_).":          "See [the guide](https://example.com/a_b_).",
		"Run:\n\n```\nrm *.a *.b\n```\n\n<!-- Say why. -->\n": "Run:\n\n```\nrm *.a *.b\n```",
	} {
		if got := bodyAsTyped(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
