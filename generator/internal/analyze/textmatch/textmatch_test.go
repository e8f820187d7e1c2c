package textmatch

import (
	"fmt"
	"testing"
)

func TestKeyIgnoresOnlyHowATextIsWritten(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"Fix the `--port` flag.", "fixed the **--port** flag", true},
		{"Bump zlib to v1.3", "Bump zlib to 1.3", true},
		{"Mend the [pager](https://example.com/a) (#12)", "Mend the [pager](https://example.com/b) (#13)", true},
		{"Überlauf im Zähler", "überlauf im ZÄHLER", true},
		{"Built with Go 1.20.4", "Built with Go 1.20.5", false},
		{"Prefer disk to memory", "Prefer memory to disk", false},
		{"修复内存泄漏", "修复内存溢出", false},
	} {
		if same := Read(c.a).Key == Read(c.b).Key; same != c.same {
			t.Errorf("%q and %q: same is %v", c.a, c.b, same)
		}
	}
}

func TestSaysNothing(t *testing.T) {
	for text, want := range map[string]bool{
		"": true, "NONE": true, "N/A": true, "Update dependencies": true, "Updated the Go dependencies.": true,
		"Minor bug fixes and improvements": true, "Automated cherry pick of #12": true, "Fix typos in docs": true,
		"Update zlib to 1.3": false, "Fix a memory leak": false, "修复内存泄漏": false,
	} {
		if got := Read(text).SaysNothing(); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestSimilar(t *testing.T) {
	const long = " when the scheduler restarts while a volume is still being detached from its old host"
	for _, c := range []struct {
		a, b string
		pair bool
	}{
		{"Fix a panic" + long, "Fixed a rare panic" + long, true},
		{"Fix a panic" + long, "Fix a panic (since 1.4)" + long, true},
		{"修复了在关闭连接时的内存泄漏", "修复在关闭连接时的内存泄漏", true},
		{"Fix a panic" + long, "Speed up the start of the scheduler", false},
		{"Fix a panic" + long, "Revert: fix a panic" + long, false},
		{"Enable retries" + long, "Disable retries" + long, false},
		{"Use driver 1.2.3" + long, "Use driver 1.2.4" + long, false},
		{"Move from 1.2 to 1.3" + long, "Move from 1.3 to 1.2" + long, false},
		{"Fix CVE-2024-100" + long, "Fix CVE-2024-101" + long, false},
		{"Fix the AWS driver" + long, "Fix the OpenStack driver" + long, false},
		{"Use driver 1.2.3" + long, "Use driver 1.2.3-beta.1" + long, false},
		{"Support quota options for a shared disk", "Support quota options for a shared folder", false},
		{"Bump the pager to 0.6.3", "Bump the lexer to 0.6.3", false},
		{"See https://example.com/tag/x%2Fv4.1.2" + long, "See https://example.com/tag/x%2Fv4.1.3" + long, false},
		{"See [https://example.com/a](https://example.com/a)" + long, "See https://example.com/a now" + long, true},
		{"Update dependencies", "Update the dependencies", false},
	} {
		texts := []*Text{Read(c.a), Read(c.b)}
		for i := range 20 {
			texts = append(texts, Read(fmt.Sprintf("Fix a fault in the part%d of unit%d", i, i)))
		}
		asked := make([]bool, len(texts))
		asked[1] = true
		if pairs := Similar(texts, asked); (len(pairs) == 1 && pairs[0].A == 0 && pairs[0].B == 1) != c.pair || len(pairs) > 1 {
			t.Errorf("%q and %q: got %v", c.a, c.b, pairs)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Fix [a](b) in 1.2, #3 and http://example.com 修复 \xff")
	f.Fuzz(func(t *testing.T, markdown string) {
		if text := Read(markdown); contradicts(text, text) {
			t.Error("a text contradicts itself")
		}
	})
}
