package role

import "testing"

func TestExpandMyST(t *testing.T) {
	for text, want := range map[string]string{
		"Fix. {pr}`12` {issue}`13, 14`":                "Fix. PR #12 issue #13, #14",
		"in pull request {pull}`12`, issue {gh}`#3`":   "in pull request #12, issue #3",
		"#{issue}`12` {issue}`other/widget#4`":         "#12 issue other/widget#4",
		"{pr}`the rewrite <12>` {issue}`ask <new>`":    "the rewrite (PR #12) ask",
		"by {user}`ada` and {user}`Bob B. <bob>`":      "by @ada and Bob B. (@bob)",
		"{cve}`2030-1234` {ghsa}`GHSA-2222-3333-4444`": "CVE-2030-1234 GHSA-2222-3333-4444",
		"{pep}`8` ({commit}`abc1234`)":                 "[PEP 8](https://peps.python.org/pep-0008/) (abc1234)",
		"{rfc}`9110#section-4`":                        "[RFC 9110](https://www.rfc-editor.org/rfc/rfc9110#section-4)",
		"{py:meth}`~a.B.c` {class}`.D` {func}`!e`":     "`c` `D` `e`",
		"{ref}`the *guide <guide>` {doc}`usage`":       `the \*guide usage`,
		"{unheard}`of this` {file}`a <b>`":             "of this `a <b>`",
		"`{pr}`12 and ${HOME}`pwd` and \\{pr}`12`":     "`{pr}`12 and ${HOME}`pwd` and \\{pr}`12`",
	} {
		if got := expandMyST(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
