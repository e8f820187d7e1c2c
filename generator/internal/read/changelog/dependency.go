package changelog

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// parseDependency reads a bullet "module: old → new", or "module: version" under Dependencies, Added or Removed.
func parseDependency(bullet *syntax.Block, under *topic.Topic) (notes.Dependency, bool) {
	name, versions, found := strings.Cut(bullet.Opening(), ": ")
	if !found || len(bullet.Children) > 1 || name == "" || strings.ContainsAny(name, " \n[") {
		return notes.Dependency{}, false
	}
	d := notes.Dependency{Name: strings.Trim(name, "`*")}
	if link, ok := syntax.FirstLink(versions); ok && link.End == len(versions) {
		versions, d.URL = link.Label, link.URL
	}
	from, to, changed := strings.Cut(versions, " → ")
	if !changed && under.Dependencies {
		from, to, changed = strings.Cut(versions, " -> ")
	}
	switch {
	case changed && (under.Dependencies || strings.Contains(name, ".") && strings.Contains(name, "/")):
		d.From, d.To = strings.Trim(from, "`"), strings.Trim(to, "`")
		return d, isRevision(d.From) && isRevision(d.To)
	case under.Dependencies && under.Phrase == "added":
		d.To = versions
	case under.Dependencies && under.Phrase == "removed":
		d.From = versions
	default:
		return d, false
	}
	return d, isRevision(versions)
}

// isRevision reports whether text is a version or a short hash.
func isRevision(text string) bool {
	for i := range len(text) {
		if !scan.IsAlphanumeric(text[i]) && strings.IndexByte(".+-_^~/", text[i]) < 0 {
			return false
		}
	}
	return scan.IsHex(text) || strings.ContainsAny(text, "0123456789")
}

func isDependencyList(l *syntax.Block, under *topic.Topic) bool {
	if !under.Dependencies {
		return false
	}
	for _, bullet := range l.Children {
		if _, ok := parseDependency(bullet, under); !ok {
			return false
		}
	}
	return true
}

func (b *builder) addDependency(dependency notes.Dependency, under *topic.Topic) {
	dependency.Section = b.section(under.Path).Path
	b.draft.Release.Dependencies = append(b.draft.Release.Dependencies, dependency)
}
