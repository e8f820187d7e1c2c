package docs

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/limits"
)

// navigation is what annals takes from a mkdocs.yml or a sidebars.json.
type navigation struct {
	entries                    []navEntry
	redirects                  []redirect
	excluded                   []string
	docsDir, themeDir, siteURL string
}

// navEntry is a page or an address, or without a target a group.
type navEntry struct {
	label, target string
	children      []navEntry
	line          int
}

type redirect struct{ from, to string }

// category is what Docusaurus's _category_ file says of its folder.
type category struct {
	label    string
	position float64
}

// pythonTag matches what only MkDocs can decode. One without a value would take the lines below it for that.
var pythonTag = regexp.MustCompile(`[ \t](?:!!python/\S+|!ENV|!relative)`)

// readYAML returns a tree, which has the order and the lines of its keys. JSON is YAML too.
func readYAML(file string, data []byte) (ast.Node, error) {
	bodies, err := limits.YAML(file, 1, pythonTag.ReplaceAll(charset.Decode(data).Bytes, nil))
	if err != nil || len(bodies) == 0 {
		return nil, err
	}
	return bodies[0], nil
}

func readNavigation(file string, data []byte) (*navigation, error) {
	root, err := readYAML(file, data)
	nav := &navigation{}
	if path.Ext(file) == ".json" {
		for _, sidebar := range pairs(root) {
			nav.entries = append(nav.entries, navEntries(sidebar.Value)...)
		}
		return nav, err
	}
	nav.entries = navEntries(cmp.Or(member(root, "nav"), member(root, "pages")))
	nav.docsDir, nav.siteURL = scalar(member(root, "docs_dir")), scalar(member(root, "site_url"))
	nav.themeDir = scalar(member(member(root, "theme"), "custom_dir"))
	for line := range strings.Lines(scalar(member(root, "exclude_docs")) + "\n" + scalar(member(root, "draft_docs"))) {
		if pattern, _, _ := strings.Cut(line, "#"); strings.TrimSpace(pattern) != "" {
			nav.excluded = append(nav.excluded, strings.TrimSpace(pattern))
		}
	}
	plugins := member(root, "plugins")
	for _, plugin := range append(slices.Clone(items(plugins)), plugins) {
		for _, move := range pairs(member(member(plugin, "redirects"), "redirect_maps")) {
			nav.redirects = append(nav.redirects, redirect{scalar(move.Key), scalar(move.Value)})
		}
	}
	return nav, err
}

func readCategory(file string, data []byte) category {
	root, _ := readYAML(file, data) // without it, the folder has its name
	found := category{label: scalar(member(root, "label"))}
	if position, err := strconv.ParseFloat(scalar(member(root, "position")), 64); err == nil {
		found.position = stated(position)
	}
	return found
}

// navEntries reads "page.md", "Label: page.md" and "Label: [entries]", and Docusaurus's items that have a type.
func navEntries(node ast.Node) (entries []navEntry) {
	for _, item := range items(node) {
		entries = append(entries, navEntries(item)...)
	}
	if target := scalar(node); target != "" {
		return []navEntry{{target: target, line: node.GetToken().Position.Line}}
	}
	if member(node, "type") != nil && len(pairs(node)) > 1 {
		target := cmp.Or(member(node, "id"), member(node, "href"), member(node, "dirName"))
		return []navEntry{{
			label: scalar(member(node, "label")), target: scalar(target),
			children: navEntries(member(node, "items")), line: node.GetToken().Position.Line,
		}}
	}
	for _, pair := range pairs(node) {
		entry := navEntry{label: scalar(pair.Key), target: scalar(pair.Value), line: pair.GetToken().Position.Line}
		if entry.target == "" {
			entry.children = navEntries(pair.Value)
		}
		entries = append(entries, entry)
	}
	return entries
}

func items(node ast.Node) []ast.Node {
	if list, ok := node.(*ast.SequenceNode); ok {
		return list.Values
	}
	return nil
}

func pairs(node ast.Node) []*ast.MappingValueNode {
	switch node := node.(type) {
	case *ast.MappingNode:
		return node.Values
	case *ast.MappingValueNode:
		return []*ast.MappingValueNode{node}
	}
	return nil
}

func member(node ast.Node, key string) ast.Node {
	for _, pair := range pairs(node) {
		if scalar(pair.Key) == key {
			return pair.Value
		}
	}
	return nil
}

func scalar(node ast.Node) string {
	switch node := node.(type) {
	case *ast.StringNode:
		return node.Value
	case *ast.LiteralNode:
		return node.Value.Value
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return node.GetToken().Value
	}
	return ""
}

// excludes applies exclude_docs, whose patterns are those of .gitignore: the last one that matches decides.
func (n *navigation) excludes(name string) (excluded bool) {
	for _, line := range n.excluded {
		pattern, negated := strings.CutPrefix(line, "!")
		pattern = strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(pattern, "/**"), "/"), "**/")
		for part := name; part != "."; part = path.Dir(part) {
			candidate := part
			if !strings.Contains(pattern, "/") {
				candidate = path.Base(part)
			}
			if matches, _ := path.Match(strings.TrimPrefix(pattern, "/"), candidate); matches {
				excluded = !negated
			}
		}
	}
	return excluded
}
