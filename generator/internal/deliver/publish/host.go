package publish

import (
	"path/filepath"

	"github.com/spf13/afero"
)

// Host is a service that serves a site. It is empty if it is not known.
type Host string

// The hosts that annals writes files for.
const (
	Netlify    Host = "netlify"
	GitHub     Host = "github"
	Cloudflare Host = "cloudflare"
)

// DetectHost returns which of the hosts that read _redirects a site is for: the one whose build is running,
// or else the only one whose file lies in the project's folder.
func DetectHost(files afero.Fs, dir string, getenv func(string) string) Host {
	switch {
	case getenv("NETLIFY") == "true":
		return Netlify
	case getenv("CF_PAGES") == "1":
		return Cloudflare
	}
	hasFile := func(host Host) bool {
		found, _ := afero.Exists(files, filepath.Join(dir, deployFiles[host]))
		return found
	}
	switch netlify, cloudflare := hasFile(Netlify), hasFile(Cloudflare); {
	case netlify && !cloudflare:
		return Netlify
	case cloudflare && !netlify:
		return Cloudflare
	}
	return ""
}
