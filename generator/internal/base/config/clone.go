package config

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

var (
	// cloneURL matches the URLs that git clones from, and user@host:path.
	cloneURL = regexp.MustCompile(`^(?i:(https?|ssh|git)://[^/\s]+/|file:///|\w[\w.-]*@[\w.-]+:)[^\x00-\x1f]+$`)

	documentTypes = strings.Fields(".md .markdown .rst .adoc .txt .json .yaml .yml .html")
)

// IsCloneURL reports whether a source is the URL of a git repository, and not a path or the URL of a document.
func IsCloneURL(source string) bool {
	return cloneURL.MatchString(source) && !slices.Contains(documentTypes, strings.ToLower(path.Ext(source)))
}

// ProjectDir returns the folder of the project that the notes are about.
func (c *Config) ProjectDir() string { return cmp.Or(c.CloneDir, c.Dir, ".") }

func (d *document) validateClone(key string, product Product) {
	if product.Clone != "" && !cloneURL.MatchString(product.Clone) {
		d.reject(key+".clone", "is not the URL of a git repository",
			"Write what you would give `git clone`, like https://github.com/owner/name. For a folder here, use `sources` alone.")
	}
}

// SourcesIn expands the sources of a product in its clone. beside holds the JSON files that lie beside the
// configuration, such as advisories and imports, which no clone has and none may replace.
func (c *Config) SourcesIn(files afero.Fs, product Product, dir string) (cloned, beside []string, problems diag.List) {
	inClone, fence := &Config{Dir: dir}, limits.NewFence(files, dir)
	for _, pattern := range product.Sources {
		if own := expand(files, c.resolve(pattern)); path.Ext(pattern) == ".json" && len(own) > 0 {
			beside = append(beside, own...)
			continue
		}
		prefix := ""
		if folder, isGit := GitPath(pattern); isGit {
			prefix, pattern = GitPrefix, folder
		}
		var matches []string
		if filepath.IsLocal(filepath.FromSlash(forwardSlashes.Replace(pattern))) {
			matches = expand(files, inClone.resolve(pattern))
		}
		if len(matches) == 0 {
			problems = append(problems, NoSource.At(c.File, product.Line, "%s: the source %q matches nothing in its clone", product.Name, pattern).
				WithFix("Correct the path, which is relative to the top of the repository, or run `annals fetch`."))
		}
		problems = append(problems, CheckFound(files, fence, matches)...)
		for _, match := range matches {
			cloned = append(cloned, prefix+match)
		}
	}
	return cloned, beside, problems
}
