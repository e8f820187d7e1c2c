package forge

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/notes"
)

func TestAddresses(t *testing.T) {
	for _, c := range []struct{ address, given, forge, want string }{
		{"https://github.com/example/cup", "", "", "# ~/pull/1 ~/issues/2 ~/commit/abc ~/blob/HEAD/a.md ~/raw/HEAD/a.png https://github.com/apps/helper"},
		{"https://github.com/example/cup", GitLab, "", "# ~/pull/1 ~/issues/2 ~/commit/abc ~/blob/HEAD/a.md ~/raw/HEAD/a.png https://github.com/apps/helper"},
		{"https://gitlab.com/example/sub/cup", "", "", "! ~/-/merge_requests/1 ~/-/issues/2 ~/-/commit/abc ~/-/blob/HEAD/a.md ~/-/raw/HEAD/a.png https://gitlab.com/helper%5Bbot%5D"},
		{"https://example.com/example/cup", GitLab, GitLab, "! ~/-/merge_requests/1 ~/-/issues/2 ~/-/commit/abc ~/-/blob/HEAD/a.md ~/-/raw/HEAD/a.png https://example.com/helper%5Bbot%5D"},
		{"https://example.com/example/gitlab-x", "", "", "# ~/pulls/1 ~/issues/2 ~/commit/abc ~/src/HEAD/a.md ~/raw/HEAD/a.png https://example.com/helper%5Bbot%5D"},
		{"https://bitbucket.org/example/cup", "", "", "# ~/pull-requests/1 ~/issues/2 ~/commits/abc ~/src/HEAD/a.md ~/raw/HEAD/a.png https://bitbucket.org/helper%5Bbot%5D"},
		{"https://example.ghe.com/example/cup", "", "", "# ~/pull/1 ~/issues/2 ~/commit/abc ~/blob/HEAD/a.md ~/raw/HEAD/a.png " +
			"https://example.ghe.com/apps/helper"},
		{"https://example.com/group/sub/cup", "", "", "! ~/-/merge_requests/1 ~/-/issues/2 ~/-/commit/abc ~/-/blob/HEAD/a.md " +
			"~/-/raw/HEAD/a.png https://example.com/helper%5Bbot%5D"},
		{"https://example.com/git/example/cup", Gitea, Gitea, "# ~/pulls/1 ~/issues/2 ~/commit/abc ~/src/HEAD/a.md ~/raw/HEAD/a.png " +
			"https://example.com/helper%5Bbot%5D"},
		{"https://example.com/code/projects/EX/repos/cup", Bitbucket, "", "# ~/pull-requests/1  ~/commits/abc ~/browse/a.md ~/raw/a.png " +
			"https://example.com/code/users/helper%5Bbot%5D"},
		{"https://dev.azure.com/example/tea/_git/cup", "", "", "! ~/pullrequest/1 https://dev.azure.com/example/tea/_workitems/edit/2 " +
			"~/commit/abc ~?path=/a.md https://dev.azure.com/example/tea/_apis/git/repositories/cup/items?path=/a.png "},
		{"https://dev.azure.com/example/_git/cup", "", "", "! ~/pullrequest/1 https://dev.azure.com/example/cup/_workitems/edit/2 " +
			"~/commit/abc ~?path=/a.md https://dev.azure.com/example/cup/_apis/git/repositories/cup/items?path=/a.png "},
		{"", GitLab, "", "#      "},
	} {
		r := At(c.address, c.given)
		got := strings.Join([]string{r.PRSign(), r.PullRequest("1"), r.Issue("2"), r.Commit("abc"), r.File("a.md", false), r.File("a.png", true), r.User("helper[bot]")}, " ")
		if want := strings.ReplaceAll(c.want, "~", c.address); got != want || r.Forge() != c.forge {
			t.Errorf("got  %q %s\nwant %q %s", r.Forge(), got, c.forge, want)
		}
	}
}

func TestLinksShowTheForge(t *testing.T) {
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

func TestParseLink(t *testing.T) {
	const (
		server = "https://example.com/projects/EX/repos/cup"
		devOps = "https://dev.azure.com/example/tea/_git/cup"
		cloud  = "https://bitbucket.org/example/cup"
	)
	for _, c := range []struct{ repository, rest, want string }{
		{server, "/pull-requests/12/overview", "pr 12"},
		{server, "/commits/0a1b2c3", "commit 0a1b2c3"},
		{server, "/compare/commits?sourceBranch=refs%2Ftags%2Fv1.1&targetBranch=refs%2Ftags%2Fv1.0", "compare v1.0...v1.1"},
		{devOps, "/pullrequest/12?_a=files", "pr 12"},
		{devOps, "/commit/0a1b2c3?refName=main", "commit 0a1b2c3"},
		{devOps, "/branchCompare?baseVersion=GTv1.0&targetVersion=GTv1.1", "compare v1.0...v1.1"},
		{cloud, "/branches/compare/v1.1%0Dv1.0#diff", "compare v1.0...v1.1"},
		{"https://github.com/example/cup", "/compare/v1.0...v1.1?w=1", "compare v1.0...v1.1?w=1"},
	} {
		link, ok := ParseLink(c.repository + c.rest)
		if !ok || link.Repository != c.repository || !At(c.repository, "").IsNamed(link.Name) || link.Sort+" "+link.ID != c.want {
			t.Errorf("%s: got %+v, want %s", c.rest, link, c.want)
		}
	}
}

func TestCitesMergeRequest(t *testing.T) {
	for text, want := range map[string]bool{
		"Holds (!7)": true, "See !7.": true, "[!7](a)": true, "Wow!7 times": false, "Folds `a = !1;`": false, "```\nf(!1)\n```": false,
	} {
		if CitesMergeRequest(text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

func TestOwnsIssue(t *testing.T) {
	r := At("https://gitlab.com/example/cup", "")
	for address, want := range map[string]bool{
		"": true, r.URL + "/-/issues/7": true, "http://www.gitlab.com/Example/cup/issues/7#note_1": true,
		"https://github.com/example/cup/issues/7": false, "https://example.com/bugs/7": false,
	} {
		if r.OwnsIssue(notes.Ref{Type: notes.RefIssue, ID: "7", URL: address}) != want {
			t.Errorf("%q: want %t", address, want)
		}
	}
}
