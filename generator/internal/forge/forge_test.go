package forge

import (
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	for r, want := range map[Repository]string{
		"https://github.com/example/cup":       "# ~/pull/1 ~/issues/2 ~/commit/abc ~/blob/HEAD/a.md ~/raw/HEAD/a.png https://github.com/apps/helper",
		"https://gitlab.com/example/sub/cup":   "! ~/-/merge_requests/1 ~/-/issues/2 ~/-/commit/abc ~/-/blob/HEAD/a.md ~/-/raw/HEAD/a.png https://gitlab.com/helper%5Bbot%5D",
		"https://example.com/example/gitlab-x": "# ~/pulls/1 ~/issues/2 ~/commit/abc ~/src/HEAD/a.md ~/raw/HEAD/a.png https://example.com/helper%5Bbot%5D",
		"":                                     "#      ",
	} {
		got := strings.Join([]string{r.PRSign(), r.PullRequest("1"), r.Issue("2"), r.Commit("abc"), r.File("a.md", false), r.File("a.png", true), r.User("helper[bot]")}, " ")
		if want = strings.ReplaceAll(want, "~", string(r)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
