// Package forge gives the URLs of a repository on GitHub, GitLab, Gitea, Bitbucket or Azure DevOps.
package forge

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// folders holds what stands between a repository's URL and a number, a hash, two tags or a path.
// Empty means that there is no such page.
var folders = map[string]struct{ pullRequest, issue, commit, comparison, file, raw string }{
	GitHub:    {"/pull/", "/issues/", "/commit/", "/compare/", "/blob/HEAD/", "/raw/HEAD/"},
	GitLab:    {"/-/merge_requests/", "/-/issues/", "/-/commit/", "/-/compare/", "/-/blob/HEAD/", "/-/raw/HEAD/"},
	Gitea:     {"/pulls/", "/issues/", "/commit/", "/compare/", "/src/HEAD/", "/raw/HEAD/"},
	Bitbucket: {"/pull-requests/", "/issues/", "/commits/", "", "/src/HEAD/", "/raw/HEAD/"},

	bitbucketServer: {pullRequest: "/pull-requests/", commit: "/commits/", file: "/browse/", raw: "/raw/"},
	azure:           {pullRequest: "/pullrequest/", commit: "/commit/"},
}

// Repository gives URLs. If its own is empty, so are they.
type Repository struct {
	Address string
	program string
}

// At returns the repository at a web URL. The forge counts only if the URL leaves it in doubt.
func At(address, program string) Repository {
	return Repository{address, cmp.Or(namedForge(address), program, likelyForge(address), Gitea)}
}

// Of returns the repository of a release.
func Of(release *notes.Release) Repository { return At(release.Repository, release.Forge) }

// Name returns the owner/name of a web URL.
func Name(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	_, name, _ := strings.Cut(rest, "/")
	return name
}

func host(address string) string {
	return strings.TrimSuffix(strings.TrimSuffix(address, Name(address)), "/")
}

// Forge returns what a release has to say for Of to give r: nothing, unless the URL would mislead.
func (r Repository) Forge() string {
	if r.Address == "" || r == At(r.Address, "") {
		return ""
	}
	return r.program
}

// NumbersApart reports whether issues and PRs each have numbers of their own, written #12 and !12.
func (r Repository) NumbersApart() bool {
	return r.Address != "" && (r.program == GitLab || r.program == azure)
}

func (r Repository) at(folder, name string) string {
	if r.Address == "" || folder == "" {
		return ""
	}
	return r.Address + folder + name
}

// Sibling is another repository on the same host, or r itself for an empty name.
func (r Repository) Sibling(name string) Repository {
	switch {
	case name == "":
		return r
	case r.Address == "":
		return At("https://github.com/"+name, "")
	}
	sibling := Repository{host(r.Address) + "/" + name, r.program}
	if (r.program == azure || r.program == bitbucketServer) && sibling != At(sibling.Address, "") {
		return Repository{} // owner/name is not the whole path there
	}
	return sibling
}

// PullRequest is the page of a pull or merge request.
func (r Repository) PullRequest(number string) string {
	return r.at(folders[r.program].pullRequest, number)
}

// Issue is the page of an issue or a work item. Bitbucket Server has none.
func (r Repository) Issue(number string) string {
	if r.program == azure {
		project, _ := r.azureProject()
		return project + "/_workitems/edit/" + number
	}
	return r.at(folders[r.program].issue, number)
}

// Numbered is the page that #12 leads to. Where issues and PRs share their numbers, that of the issue leads on to the PR.
func (r Repository) Numbered(number string) string {
	return cmp.Or(r.Issue(number), r.PullRequest(number))
}

// azureProject returns the URL of the project and the name of the repository.
func (r Repository) azureProject() (project, name string) {
	project, name, _ = strings.Cut(r.Address, "/_git/")
	isNamedForProject := strings.HasSuffix(host(project), "/dev.azure.com") && !strings.Contains(Name(project), "/") ||
		strings.HasSuffix(project, ".visualstudio.com")
	if isNamedForProject {
		project += "/" + name
	}
	return project, name
}

// Commit is the page of a commit.
func (r Repository) Commit(hash string) string { return r.at(folders[r.program].commit, hash) }

// User is the profile of a handle on the repository's host. A full name has none.
func (r Repository) User(handle string) string {
	if r.Address == "" || strings.Contains(handle, " ") || r.program == azure {
		return ""
	}
	if r.program == bitbucketServer {
		return onBitbucketServer.ReplaceAllString(r.Address, "$1") + "/users/" + url.PathEscape(handle)
	}
	if app, isBot := strings.CutSuffix(handle, "[bot]"); isBot && r.program == GitHub {
		return host(r.Address) + "/apps/" + url.PathEscape(app)
	}
	return host(r.Address) + "/" + url.PathEscape(handle)
}

// File is the page of a file on the default branch, or the file itself if raw. The path is escaped as in a URL.
func (r Repository) File(path string, raw bool) string {
	if r.program == azure {
		return r.azureFile(path, raw)
	}
	if raw {
		return r.at(folders[r.program].raw, path)
	}
	return r.at(folders[r.program].file, path)
}

func (r Repository) azureFile(path string, raw bool) string {
	query := "?path=/" + strings.NewReplacer("&", "%26", "+", "%2B").Replace(path)
	if !raw {
		return r.Address + query
	}
	project, name := r.azureProject()
	return project + "/_apis/git/repositories/" + name + "/items" + query
}

// pages are those beside a repository's files that a relative link can climb to, as ../../pull/12 does.
var pages = scan.Set("- pull pulls merge_requests issues commit commits compare releases tags tree blob wiki discussions " +
	"milestone milestones labels actions security")

// Page is the URL of a path such as pull/12, or empty if that is none of the repository's own pages.
func (r Repository) Page(path string) string {
	first, _, _ := strings.Cut(path, "/")
	if !pages[first] || r.program == azure || r.program == bitbucketServer {
		return ""
	}
	return r.at("/", path)
}

// PRSign is what stands before the number of a PR.
func (r Repository) PRSign() string {
	if r.NumbersApart() {
		return "!"
	}
	return "#"
}
