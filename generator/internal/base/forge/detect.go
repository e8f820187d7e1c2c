package forge

import (
	"regexp"
	"slices"
	"strings"
)

// The forges that serve repositories.
const (
	GitHub    = "github"
	GitLab    = "gitlab"
	Gitea     = "gitea"
	Bitbucket = "bitbucket"

	// Nobody needs to name these, since the path of a repository shows them.
	bitbucketServer = "bitbucket-server"
	azure           = "azure"
)

// Programs lists those that a configuration or a release may name.
var Programs = []string{GitHub, GitLab, Gitea, Bitbucket}

// Each of these matches a repository's URL, and has what stands before and after its mark as groups.
var (
	// https://example.com/projects/KEY/repos/name
	onBitbucketServer = regexp.MustCompile(`^(.+)/(?:projects|users)/[^/]+/repos/([^/]+)$`)
	// https://dev.azure.com/organization/project/_git/name
	onAzure = regexp.MustCompile(`^(.+)/_git/([^/]+)$`)
)

// namedForge returns the one that a URL shows beyond doubt, by its host or its path.
func namedForge(address string) string {
	name := host(address)
	switch {
	case strings.Contains(name, GitHub), strings.HasSuffix(name, ".ghe.com"):
		return GitHub
	case strings.Contains(name, GitLab):
		return GitLab
	case strings.Contains(name, Gitea), strings.Contains(name, "forgejo"), strings.HasSuffix(name, "/codeberg.org"):
		return Gitea
	case strings.Contains(address, "/_git/") && onAzure.MatchString(address):
		return azure
	case strings.Contains(address, "/repos/") && onBitbucketServer.MatchString(address):
		return bitbucketServer
	case strings.Contains(name, Bitbucket):
		return Bitbucket
	}
	return ""
}

// likelyForge reads a path with subgroups, which only GitLab has, unless it starts with the folder of a Gitea.
func likelyForge(address string) string {
	folders := strings.Split(Name(address), "/")
	switch {
	case len(folders) <= 2:
		return ""
	case folders[0] == Gitea || folders[0] == "forgejo":
		return Gitea
	}
	return GitLab
}

// IsOpaque reports whether a URL says nothing of its forge, so that At can only guess.
func IsOpaque(address string) bool {
	return address != "" && namedForge(address) == "" && likelyForge(address) == ""
}

// Linked returns the forge that a text's links into a repository show, if its URL shows none.
func Linked(address, text string) string {
	if host(address) == "" || namedForge(address) != "" {
		return ""
	}
	for _, sign := range signs {
		if strings.Contains(text, address+sign.path) {
			return sign.forge
		}
	}
	return ""
}

// sign is a part of a URL that only one forge has.
type sign struct{ path, forge string }

// signs has the surest first.
var signs = []sign{
	{"/-/", GitLab}, {"/merge_requests/", GitLab}, {"/pulls/", Gitea}, {"/pull/", GitHub}, {"/pull-requests/", Bitbucket},
}

// ShowsProgram reports whether a URL is one that Linked looks for.
func ShowsProgram(address string) bool {
	return namedForge(address) == "" && slices.ContainsFunc(signs, func(s sign) bool { return strings.Contains(address, s.path) })
}

var (
	mergeRequest = regexp.MustCompile(`(?:^|[\s(\[])![1-9]\d*(?:$|[\s)\],;]|\.(?:$|\s))`)
	code         = regexp.MustCompile("`+[^`]*`+")
)

// CitesMergeRequest reports whether Markdown has a reference such as !7 outside code, which is GitLab's way.
func CitesMergeRequest(text string) bool {
	return strings.Contains(text, "!") && mergeRequest.MatchString(text) && mergeRequest.MatchString(code.ReplaceAllString(text, "x"))
}
