package hosted

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/github"
)

const token = "example-token"

// answer is what the mock says to one request. In a header, SERVER stands for its own URL.
type answer struct {
	status  int
	body    string
	headers []string
}

func page(next string, tags ...string) answer {
	for i, tag := range tags {
		tags[i] = fmt.Sprintf(`{"tag_name": %q, "name": null, "body": null, "draft": %v}`, tag, tag == "draft")
	}
	a := answer{status: http.StatusOK, body: "[" + strings.Join(tags, ",") + "]"}
	if next != "" {
		a.headers = []string{"Link", `<SERVER/first>; rel="first", <` + next + `>; rel="next"`}
	}
	return a
}

func refusal(status int, message string, headers ...string) answer {
	return answer{status, fmt.Sprintf(`{"message": %q}`, message), headers}
}

// The mock drops the connection before it answers or halfway through, or is silent until the user is told so.
var dropped, brokenOff, silent = answer{status: -1}, answer{status: -2}, answer{status: -3}

// transcript imports from a mock on loopback whose API is typed with the given path, over an old file, and returns what happened.
func transcript(t *testing.T, forgeName, path string, answers ...answer) string {
	var log []string
	var mutex sync.Mutex
	record := func(line string) {
		mutex.Lock()
		defer mutex.Unlock()
		log = append(log, line)
	}
	clock := make(chan time.Time)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		record("GET " + r.URL.RequestURI())
		w.Header().Set("Connection", "close") // else net/http itself asks again on a dropped connection
		if r.Header.Get("Authorization") != "Bearer "+token {
			t.Error("a request lacks the token")
		}
		mutex.Lock()
		a := answers[0]
		answers = answers[min(1, len(answers)-1):]
		mutex.Unlock()
		switch a.status {
		case dropped.status:
			panic(http.ErrAbortHandler)
		case brokenOff.status:
			a = answer{http.StatusOK, `[{"tag_name"`, []string{"Content-Length", "99"}}
		case silent.status:
			clock <- time.Time{}
			clock <- time.Time{}
			a = page("", "v1")
		}
		for i := 0; i < len(a.headers); i += 2 {
			w.Header().Set(a.headers[i], strings.ReplaceAll(a.headers[i+1], "SERVER", "http://"+r.Host))
		}
		w.WriteHeader(a.status)
		fmt.Fprint(w, a.body)
	}))
	defer server.Close()

	files := afero.NewMemMapFs()
	if err := afero.WriteFile(files, "out.json", []byte(`[{"tag_name": "old"}]`), 0o644); err != nil {
		t.Fatal(err)
	}
	job := Import{
		Forge: forgeName, Repository: "example/widget", APIURL: server.URL + path, Token: token, Output: "out.json",
		Report: record,
		after:  func(time.Duration) <-chan time.Time { return clock },
		sleep:  func(context.Context, time.Duration) error { return nil },
	}
	if err := job.Validate(); err != nil {
		t.Fatal(err)
	}
	result, err := job.Run(t.Context(), files)
	server.Close() // waits for the handlers, which write to log
	if err != nil {
		log = append(log, err.Error())
	}
	for _, warning := range result.Warnings {
		log = append(log, warning.Message)
	}
	var written []github.Release
	data, _ := afero.ReadFile(files, "out.json")
	if err := json.Unmarshal(data, &written); err != nil {
		t.Fatal(err)
	}
	file := "file:"
	for _, r := range written {
		file += " " + r.Tag
	}
	return strings.Join(append(log, file), "\n")
}

