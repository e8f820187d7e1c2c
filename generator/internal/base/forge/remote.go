package forge

import (
	"net/url"
	"regexp"
	"strings"
)

// bitbucketPort is where Bitbucket Server listens for SSH.
const bitbucketPort = "7999"

var (
	azureClone     = regexp.MustCompile(`^/v3/([^/]+)/([^/]+)/([^/]+)$`)
	bitbucketClone = regexp.MustCompile(`^(.*)/scm/([^/]+)/([^/]+)$`)
	bitbucketPage  = regexp.MustCompile(`^(.*/(?:projects|users)/[^/]+/repos/[^/]+)/browse$`)
)

// PageOf returns the host and the path of the web page of a repository that git clones from a URL, less its .git.
// They differ on Azure DevOps and Bitbucket Server.
func PageOf(clone *url.URL) (host, path string) {
	host, path = strings.ToLower(clone.Host), clone.Path
	overSSH := clone.Scheme == "ssh" || clone.Scheme == "git"
	if overSSH {
		host = strings.TrimPrefix(strings.ToLower(clone.Hostname()), "ssh.")
	}
	if match := azureClone.FindStringSubmatch(path); match != nil && overSSH {
		switch organization, inside := match[1], "/"+match[2]+"/_git/"+match[3]; host {
		case "dev.azure.com":
			return host, "/" + organization + inside
		case "vs-ssh.visualstudio.com":
			return strings.ToLower(organization) + ".visualstudio.com", inside
		}
	}
	named := namedForge("https://" + host + "/")
	if named != "" && named != Bitbucket || strings.HasSuffix(host, "bitbucket.org") {
		return host, path
	}
	if overSSH && strings.Count(path, "/") == 2 && (clone.Port() == bitbucketPort || named == Bitbucket) {
		path = "/scm" + path
	}
	return host, bitbucketPath(path)
}

// bitbucketPath leaves a path as it is unless it is one of Bitbucket Server.
func bitbucketPath(path string) string {
	match := bitbucketClone.FindStringSubmatch(path)
	if match == nil {
		return bitbucketPage.ReplaceAllString(path, "$1")
	}
	base, owner, name := match[1], match[2], match[3]
	if user, isPersonal := strings.CutPrefix(owner, "~"); isPersonal {
		return base + "/users/" + user + "/repos/" + name
	}
	return base + "/projects/" + strings.ToUpper(owner) + "/repos/" + name
}
