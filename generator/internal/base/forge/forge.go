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
	URL   string
	forge string
}

// At returns the repository at a web URL. The forge counts only if the URL leaves it in doubt.
func At(address, forge string) Repository {
	if forge = cmp.Or(namedForge(address), forge); forge == "" {
		forge = cmp.Or(likelyForge(address), Gitea)
	}
	return Repository{address, forge}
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
	if r.URL == "" || r == At(r.URL, "") {
		return ""
	}
	return r.forge
}

// NumbersApart reports whether issues and PRs each have numbers of their own, written #12 and !12.
func (r Repository) NumbersApart() bool {
	return r.URL != "" && (r.forge == GitLab || r.forge == azure)
}

func (r Repository) at(folder, name string) string {
	if r.URL == "" || folder == "" {
		return ""
	}
	return r.URL + folder + name
}

// Sibling is another repository on the same host, or r itself for an empty name.
func (r Repository) Sibling(name string) Repository {
	switch {
	case name == "":
		return r
	case r.URL == "":
		return At("https://github.com/"+name, "")
	}
	sibling := Repository{host(r.URL) + "/" + name, r.forge}
	if (r.forge == azure || r.forge == bitbucketServer) && sibling != At(sibling.URL, "") {
		return Repository{} // owner/name is not the whole path there
	}
	return sibling
}

// PullRequest is the page of a pull or merge request.
func (r Repository) PullRequest(number string) string {
	return r.at(folders[r.forge].pullRequest, number)
}

// Issue is the page of an issue or a work item. Bitbucket Server has none.
func (r Repository) Issue(number string) string {
	if r.forge == azure {
		project, _ := r.azureProject()
		return project + "/_workitems/edit/" + number
	}
	return r.at(folders[r.forge].issue, number)
}

// Numbered is the page that #12 leads to. Where issues and PRs share their numbers, that of the issue leads on to the PR.
func (r Repository) Numbered(number string) string {
	return cmp.Or(r.Issue(number), r.PullRequest(number))
}

// azureProject returns the URL of the project and the name of the repository.
func (r Repository) azureProject() (project, name string) {
	project, name, _ = strings.Cut(r.URL, "/_git/")
	isNamedForProject := strings.HasSuffix(host(project), "/dev.azure.com") && !strings.Contains(Name(project), "/") ||
		strings.HasSuffix(project, ".visualstudio.com")
	if isNamedForProject {
		project += "/" + name
	}
	return project, name
}

// Commit is the page of a commit.
func (r Repository) Commit(hash string) string { return r.at(folders[r.forge].commit, hash) }

// User is the profile of a handle on the repository's host. A full name has none.
func (r Repository) User(handle string) string {
	if r.URL == "" || strings.Contains(handle, " ") || r.forge == azure {
		return ""
	}
	if r.forge == bitbucketServer {
		return onBitbucketServer.ReplaceAllString(r.URL, "$1") + "/users/" + url.PathEscape(handle)
	}
	if app, isBot := strings.CutSuffix(handle, "[bot]"); isBot && r.forge == GitHub {
		return host(r.URL) + "/apps/" + url.PathEscape(app)
	}
	return host(r.URL) + "/" + url.PathEscape(handle)
}

// File is the page of a file on the default branch, or the file itself if raw. The path is escaped as in a URL.
func (r Repository) File(path string, raw bool) string {
	if r.forge == azure {
		return r.azureFile(path, raw)
	}
	if raw {
		return r.at(folders[r.forge].raw, path)
	}
	return r.at(folders[r.forge].file, path)
}

func (r Repository) azureFile(path string, raw bool) string {
	query := "?path=/" + strings.NewReplacer("&", "%26", "+", "%2B").Replace(path)
	if !raw {
		return r.URL + query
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
	if !pages[first] || r.forge == azure || r.forge == bitbucketServer {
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

// Compare is the page of the commits between two tags, on the forges whose URL for it is a plain path.
func (r Repository) Compare(from, to string) string {
	return r.at(folders[r.forge].comparison, (&url.URL{Path: from + "..." + to}).EscapedPath())
}

// ShortHash cuts the hash of a commit to the length at which forges show it.
func ShortHash(hash string) string { return hash[:min(len(hash), 7)] }
