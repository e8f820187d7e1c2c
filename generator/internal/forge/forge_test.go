package forge

import (
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	for _, c := range []struct{ address, program, forge, want string }{
		{"https://github.com/example/cup", "", "", "# ~/pull/1 ~/issues/2 ~/commit/abc ~/blob/HEAD/a.md ~/raw/HEAD/a.png https://github.com/apps/helper"},
		{"https://github.com/example/cup", GitLab, "", "# ~/pull/1 ~/issues/2 ~/commit/abc ~/blob/HEAD/a.md ~/raw/HEAD/a.png https://github.com/apps/helper"},
		{"https://gitlab.com/example/sub/cup", "", "", "! ~/-/merge_requests/1 ~/-/issues/2 ~/-/commit/abc ~/-/blob/HEAD/a.md ~/-/raw/HEAD/a.png https://gitlab.com/helper%5Bbot%5D"},
		{"https://example.com/example/cup", GitLab, GitLab, "! ~/-/merge_requests/1 ~/-/issues/2 ~/-/commit/abc ~/-/blob/HEAD/a.md ~/-/raw/HEAD/a.png https://example.com/helper%5Bbot%5D"},
		{"https://example.com/example/gitlab-x", "", "", "# ~/pulls/1 ~/issues/2 ~/commit/abc ~/src/HEAD/a.md ~/raw/HEAD/a.png https://example.com/helper%5Bbot%5D"},
		{"https://bitbucket.org/example/cup", "", "", "# ~/pull-requests/1 ~/issues/2 ~/commits/abc ~/src/HEAD/a.md ~/raw/HEAD/a.png https://bitbucket.org/helper%5Bbot%5D"},
		{"", GitLab, "", "#      "},
	} {
		r := At(c.address, c.program)
		got := strings.Join([]string{r.PRSign(), r.PullRequest("1"), r.Issue("2"), r.Commit("abc"), r.File("a.md", false), r.File("a.png", true), r.User("helper[bot]")}, " ")
		if want := strings.ReplaceAll(c.want, "~", c.address); got != want || r.Forge() != c.forge {
			t.Errorf("got  %q %s\nwant %q %s", r.Forge(), got, c.forge, want)
		}
	}
}

func TestLinksShowTheProgram(t *testing.T) {
	const address = "https://example.com/example/cup"
	for text, want := range map[string]string{
		address + "/-/compare/v1...v2": GitLab, address + "/merge_requests/1": GitLab, address + "/pull/1": GitHub,
		address + "/pulls/1": Gitea, address + "/pull-requests/1": Bitbucket,
		address + "/issues/1": "", "https://github.com/example/cup/pull/1": "", address + "board/pull/1": "",
	} {
		if got := Linked(address, "See "+text+"."); got != want {
			t.Errorf("%s shows %q, want %q", text, got, want)
		}
	}
}
