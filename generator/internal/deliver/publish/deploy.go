package publish

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
)

//go:embed deploy
var deployTemplates embed.FS

// Host is a service that serves a site. It is empty if it is not known.
type Host string

// The hosts that annals writes files for.
const (
	Netlify    Host = "netlify"
	GitHub     Host = "github"
	Cloudflare Host = "cloudflare"
)

var deployFiles = map[Host]string{
	Netlify:    "netlify.toml",
	GitHub:     ".github/workflows/annals.yml",
	Cloudflare: "wrangler.toml",
}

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

// releaseVersion matches the tags that .github/workflows/release.yml publishes, and so no version that Go makes up for a commit.
var releaseVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-(alpha|beta|rc)\.\d+)?$`)

// Deployment says where a project is deployed to, and with what.
type Deployment struct {
	Host Host
	// Version is that of annals. If it names no release, the host builds annals from source.
	Version string
	// Folder leads, with slashes, from the top of the repository to the project. It is empty at the top.
	Folder string
}

// deployValues is what the templates under deploy/ get.
type deployValues struct {
	// Release is the version of annals to install, or empty to build it with Go.
	Release string
	// Annals is the command that runs annals.
	Annals string
	Folder string
	// Output starts in Folder, and OutputFromTop at the top of the repository.
	Output, OutputFromTop string
	// HasURL says that annals.toml gives the site's URL, which production then keeps.
	HasURL bool
	// Project is a name for the site in Cloudflare's form.
	Project string
}

// File returns the file that deploys a project. Its path has slashes, and starts in the project's folder.
func (d Deployment) File(cfg *config.Config) (name string, text []byte, err error) {
	name, known := deployFiles[d.Host]
	if !known {
		return "", nil, fmt.Errorf("unknown host %q: use netlify, github or cloudflare", d.Host)
	}
	if d.Host == GitHub && d.Folder != "" { // GitHub looks for workflows only at the top
		name = strings.Repeat("../", strings.Count(d.Folder, "/")+1) + name
	}
	text, err = fill(path.Base(name), d.values(cfg))
	return name, text, err
}

func (d Deployment) values(cfg *config.Config) deployValues {
	output := filepath.ToSlash(cfg.Output)
	values := deployValues{
		Annals:        "go run github.com/annals/annals/cmd/annals@latest",
		Folder:        d.Folder,
		Output:        output,
		OutputFromTop: output,
		HasURL:        strings.Contains(cfg.BaseURL, "://"),
		Project:       projectName(cfg),
	}
	if !filepath.IsAbs(cfg.Output) {
		values.OutputFromTop = path.Join(d.Folder, output)
	}
	if releaseVersion.MatchString(d.Version) {
		values.Release, values.Annals = d.Version, "npx --yes annals@"+d.Version
	}
	return values
}

func fill(name string, values deployValues) ([]byte, error) {
	// A JSON string is also one of TOML and of YAML.
	quote := func(text string) (string, error) {
		quoted, err := json.Marshal(text)
		return string(quoted), err
	}
	form := template.New(name).Delims("<<", ">>").Funcs(template.FuncMap{"quote": quote})
	var text bytes.Buffer
	err := template.Must(form.ParseFS(deployTemplates, "deploy/"+name)).Execute(&text, values)
	return text.Bytes(), err
}

func projectName(cfg *config.Config) string {
	words := strings.FieldsFunc(strings.ToLower(path.Base(cfg.Repository)), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return strings.Join(append(words, "release-notes"), "-")
}
