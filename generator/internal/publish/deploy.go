package publish

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/annals/annals/generator/internal/config"
)

//go:embed deploy
var deployTemplates embed.FS

var deployFiles = map[string]string{
	"netlify":    "netlify.toml",
	"github":     ".github/workflows/annals.yml",
	"cloudflare": "wrangler.toml",
}

// deployment is what the templates under deploy/ get.
type deployment struct {
	// Annals is the command that runs annals.
	Annals string
	Output string
	// HasAddress says that annals.toml gives the site's address, which production then keeps.
	HasAddress bool
	// Project is a name for the site in Cloudflare's form.
	Project string
}

// HostFiles returns the files, by path with slashes, that deploy a project to netlify, github or cloudflare.
func HostFiles(host string, cfg *config.Config) (map[string][]byte, error) {
	return hostFiles(host, cfg, "go run github.com/annals/annals/cmd/annals@latest")
}

func hostFiles(host string, cfg *config.Config, annals string) (map[string][]byte, error) {
	name, known := deployFiles[host]
	if !known {
		return nil, fmt.Errorf("unknown host %q: use netlify, github or cloudflare", host)
	}
	// A JSON string is also one of TOML and of YAML.
	quote := func(text string) (string, error) {
		quoted, err := json.Marshal(text)
		return string(quoted), err
	}
	form, err := template.New(host).Delims("<<", ">>").Funcs(template.FuncMap{"quote": quote}).ParseFS(deployTemplates, "deploy/"+path.Base(name))
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = form.ExecuteTemplate(&text, path.Base(name), deployment{
		Annals:     annals,
		Output:     filepath.ToSlash(cfg.Output),
		HasAddress: strings.Contains(cfg.BaseURL, "://"),
		Project:    projectName(cfg),
	})
	return map[string][]byte{name: text.Bytes()}, err
}

func projectName(cfg *config.Config) string {
	words := strings.FieldsFunc(strings.ToLower(path.Base(cfg.Repository)), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return strings.Join(append(words, "release-notes"), "-")
}
