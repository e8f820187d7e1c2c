package toolconfig

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/publishable/gitignore"
)

const writeOut = "Write the value out, once. " + useBuilt

// hidingPlugins keep pages back by rules that only they can apply.
var hidingPlugins = []string{"file-filter", "exclude-docs", "select-files", "encryptcontent", "pub-meta"}

func (c *Config) addMkDocsExclusions() error {
	if err := c.addPatterns("exclude_docs", ".*", "/templates/"); err != nil {
		return err
	}
	if err := c.addPatterns("draft_docs"); err != nil {
		return err
	}
	plugins := c.MkDocs.Get("plugins")
	if plugins == nil {
		return nil
	}
	if i := slices.IndexFunc(plugins.items, isComputed); plugins.computed || i >= 0 {
		return unreadable(plugins, "the list of plugins is computed").WithFix("%s", writeOut)
	}
	for _, name := range hidingPlugins {
		if options := c.Plugin(name); options != nil {
			return unreadable(options, "the plugin "+name+" keeps pages back").WithFix("List them in exclude_docs instead. %s", useBuilt)
		}
	}
	for _, entry := range plugins.List() { // a plugin may be listed twice
		if err := c.addExcludePlugin(entry.Get("exclude")); err != nil {
			return err
		}
	}
	return nil
}

func isComputed(n *Node) bool { return n != nil && n.computed }

// addPatterns reads a key whose text is a gitignore file. It continues the tool's own patterns, and so can undo them.
func (c *Config) addPatterns(key string, builtIn ...string) error {
	patterns, _ := gitignore.Compile(builtIn) // they are well-formed
	value := c.MkDocs.Get(key)
	switch {
	case value == nil:
	case value.computed || value.repeated:
		return unreadable(value, key+" is computed, or stated twice").WithFix("%s", writeOut)
	case value.items != nil || value.members != nil:
		return unreadable(value, key+" is not text").WithFix("Write `%s: |`, and below it one pattern a line.", key)
	}
	for i, line := range strings.Split(value.Text(), "\n") {
		if err := patterns.Add(line); err != nil {
			return unreadable(&Node{file: value.file, line: value.line + i}, err.Error()).WithFix("Correct it.")
		}
		// MkDocs' manual once showed comments after patterns. They match nothing there, but the intent is plain.
		if before, _, found := strings.Cut(line, " #"); found && !strings.HasPrefix(line, "!") {
			_ = patterns.Add(before)
		}
	}
	c.exclusions = append(c.exclusions, patterns.Match)
	return nil
}

// addExcludePlugin reads mkdocs-exclude, whose globs are Python's fnmatch and whose expressions match at a name's start.
func (c *Config) addExcludePlugin(options *Node) error {
	for _, key := range []string{"glob", "regex"} {
		list := options.Get(key)
		if isComputed(options) || isComputed(list) || slices.ContainsFunc(list.List(), isComputed) {
			return unreadable(options, "the patterns of the plugin exclude are computed").WithFix("%s", writeOut)
		}
		for _, item := range list.List() {
			expression := item.text
			if key == "glob" {
				expression = fnmatchPart.ReplaceAllStringFunc(item.text, fnmatchAsRegexp) + "$"
			}
			pattern, err := regexp.Compile("^(?s:" + expression + ")")
			if err != nil || item.text == "" {
				return unreadable(item, "annals does not know this form of pattern").WithFix("Use exclude_docs instead. %s", useBuilt)
			}
			c.exclusions = append(c.exclusions, pattern.MatchString)
		}
	}
	return nil
}

// fnmatchPart matches a class such as [!a-z], or one character.
var fnmatchPart = regexp.MustCompile(`\[!?.[^\]]*\]|.`)

func fnmatchAsRegexp(part string) string {
	switch {
	case part == "*":
		return ".*" // slashes too
	case part == "?":
		return "."
	case len(part) > 2 && part[0] == '[':
		class := strings.NewReplacer(`\`, `\\`, "^", `\^`, "[", `\[`).Replace(part[1:])
		if rest, negated := strings.CutPrefix(class, "!"); negated {
			return "[^" + rest
		}
		return "[" + class
	}
	return regexp.QuoteMeta(part)
}
