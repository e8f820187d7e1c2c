package tree

import (
	"net/url"
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
)

// forge gives the addresses of a repository on GitHub, GitLab or Gitea. Without a repository, all are empty.
type forge string

func (f forge) host() string {
	return strings.TrimSuffix(strings.TrimSuffix(string(f), catalog.RepositoryName(string(f))), "/")
}

func (f forge) isGitLab() bool { return strings.Contains(f.host(), "gitlab") }

func (f forge) isGitHub() bool { return strings.Contains(f.host(), "github") }

func (f forge) at(path string) string {
	switch {
	case f == "":
		return ""
	case f.isGitLab():
		return string(f) + "/-/" + path
	}
	return string(f) + "/" + path
}

// sibling is another repository on the same host, or f itself for an empty name.
func (f forge) sibling(name string) forge {
	switch {
	case name == "":
		return f
	case f == "":
		return forge("https://github.com/" + name)
	}
	return forge(f.host() + "/" + name)
}

func (f forge) pullRequest(number string) string {
	switch {
	case f.isGitLab():
		return f.at("merge_requests/" + number)
	case f.isGitHub():
		return f.at("pull/" + number)
	}
	return f.at("pulls/" + number)
}

func (f forge) issue(number string) string { return f.at("issues/" + number) }

func (f forge) commit(hash string) string { return f.at("commit/" + hash) }

func (f forge) user(handle string) string {
	if f == "" {
		return ""
	}
	if app, isBot := strings.CutSuffix(handle, "[bot]"); isBot && f.isGitHub() {
		return f.host() + "/apps/" + url.PathEscape(app)
	}
	return f.host() + "/" + url.PathEscape(handle)
}

// file is the page of a file on the default branch, or the file itself if raw.
func (f forge) file(path string, raw bool) string {
	switch {
	case raw:
		return f.at("raw/HEAD/" + path)
	case f.isGitHub() || f.isGitLab():
		return f.at("blob/HEAD/" + path)
	}
	return f.at("src/HEAD/" + path)
}

// prSign is what stands before the number of a PR.
func (f forge) prSign() string {
	if f.isGitLab() {
		return "!"
	}
	return "#"
}
