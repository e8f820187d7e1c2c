package kinds

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/notes"
)

func TestIsSecurityFix(t *testing.T) {
	for _, c := range []struct {
		want                 bool
		kinds, section, text string
	}{
		{true, "bug", "", "Update the parser to fix CVE-2031-1111."},
		{true, "feature", "", "Adds an opt-in mitigation for cve-2031-1111."},
		{true, "", "", "Set a timeout for handshakes. See GHSA-2c3f-4g5h-6j7m."},
		{true, "", "", "Fix CVE-2031-1111. Windows is not affected."},
		{true, "security", "Security", "Update the base image."},
		{true, "security", "Security", "Added validation of the length of names."},
		{true, "security bug", "", "New tokens are no longer logged."},
		{false, "bug", "", "Fix the scanner's table of CVE-numbers."},
		{false, "", "", "Add a test that the proxy is not vulnerable to CVE-2031-1111."},
		{false, "", "", "CVE-2031-1111 was reported. The server is not affected."},
		{false, "bug", "", "Fix a regression caused by the fix for CVE-2031-1111."},
		{false, "", "Known Issues", "CVE-2031-1111 needs a new kernel."},
		{false, "security", "Security", "[beta] Rotation of the server's certificate."},
		{false, "security", "Security", "Add two cipher suites."},
		{false, "security feature", "", "Single sign-on."},
	} {
		note := &notes.Note{Text: c.text, Kinds: strings.Fields(c.kinds), Section: []string{c.section}}
		if got := IsSecurityFix(note); got != c.want {
			t.Errorf("%q of the kinds %q: got %t", c.text, c.kinds, got)
		}
	}
}
