package toolconfig

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
)

var mkdocsNames = []string{"mkdocs.yml", "mkdocs.yaml"}

// findMkDocs takes the first configuration whose docs_dir is the folder. If there is none, it takes one beside the
// folder or annals.toml that states no docs_dir, since the folder may have been renamed for annals.
func (s *search) findMkDocs() error {
	var fallback func() error
	for _, home := range []string{s.above(), s.Base, s.Dir} {
		for _, name := range mkdocsNames {
			file := filepath.Join(home, name)
			root, read, err := s.inherited(file, 0)
			switch {
			case err != nil:
				return err
			case root == nil:
			case s.isDocsDirOf(file, root):
				return s.useMkDocs(file, root, read)
			case root.Get("docs_dir") == nil && fallback == nil && home != s.Dir:
				fallback = func() error { return s.useMkDocs(file, root, read) }
			}
		}
	}
	if err := s.findMkDocsAside(); err != nil || s.config.MkDocs != nil || fallback == nil {
		return err
	}
	return fallback()
}

// findMkDocsAside looks for those that `mkdocs -f` is given, such as config/mkdocs.yml or mkdocs.en.yml.
func (s *search) findMkDocsAside() error {
	for _, file := range s.filesAside() {
		root, read, err := s.inherited(file, 0)
		if err != nil {
			// Without these keys it describes its own folder's docs, which are not the ones at hand.
			data, _ := s.text(file)
			if filepath.Dir(file) == s.above() || bytes.Contains(data, []byte("docs_dir")) || bytes.Contains(data, []byte("INHERIT")) {
				return err
			}
		} else if root != nil && s.isDocsDirOf(file, root) {
			return s.useMkDocs(file, root, read)
		}
	}
	return nil
}

func (s *search) filesAside() (files []string) {
	var collect func(dir string, depth int)
	collect = func(dir string, depth int) {
		entries, _ := afero.ReadDir(s.Files, dir) // what cannot be listed, MkDocs cannot read either
		for _, entry := range entries {
			name, path := entry.Name(), filepath.Join(dir, entry.Name())
			if isYAML := strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".yaml"); isYAML && strings.Contains(name, "mkdocs") {
				files = append(files, path)
			} else if entry.IsDir() && depth == 0 && !limits.IsGitFolder(name) {
				collect(path, depth+1)
			}
		}
	}
	for _, home := range slices.Compact([]string{s.above(), filepath.Clean(s.Base)}) {
		collect(home, 0)
	}
	return files
}

// docsDir returns the docs folder that a configuration of MkDocs names.
func docsDir(file string, root *Node) string {
	dir := filepath.FromSlash(cmp.Or(root.Get("docs_dir").Text(), "docs"))
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(filepath.Dir(file), dir)
}

func (s *search) isDocsDirOf(file string, root *Node) bool {
	stated := root.Get("docs_dir")
	isFromEnvironment := stated != nil && stated.computed && stated.text == ""
	return isFromEnvironment || limits.RealPath(s.Files, docsDir(file, root)) == limits.RealPath(s.Files, s.Dir)
}

// inherited reads a configuration with all that it inherits, and lists their files. It returns nil if there is no such file.
func (s *search) inherited(file string, depth int) (root *Node, read []string, err error) {
	if root, err = s.yaml(file); root == nil || err != nil {
		return nil, nil, err
	}
	if root.members == nil {
		return nil, nil, unreadable(root, "this is not a mapping of keys").WithFix("Correct it.")
	}
	named := root.Get("INHERIT")
	if named == nil {
		return root, []string{file}, nil
	}
	if depth >= limits.MaxDepth || named.computed {
		return nil, nil, unreadable(named, "INHERIT leads in a circle, or is not a plain path").WithFix("Correct it.")
	}
	parent, read, err := s.inherited(filepath.Join(filepath.Dir(file), filepath.FromSlash(named.text)), depth+1)
	if parent == nil && err == nil {
		err = unreadable(named, "there is no file "+named.text).WithFix("Correct INHERIT, or add the file.")
	}
	return merged(parent, root), append(read, file), err
}

func (s *search) useMkDocs(file string, root *Node, read []string) error {
	c := s.config
	c.MkDocs, c.File, c.Read = root, file, read
	c.Nav = navEntries(cmp.Or(root.Get("nav"), root.Get("pages")))
	if theme := root.Get("theme", "custom_dir").Text(); theme != "" {
		if below, inside := limits.Below(s.Dir, filepath.Join(filepath.Dir(file), theme)); inside && below != "." {
			c.exclusions = append(c.exclusions, func(name string) bool { return strings.HasPrefix(name, filepath.ToSlash(below)+"/") })
		}
	}
	return c.addMkDocsExclusions()
}

// named finds an entry of a list such as plugins, which holds names and one-key mappings, or is itself a mapping.
// It returns the entry's options, which may be empty, or nil if there is no such entry.
func named(list *Node, matches func(name string) bool) *Node {
	for _, entry := range list.List() {
		if matches(entry.text) {
			return &Node{file: entry.file, line: entry.line}
		}
		if i := slices.IndexFunc(entry.keys, matches); i >= 0 {
			return entry.members[entry.keys[i]]
		}
	}
	return nil
}

// Plugin returns the options of a plugin of MkDocs, or nil if it is not used.
func (c *Config) Plugin(name string) *Node {
	return named(c.MkDocs.Get("plugins"), func(stated string) bool { return stated == name })
}

// Extension returns the options of one of markdown_extensions, or nil if it is not switched on.
func (c *Config) Extension(name string) *Node {
	return named(c.MkDocs.Get("markdown_extensions"), func(stated string) bool {
		module, _, _ := strings.Cut(stated, ":")
		return strings.TrimPrefix(module, "markdown.extensions.") == name
	})
}

// Redirects returns the old and the new name of each page that the plugin "redirects" lists.
func (c *Config) Redirects() (moves [][2]string) {
	list := c.Plugin("redirects").Get("redirect_maps")
	for _, from := range list.keyList() {
		moves = append(moves, [2]string{from, list.Get(from).Text()})
	}
	return moves
}
