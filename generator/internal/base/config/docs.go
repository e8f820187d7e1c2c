package config

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/publishable/gitignore"
	"github.com/annals/annals/generator/version"
)

// Docs says where the manual is, and which versions of it the site has.
type Docs struct {
	// Dir is a folder of Markdown that is published under Path.
	Dir string `toml:"dir"`
	// Built is, in place of Dir, a folder of HTML that the project's own tool has made.
	Built string `toml:"built"`
	// Path is where the site has the manual, as it was typed.
	Path string `toml:"path"`
	// Exclude holds gitignore patterns for what no version publishes.
	Exclude []string `toml:"exclude"`
	// Versions is as it was typed. Load turns it into Series or Newest.
	Versions any `toml:"versions"`
	// Root is RootLatest, or else the plain paths show the working tree.
	Root string `toml:"root"`

	// Series are names such as 2.1 or cli@2.1. Newest is a number of series, or AllSeries.
	Series []string `toml:"-"`
	Newest int      `toml:"-"`
}

const (
	// RootLatest puts the latest release's docs at the plain paths, and the working tree's under /next/.
	RootLatest = "latest"
	// AllSeries is what "all" stands for.
	AllSeries = math.MaxInt32
)

// IsSet reports whether the project names a manual.
func (d Docs) IsSet() bool { return d.Dir != "" || d.Built != "" }

// Folder is Path without its first slash, and with a last one. It is empty for the site's root.
func (d Docs) Folder() string {
	return strings.TrimPrefix(strings.Trim(cmp.Or(d.Path, "docs"), "/")+"/", "/")
}

// docsPath allows folders whose names are safe in a URL and on any disk.
var docsPath = regexp.MustCompile(`^(?:[a-z0-9][a-z0-9_-]*(?:\.[a-z0-9_-]+)*/)*$`)

// IsVersioned reports whether docs are taken from tags or snapshots.
func (d Docs) IsVersioned() bool { return len(d.Series) > 0 || d.Newest > 0 || d.Root == RootLatest }

// NavFiles are where MkDocs and Docusaurus keep the order of the pages in Dir. They need not exist.
func (d Docs) NavFiles() (paths []string) {
	if d.Dir != "" {
		for _, name := range []string{"mkdocs.yml", "mkdocs.yaml", "sidebars.json", "website/sidebars.json"} {
			paths = append(paths, filepath.Join(filepath.Dir(d.Dir), filepath.FromSlash(name)))
		}
	}
	return paths
}

const versionsFix = `Write a list of series in quotes, like ["2.1", "2.0"], a number for the newest so many, or "all".`

func (d *document) validateDocs(docs *Docs) {
	if docs.Root != "" && docs.Root != "working" && docs.Root != RootLatest {
		d.reject("docs.root", fmt.Sprintf("%q is not known", docs.Root), `Write "working" or "latest".`)
	}
	if !docsPath.MatchString(docs.Folder()) {
		d.reject("docs.path", fmt.Sprintf("%q is not a path of the site", docs.Path),
			`Write it in lower case, like "/manual/", or "/" for the site's root.`)
	}
	if docs.Dir != "" && docs.Built != "" {
		d.reject("docs.built", "cannot be set together with docs.dir",
			"Keep dir for Markdown that annals renders, or built for HTML that another tool has made.")
	}
	d.validatePatterns("docs.exclude", docs.Exclude)
	switch typed := docs.Versions.(type) {
	case nil:
	case int64:
		if docs.Newest = int(min(typed, AllSeries)); typed < 1 {
			d.reject("docs.versions", "must be at least 1", versionsFix)
		}
	case []any:
		for i, series := range typed {
			d.addSeries(docs, item("docs.versions", i), series)
		}
	default:
		if typed == "all" {
			docs.Newest = AllSeries
		} else {
			d.addSeries(docs, "docs.versions", typed)
		}
	}
}

// addSeries takes only text, since the number 2.10 would be read as 2.1.
func (d *document) addSeries(docs *Docs, key string, value any) {
	name, isText := value.(string)
	_, number := SplitProduct(name)
	parsed, isVersion := version.Parse(number)
	switch {
	case !isText:
		d.reject(key, "has the wrong type", versionsFix)
	case !isVersion:
		d.reject(key, fmt.Sprintf("names %q, which is not a series", name), versionsFix)
	case parsed.IsPatch() || parsed.IsPrerelease():
		d.reject(key, fmt.Sprintf("names the release %s, not a series", name), fmt.Sprintf("Write %q.", parsed.Series()))
	default:
		docs.Series = append(docs.Series, name)
	}
}

func (d *document) validatePatterns(key string, patterns []string) {
	for i, pattern := range patterns {
		if err := new(gitignore.Patterns).Add(pattern); err != nil {
			d.reject(item(key, i), fmt.Sprintf("has the malformed pattern %q", pattern), `Write it as in .gitignore, like "internal/".`)
		}
	}
}
