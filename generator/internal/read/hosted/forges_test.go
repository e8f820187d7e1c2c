package hosted

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/annals/annals/generator/internal/base/forge"
)

func TestGitLabAndGitea(t *testing.T) {
	const (
		gitLab = "GET /api/v4/projects/example%2Fwidget/releases?"
		gitea  = "GET /api/v1/repos/example/widget/releases?limit=50&page="
	)
	failed := func(cause string) string {
		return fmt.Sprintf("annals: error: cannot import example/widget: %s [import-failed]\n  out.json is as it was.\nfile: old", cause)
	}
	with := func(a answer, headers ...string) answer { return answer{a.status, a.body, headers} }
	for name, c := range map[string]struct {
		forge, path string
		answers     []answer
		want        string
	}{
		"GitLab: a link from behind a proxy, and an upcoming release": {
			forge.GitLab, "",
			[]answer{
				page("http://gitlab.invalid/api/v4/projects/7/releases?page=2&per_page=100", "v3"),
				{status: http.StatusOK, body: `[{"tag_name": "v9", "upcoming_release": true}, {"tag_name": "v2", "description": null}]`},
			},
			gitLab + "per_page=100\nReleases fetched so far: 1.\n" + gitLab + "page=2&per_page=100\nfile: v3 v2 old",
		},
		"GitLab: paging without links": {
			forge.GitLab, "/api/v4/",
			[]answer{with(page("", "v3"), "X-Next-Page", "2"), with(page("", "v2"), "X-Next-Page", "")},
			gitLab + "per_page=100\nReleases fetched so far: 1.\n" + gitLab + "page=2&per_page=100\nfile: v3 v2 old",
		},
		"GitLab: rate limits": {
			forge.GitLab, "",
			[]answer{
				{429, "Retry later", []string{"Retry-After", "30"}},
				refusal(429, "", "RateLimit-Remaining", "0", "RateLimit-Reset", "70", "Date", "Thu, 01 Jan 1970 00:01:00 GMT"),
				page("", "v1"),
			},
			gitLab + "per_page=100\nGitLab's rate limit is reached; waiting 30s.\n" +
				gitLab + "per_page=100\nGitLab's rate limit is reached; waiting 11s.\n" + gitLab + "per_page=100\nfile: v1 old",
		},
		"GitLab: a token without the scope": {
			forge.GitLab, "", []answer{{status: 403, body: `{"error": "insufficient_scope", "error_description": "It needs read_api."}`}},
			gitLab + "per_page=100\n" + failed("the server answered 403 Forbidden: It needs read_api."),
		},
		"GitLab: no project": {
			forge.GitLab, "", []answer{refusal(404, "404 Project Not Found")},
			gitLab + "per_page=100\n" + failed("there is no such repository, or it is private and GITLAB_TOKEN gives no access to it (404)"),
		},
		"Gitea: pages smaller than asked for, without links": {
			forge.Gitea, "",
			[]answer{with(page("", "draft", "v3"), "X-Total-Count", "3"), with(page("", "v2"), "X-Total-Count", "3")},
			gitea + "1\nReleases fetched so far: 1.\n" + gitea + "2\nfile: v3 v2 old",
		},
		"Gitea: a count that is too high": {
			forge.Gitea, "",
			[]answer{with(page("", "v3"), "X-Total-Count", "9"), with(page(""), "X-Total-Count", "9")},
			gitea + "1\nReleases fetched so far: 1.\n" + gitea + "2\nfile: v3 old",
		},
		"Gitea: a refused page is no end": {
			forge.Gitea, "", []answer{page("SERVER/2", "v3"), refusal(422, "No")},
			gitea + "1\nReleases fetched so far: 1.\nGET /2\n" + failed("the server answered 422 Unprocessable Entity: No"),
		},
		"Gitea: a bad token": {
			forge.Gitea, "/code", []answer{refusal(401, "")},
			"GET /code" + gitea[len("GET "):] + "1\n" + failed("the server does not accept GITEA_TOKEN, or needs one (401)"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, transcript(t, c.forge, c.path, c.answers...)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestValidate(t *testing.T) {
	for _, c := range []struct{ forge, typed, apiURL, want string }{
		{forge.GitHub, "example/widget.js", "", "example/widget.js [https://api.github.com]"},
		{forge.GitHub, "https://github.com/example/widget.git", "", "example/widget [https://api.github.com]"},
		{forge.GitHub, "github.com/example/widget/releases", "https://GitHub.com/", "example/widget [https://api.github.com]"},
		{forge.GitHub, "example/widget", "https://example.ghe.com", "example/widget [https://api.example.ghe.com]"},
		{forge.GitHub, "example/widget", "https://example.com/api/v3/", "example/widget [https://example.com/api/v3]"},
		{forge.GitHub, "widget", "", ""},
		{forge.GitHub, "example/..", "", ""},
		{forge.GitHub, "example/a/b", "", ""},
		{forge.GitHub, "example/a?b", "", ""},
		{forge.GitLab, "example/tools/widget", "", "example/tools/widget [https://gitlab.com/api/v4]"},
		{forge.GitLab, "example/tools/releases", "", "example/tools/releases [https://gitlab.com/api/v4]"},
		{forge.GitLab, "https://example.com/a/b/c/-/releases", "", "a/b/c [https://example.com/api/v4]"},
		{forge.GitLab, "example/../widget", "", ""},
		{forge.GitLab, "https://bob:secret@example.com/a/b", "", ""},
		{forge.Gitea, "https://example.com/a/b.git", "", "a/b [https://example.com/api/v1]"},
		{forge.Gitea, "a/b", "", ""},
		{"sourcehut", "a/b", "", ""},
	} {
		job, got := Import{Forge: c.forge, Repository: c.typed, APIURL: c.apiURL}, ""
		if job.Validate() == nil {
			got = fmt.Sprint(job.Repository, " ", job.roots)
		}
		if got != c.want {
			t.Errorf("%s %s: got %q, want %q", c.forge, c.typed, got, c.want)
		}
	}
}
