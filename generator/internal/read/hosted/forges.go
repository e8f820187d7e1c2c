package hosted

import (
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/github"
)

// api is what differs between the forges.
type api struct {
	title, tokenVariable string
	// server is the public one. It is empty if there is none that a token could safely default to.
	server string
	// repository matches a name, alone or in the URL of a clone or of the page of releases.
	repository *regexp.Regexp
	// roots returns where the API may be on a server, in the order to try.
	roots func(server *url.URL) []string
	// firstPage is relative to a root.
	firstPage func(repository string) string
	decode    func(page []byte) ([]github.Release, error)
	// capsPaging says that the forge refuses the pages past some number of releases.
	capsPaging bool
	// limitHint follows the message about a rate limit that does not lift.
	limitHint string
}

var apis = map[string]api{
	forge.GitHub: {
		title: "GitHub", tokenVariable: "GITHUB_TOKEN", server: "https://github.com",
		repository: repositoryPattern(`(?:https://)?github\.com/|git@github\.com:`, `[\w-]+/`, "/releases"),
		roots:      gitHubRoots,
		firstPage:  func(repository string) string { return "repos/" + repository + "/releases?per_page=100" },
		decode:     decodeGitHub,
		capsPaging: true,
		limitHint:  "it is 60 requests an hour, or 5,000 with GITHUB_TOKEN",
	},
	forge.GitLab: {
		title: "GitLab", tokenVariable: "GITLAB_TOKEN", server: "https://gitlab.com",
		repository: repositoryPattern(anyServer, `(?:\w[\w.-]*/)+`, "/-/releases"),
		roots:      rootUnder("/api/v4"),
		firstPage: func(repository string) string {
			return "projects/" + url.PathEscape(repository) + "/releases?per_page=100"
		},
		decode:    decodeGitLab,
		limitHint: "GITLAB_TOKEN may raise it",
	},
	forge.Gitea: {
		title: "Gitea", tokenVariable: "GITEA_TOKEN",
		repository: repositoryPattern(anyServer, `\w[\w.-]*/`, "/releases"),
		roots:      rootUnder("/api/v1"),
		firstPage:  func(repository string) string { return "repos/" + repository + "/releases?limit=50&page=1" },
		decode:     decodeGitea,
		limitHint:  "try again later",
	},
}

const anyServer = `(?P<server>https?://[\w.:-]+)/`

func repositoryPattern(server, owner, releasesPage string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + server + `)?(?P<name>` + owner + `[\w.-]*?\w[\w-]*?)(?:\.git)?(?:` + releasesPage + `)?/?$`)
}

// gitHubRoots takes a bare host for the API itself or else for an Enterprise server.
func gitHubRoots(server *url.URL) []string {
	host := strings.ToLower(server.Host)
	switch {
	case server.Path != "":
		return []string{server.String()}
	case host == "github.com" || host == "api.github.com" || strings.HasSuffix(host, ".ghe.com"):
		return []string{server.Scheme + "://api." + strings.TrimPrefix(host, "api.")}
	}
	return []string{server.String(), server.String() + "/api/v3"}
}

// rootUnder adds the API's path to a server, unless the user has typed it.
func rootUnder(path string) func(*url.URL) []string {
	return func(server *url.URL) []string { return []string{strings.TrimSuffix(server.String(), path) + path} }
}

func decodeGitHub(page []byte) (releases []github.Release, err error) {
	err = json.Unmarshal(page, &releases)
	return releases, err
}

// decodeGitea also reads Forgejo's answer. Both have GitHub's fields, with times in the server's zone.
func decodeGitea(page []byte) ([]github.Release, error) {
	releases, err := decodeGitHub(page)
	for i := range releases {
		releases[i].Forge, releases[i].PublishedAt = forge.Gitea, inUTC(releases[i].PublishedAt)
	}
	return releases, err
}

type gitLabRelease struct {
	Tag         string `json:"tag_name"`
	Name        string `json:"name"`
	Description string `json:"description"`
	ReleasedAt  string `json:"released_at"`
	// Upcoming says that ReleasedAt lies in the future.
	Upcoming bool `json:"upcoming_release"`
	Links    struct {
		Self string `json:"self"`
	} `json:"_links"`
	Assets struct {
		Links []struct {
			Name      string `json:"name"`
			URL       string `json:"url"`
			DirectURL string `json:"direct_asset_url"`
		} `json:"links"`
	} `json:"assets"`
}

func decodeGitLab(page []byte) ([]github.Release, error) {
	var listed []gitLabRelease
	if err := json.Unmarshal(page, &listed); err != nil || listed == nil {
		return nil, err
	}
	releases := make([]github.Release, len(listed))
	for i, r := range listed {
		releases[i] = github.Release{
			Tag: r.Tag, Name: r.Name, URL: r.Links.Self, Draft: r.Upcoming,
			PublishedAt: inUTC(r.ReleasedAt), Body: r.Description, Forge: forge.GitLab,
		}
		for _, link := range r.Assets.Links {
			releases[i].Assets = append(releases[i].Assets, github.Asset{Name: link.Name, URL: cmp.Or(link.DirectURL, link.URL)})
		}
	}
	return releases, nil
}

// inUTC leaves a malformed time as it is, for the reader to report.
func inUTC(stated string) string {
	if parsed, err := time.Parse(time.RFC3339, stated); err == nil {
		return parsed.UTC().Format(time.RFC3339)
	}
	return stated
}
