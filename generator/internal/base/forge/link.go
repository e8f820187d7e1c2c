package forge

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// Link is the URL of something in a repository.
type Link struct {
	// Repository is a web URL, and Name its path: owner/name.
	Repository, Name string
	// Sort is one of the model's types of reference, Comparison or Tag.
	Sort, ID string
}

// The types of link that are no references.
const (
	Comparison = "compare"
	Tag        = "tag"
)

func sortOf(segment string) string {
	switch segment {
	case "pull", "pulls", "merge_requests", "pull-requests", "pullrequest":
		return notes.RefPR
	case "issues":
		return notes.RefIssue
	case "commit", "commits":
		return notes.RefCommit
	case "compare":
		return Comparison
	case "releases", "tree", "tags":
		return Tag
	}
	return ""
}

// ParseLink reads the URL of a PR, an issue, a commit, a comparison or a tag.
func ParseLink(address string) (Link, bool) {
	scheme, rest, found := strings.Cut(address, "://")
	if !found || scheme != "https" && scheme != "http" {
		return Link{}, false
	}
	if link, ok := parseComparison(address); ok {
		return link, true
	}
	_, path, _ := strings.Cut(rest, "/")
	site := strings.TrimSuffix(address, path)
	at, count := 0, 0
	for segment := range strings.SplitSeq(path, "/") {
		if sort := sortOf(segment); sort != "" && count >= 2 {
			name := strings.TrimSuffix(path[:at-1], "/-")
			id := strings.TrimPrefix(path[at+len(segment):], "/")
			return Link{Repository: address[:len(site)+len(name)], Name: name, Sort: sort, ID: id}.withID()
		}
		at, count = at+len(segment)+1, count+1
	}
	return Link{}, false
}

// unusualComparison matches those of Bitbucket, which have the newer tag first, and those with their tags in a query.
var unusualComparison = regexp.MustCompile(
	`^([^?]+)/(?:branches/compare/(.+?)(?:%0[dD]|\.\.+)([^#?]+).*|(?:branchCompare|compare(?:/commits|/diff)?)\?([^#]+).*)$`)

// parseComparison reads the comparisons of Bitbucket and Azure DevOps, and gives them an ID of the usual form.
func parseComparison(address string) (Link, bool) {
	match := scan.MatchIf(strings.Contains(address, "/branch") || strings.Contains(address, "?"), unusualComparison, address)
	if match == nil {
		return Link{}, false
	}
	repository, newer, older := match[1], match[2], match[3]
	query, _ := url.ParseQuery(strings.ReplaceAll(match[4], "&amp;", "&"))
	tag := func(key, prefix string) string { return strings.TrimPrefix(query.Get(key), prefix) }
	switch namedForge(repository) {
	case azure:
		older, newer = tag("baseVersion", "GT"), tag("targetVersion", "GT")
	case bitbucketServer:
		older, newer = tag("targetBranch", "refs/tags/"), tag("sourceBranch", "refs/tags/")
	}
	link := Link{Repository: repository, Name: Name(repository), Sort: Comparison, ID: older + "..." + newer}
	return link, older != "" && newer != ""
}

// IsReference reports whether the link leads to a PR, an issue or a commit.
func (l Link) IsReference() bool { return l.Sort != Comparison && l.Sort != Tag }

// withID cuts what follows the number or hash, and checks it.
func (l Link) withID() (Link, bool) {
	if !l.IsReference() {
		return l, l.ID != ""
	}
	if end := strings.IndexAny(l.ID, "/#?"); end >= 0 {
		l.ID = l.ID[:end]
	}
	if l.Sort == notes.RefCommit {
		return l, scan.IsHex(l.ID)
	}
	return l, scan.IsNumber(l.ID)
}

// IsNamed reports whether r is the repository owner/name.
func (r Repository) IsNamed(name string) bool {
	own := strings.TrimSuffix(strings.TrimSuffix(Name(r.URL), "/"), ".git")
	return strings.EqualFold(own, name)
}

// OwnsIssue reports whether a reference is to an issue of r itself, not of another repository or tracker.
func (r Repository) OwnsIssue(ref notes.Ref) bool {
	if ref.Type != notes.RefIssue || ref.Repository != "" || !scan.IsNumber(ref.ID) {
		return false
	}
	if ref.URL == "" || strings.EqualFold(strings.TrimSuffix(ref.URL, "/"), r.Issue(ref.ID)) {
		return true
	}
	link, ok := ParseLink(ref.URL)
	return ok && link.ID == ref.ID && r.IsNamed(link.Name) && siteOf(link.Repository) == siteOf(r.URL)
}

// siteOf is the same for the spellings of a host, with either scheme and with or without www.
func siteOf(address string) string {
	_, name, _ := strings.Cut(strings.ToLower(host(address)), "://")
	return strings.TrimPrefix(name, "www.")
}
