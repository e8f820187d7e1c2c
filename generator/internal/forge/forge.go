// Package forge gives the addresses of a repository on GitHub, GitLab or Gitea.
package forge

import (
	"net/url"
	"strings"
)

// Repository is a web address. If it is empty, so are the addresses that it gives.
type Repository string

// Name is the owner/name.
func (r Repository) Name() string {
	_, address, _ := strings.Cut(string(r), "://")
	_, name, _ := strings.Cut(address, "/")
	return name
}

func (r Repository) host() string {
	return strings.TrimSuffix(strings.TrimSuffix(string(r), r.Name()), "/")
}

// IsGitLab goes by the name of the host. A host that names neither GitLab nor GitHub is taken for Gitea.
func (r Repository) IsGitLab() bool { return strings.Contains(r.host(), "gitlab") }

func (r Repository) isGitHub() bool { return strings.Contains(r.host(), "github") }

// IsKnown reports whether the name of the host tells the form of its addresses.
func (r Repository) IsKnown() bool { return r.IsGitLab() || r.isGitHub() }

func (r Repository) at(path string) string {
	switch {
	case r == "":
		return ""
	case r.IsGitLab():
		return string(r) + "/-/" + path
	}
	return string(r) + "/" + path
}

// Sibling is another repository on the same host, or r itself for an empty name.
func (r Repository) Sibling(name string) Repository {
	switch {
	case name == "":
		return r
	case r == "":
		return Repository("https://github.com/" + name)
	}
	return Repository(r.host() + "/" + name)
}

// PullRequest is the page of a pull or merge request.
func (r Repository) PullRequest(number string) string {
	switch {
	case r.IsGitLab():
		return r.at("merge_requests/" + number)
	case r.isGitHub():
		return r.at("pull/" + number)
	}
	return r.at("pulls/" + number)
}

// Issue is the page of an issue.
func (r Repository) Issue(number string) string { return r.at("issues/" + number) }

// Commit is the page of a commit.
func (r Repository) Commit(hash string) string { return r.at("commit/" + hash) }

// User is the profile of a handle on the repository's host.
func (r Repository) User(handle string) string {
	if r == "" {
		return ""
	}
	if app, isBot := strings.CutSuffix(handle, "[bot]"); isBot && r.isGitHub() {
		return r.host() + "/apps/" + url.PathEscape(app)
	}
	return r.host() + "/" + url.PathEscape(handle)
}

// File is the page of a file on the default branch, or the file itself if raw.
func (r Repository) File(path string, raw bool) string {
	switch {
	case raw:
		return r.at("raw/HEAD/" + path)
	case r.IsKnown():
		return r.at("blob/HEAD/" + path)
	}
	return r.at("src/HEAD/" + path)
}

// PRSign is what stands before the number of a PR.
func (r Repository) PRSign() string {
	if r.IsGitLab() {
		return "!"
	}
	return "#"
}