func TestImport(t *testing.T) {
	const (
		first  = "GET /api/repos/example/widget/releases?per_page=100\n"
		failed = "annals: error: cannot import example/widget: %s [import-failed]\n  out.json is as it was.\nfile: old"
	)
	waiting := func(wait string) string { return first + "GitHub's rate limit is reached; waiting " + wait + ".\n" }
	for name, c := range map[string]struct {
		answers []answer
		want    string
	}{
		"pages, a redirect, a draft and a release on two pages": {
			[]answer{refusal(301, "Moved", "Location", "SERVER/api/moved"), page("SERVER/api/moved?page=2", "v3", "draft", "v2"), page("", "v2", "v1")},
			first + "GET /api/moved\nReleases fetched so far: 2.\nGET /api/moved?page=2\nfile: v3 v2 v1 old",
		},
		"no releases": {[]answer{page("")}, first + "file: old"},
		"rate limits": {
			[]answer{
				refusal(429, "Slow down", "Retry-After", "7", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", "99"),
				refusal(403, "Used up", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", "90", "Date", "Thu, 01 Jan 1970 00:01:00 GMT"),
				refusal(403, "A secondary rate limit"), page("", "v1"),
			},
			waiting("7s") + waiting("31s") + waiting("4m0s") + first + "file: v1 old",
		},
		"a limit that never lifts": {
			[]answer{refusal(429, "")},
			waiting("1m0s") + waiting("2m0s") + waiting("4m0s") + waiting("8m0s") + waiting("16m0s") + first +
				fmt.Sprintf(failed, "the rate limit does not lift; it is 60 requests an hour, or 5,000 with GITHUB_TOKEN"),
		},
		"cut short": {
			[]answer{page("SERVER/api/2", "v3", "v2"), refusal(422, "Only the first results")},
			first + "Releases fetched so far: 2.\nGET /api/2\nthe list is cut short: GitHub gives only the newest 2 releases\nfile: v3 v2 old",
		},
		"a failure on a later page": {
			[]answer{page("SERVER/api/2", "v2", "v1"), refusal(502, "")},
			first + "Releases fetched so far: 2.\nGET /api/2\nThe server answered 502; waiting 1s.\nGET /api/2\nThe server answered 502; waiting 2s.\nGET /api/2\n" +
				fmt.Sprintf(failed, "the server answered 502 Bad Gateway"),
		},
		"a 500 that would leave a gap": {
			[]answer{page("SERVER/api/2", "v3", "v2"), refusal(500, "")},
			first + "Releases fetched so far: 2.\nGET /api/2\nThe server answered 500; waiting 1s.\nGET /api/2\n" +
				"The server answered 500; waiting 2s.\nGET /api/2\n" +
				fmt.Sprintf(failed, "the server answered 500 after the newest 2 releases; try again later"),
		},
		"a 500 after the saved releases are reached": {
			[]answer{page("SERVER/api/2", "v3", "old"), refusal(500, "")},
			first + "Releases fetched so far: 2.\nGET /api/2\nThe server answered 500; waiting 1s.\nGET /api/2\n" +
				"The server answered 500; waiting 2s.\nGET /api/2\n" +
				"the list is cut short: the server answered 500 after the newest 2 releases\nfile: v3 old",
		},
		"a 500 on the first page": {
			[]answer{refusal(500, "")},
			first + "The server answered 500; waiting 1s.\n" + first + "The server answered 500; waiting 2s.\n" + first +
				fmt.Sprintf(failed, "the server answered 500 Internal Server Error"),
		},
		"smaller pages start at the same release": {
			[]answer{refusal(504, ""), page("SERVER/api/r?page=3&per_page=50", "v3"), refusal(504, ""), refusal(504, ""), page("", "v2")},
			first + "The server answered 504; asking for pages of 50.\nGET /api/repos/example/widget/releases?per_page=50\n" +
				"Releases fetched so far: 1.\nGET /api/r?page=3&per_page=50\n" +
				"The server answered 504; asking for pages of 25.\nGET /api/r?page=5&per_page=25\n" +
				"The server answered 504; asking for pages of 5.\nGET /api/r?page=21&per_page=5\nfile: v3 v2 old",
		},
		"dropped connections": {
			[]answer{dropped, brokenOff, page("", "v1")},
			first + "The connection was lost; waiting 1s.\n" + first + "The connection was lost; waiting 2s.\n" + first + "file: v1 old",
		},
		"a connection that always drops": {
			[]answer{dropped},
			first + "The connection was lost; waiting 1s.\n" + first + "The connection was lost; waiting 2s.\n" + first +
				fmt.Sprintf(failed, "the server keeps dropping the connection, or does not answer"),
		},
		"a silent server": {
			[]answer{silent},
			first + "The server has not answered for 10s; still waiting.\nThe server has not answered for 20s; still waiting.\nfile: v1 old",
		},
		"pages in a circle": {
			[]answer{page("SERVER/api/2", "v2", "v1")},
			first + "Releases fetched so far: 2.\nGET /api/2\nReleases fetched so far: 2.\n" + fmt.Sprintf(failed, "the server's pages never end"),
		},
		"the token quoted": {[]answer{refusal(403, token+" may not")}, first + fmt.Sprintf(failed, "the server answered 403 Forbidden: *** may not")},
		"a bad token":      {[]answer{refusal(401, "")}, first + fmt.Sprintf(failed, "the server does not accept GITHUB_TOKEN, or needs one (401)")},
		"a web page":       {[]answer{{status: 200, body: "<html>"}}, first + fmt.Sprintf(failed, "the answer is not a list of releases")},
		"an empty answer":  {[]answer{{status: 200}}, first + fmt.Sprintf(failed, "the answer is not a list of releases")},
		"other objects":    {[]answer{{status: 200, body: `[{"id": 1}]`}}, first + fmt.Sprintf(failed, "the answer is not a list of releases")},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, transcript(t, forge.GitHub, "/api", c.answers...)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestALongListMayEndInA500(t *testing.T) {
	tags := make([]string, shortestCutList)
	for i := range tags {
		tags[i] = fmt.Sprint("v", i)
	}
	got := transcript(t, forge.GitHub, "/api", page("SERVER/api/2", tags...), refusal(500, ""))
	if !strings.Contains(got, "cut short: the server answered 500 after the newest 1000") || !strings.HasSuffix(got, " v999 old") {
		t.Error(got)
	}
}

// inMemory answers requests without a connection.
type inMemory http.HandlerFunc

func (handle inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	handle(recorder, r)
	response := recorder.Result()
	response.Request = r
	return response, nil
}

func TestNoPageOnAnotherDomainGetsTheToken(t *testing.T) {
	var got []string
	client.Transport = inMemory(func(w http.ResponseWriter, r *http.Request) {
		got = append(got, r.URL.Host+" "+r.Header.Get("Authorization"))
		switch r.URL.Path {
		case "/1":
			w.Header().Set("Link", `</2>; rel="next"`)
			fmt.Fprint(w, page("", "v2").body)
		case "/2":
			fmt.Fprint(w, page("", "v1").body)
		default:
			http.Redirect(w, r, "https://other.invalid/1", http.StatusFound)
		}
	})
	defer func() { client.Transport = nil }()
	job := Import{Forge: forge.Gitea, Repository: "https://own.invalid/a/b", Token: token, Output: "out.json", Report: func(string) {}}
	if err := job.Validate(); err != nil {
		t.Fatal(err)
	}
	if _, err := job.Run(t.Context(), afero.NewMemMapFs()); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"own.invalid Bearer " + token, "other.invalid ", "other.invalid "}, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
