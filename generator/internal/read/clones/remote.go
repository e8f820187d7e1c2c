package clones

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
)

// remote is a repository's URL.
type remote struct {
	// typed may hold credentials, so only git sees it.
	typed string
	// public is the URL without credentials, query and fragment.
	public string
}

func newRemote(typed string) remote {
	public := forge.WithoutCredentials(typed)
	if end := strings.IndexAny(public, "?#"); end >= 0 {
		public = public[:end]
	}
	return remote{typed, strings.TrimRight(public, "/")}
}

// key names the clone's place in the cache. It is the same with and without .git.
func (r remote) key() string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.TrimSuffix(r.public, ".git"))))
}

var unsafeInName = regexp.MustCompile(`[^\w.-]+`)

// name is that of the clone's folder, from which a project without a name takes its own.
func (r remote) name() string {
	const longest = 100
	name := strings.TrimRight(strings.TrimSuffix(r.public, ".git"), "/")
	name = unsafeInName.ReplaceAllString(name[strings.LastIndexAny(name, "/:")+1:], "-")
	return cmp.Or(strings.Trim(name[:min(len(name), longest)], "."), "repository")
}

// scrub removes the URL's credentials from a message of git or of the server, which may repeat them in any form.
func (r remote) scrub(message string) string {
	message = forge.WithoutCredentials(strings.ReplaceAll(message, r.typed, r.public))
	parsed, err := url.Parse(r.typed)
	if err != nil {
		return message
	}
	secret, hasPassword := parsed.User.Password()
	if !hasPassword && strings.HasPrefix(parsed.Scheme, "http") {
		secret = parsed.User.Username()
	}
	for _, secret := range []string{secret, parsed.RawQuery} {
		if secret != "" {
			message = strings.ReplaceAll(message, secret, "***")
		}
	}
	return message
}
