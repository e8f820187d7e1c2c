package markdown

import (
	"strings"

	"github.com/annals/annals/generator/notes"
)

// parseDependency reads a bullet "module: old → new", or "module: version" under Dependencies, Added or Removed.
func parseDependency(bullet *block, under *topic) (notes.Dependency, bool) {
	name, versions, found := strings.Cut(bullet.opening(), ": ")
	if !found || len(bullet.children) > 1 || name == "" || strings.ContainsAny(name, " \n[") {
		return notes.Dependency{}, false
	}
	d := notes.Dependency{Name: strings.Trim(name, "`*")}
	if link, ok := firstLink(versions); ok && link.end == len(versions) {
		versions, d.URL = link.label, link.url
	}
	from, to, changed := strings.Cut(versions, " → ")
	if !changed && under.dependencies {
		from, to, changed = strings.Cut(versions, " -> ")
	}
	switch {
	case changed && (under.dependencies || strings.Contains(name, ".") && strings.Contains(name, "/")):
		d.From, d.To = strings.Trim(from, "`"), strings.Trim(to, "`")
		return d, isRevision(d.From) && isRevision(d.To)
	case under.dependencies && under.phrase == "added":
		d.To = versions
	case under.dependencies && under.phrase == "removed":
		d.From = versions
	default:
		return d, false
	}
	return d, isRevision(versions)
}

// isRevision reports whether text is a version or a short hash.
func isRevision(text string) bool {
	for i := range len(text) {
		if !isAlphanumeric(text[i]) && strings.IndexByte(".+-_^~/", text[i]) < 0 {
			return false
		}
	}
	return isHex(text) || strings.ContainsAny(text, "0123456789")
}

func isDependencyList(l *block, under *topic) bool {
	if !under.dependencies {
		return false
	}
	for _, bullet := range l.children {
		if _, ok := parseDependency(bullet, under); !ok {
			return false
		}
	}
	return true
}

func (b *builder) addDependency(dependency notes.Dependency, under *topic) {
	dependency.Section = b.section(under.path).Path
	b.release.Dependencies = append(b.release.Dependencies, dependency)
}
