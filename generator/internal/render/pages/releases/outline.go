package releases

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/sections"
	"github.com/annals/annals/generator/notes"
)

// The classes of a release's top sections, in the order of its page.
const (
	urgentClass       = "urgent"
	securityClass     = "security"
	plainClass        = ""
	internalClass     = "internal"
	dependenciesClass = "dependencies"
	downloadsClass    = "downloads"
)

var classOrder = []string{urgentClass, securityClass, plainClass, internalClass, dependenciesClass, downloadsClass}

// heading is a section of a release with what it holds.
type heading struct {
	title, class string
	anchors      []string
	prose        []notes.Prose
	// entries has nil where a note has moved to the top, so that prose keeps its place.
	entries      []*catalog.Entry
	advisories   []notes.Advisory
	dependencies []notes.Dependency
	downloads    []notes.DownloadTable
	children     []*heading
}

// outline arranges a release for reading: what needs action and advisories first, dependencies and downloads last.
func (b builder) outline(r *catalog.Release) *heading {
	root := nest(r)
	gather := func(class string) *heading { return &heading{title: b.Words.Text("section_" + class), class: class} }
	urgent, security, dependencies, downloads := gather(urgentClass), gather(securityClass), gather(dependenciesClass), gather(downloadsClass)
	fixes, isLarge := &heading{title: b.Words.Text("recent_security"), class: securityClass}, foldsMinor(r)
	for _, top := range root.children {
		top.class = top.ownClass()
	}
	root.walk(plainClass, func(h *heading, class string) {
		for i, entry := range h.entries {
			switch {
			case class == urgentClass:
			case entry.ActionRequired:
				urgent.entries, h.entries[i] = append(urgent.entries, entry), nil
			case isLarge && class != securityClass && entry.IsSecurityFix():
				fixes.entries, h.entries[i] = append(fixes.entries, entry), nil
			}
		}
		if class != securityClass {
			security.advisories, h.advisories = append(security.advisories, h.advisories...), nil
		}
		if class != dependenciesClass {
			dependencies.dependencies, h.dependencies = append(dependencies.dependencies, h.dependencies...), nil
		}
		if class != downloadsClass {
			downloads.downloads, h.downloads = append(downloads.downloads, h.downloads...), nil
		}
	})
	root.children = append(root.children, urgent, security, dependencies, downloads, fixes)
	root.prune()
	slices.SortStableFunc(root.children, func(a, b *heading) int {
		return slices.Index(classOrder, a.class) - slices.Index(classOrder, b.class)
	})
	return root
}

// foldsMinor reports whether a release is so large that its fixes and cleanups would bury its features.
// Its security fixes then move to the top.
func foldsMinor(r *catalog.Release) bool {
	const largeRelease = 100
	isFeature := func(e *catalog.Entry) bool { return slices.Contains(e.Kinds, notes.KindFeature) }
	return len(r.Entries) >= largeRelease && slices.ContainsFunc(r.Entries, isFeature)
}

// nest puts a release's content under its headings.
func nest(r *catalog.Release) *heading {
	root := &heading{}
	byPath := map[string]*heading{}
	var at func(path []string) *heading
	at = func(path []string) *heading {
		if len(path) == 0 {
			return root
		}
		key := strings.Join(path, "\x00")
		if byPath[key] == nil {
			parent := at(path[:len(path)-1])
			byPath[key] = &heading{title: path[len(path)-1]}
			parent.children = append(parent.children, byPath[key])
		}
		return byPath[key]
	}
	for _, s := range sections.Of(r.Release).All {
		h := at(s.Path)
		h.anchors, h.prose, h.advisories, h.dependencies, h.downloads = s.Anchors, s.Prose, s.Advisories, s.Dependencies, s.Downloads
	}
	for _, entry := range r.Entries {
		h := at(entry.Section)
		h.entries = append(h.entries, entry)
	}
	return root
}

// walk visits h and all below it, each with the class of its top section.
func (h *heading) walk(class string, visit func(h *heading, class string)) {
	if h.class != plainClass {
		class = h.class
	}
	visit(h, class)
	for _, child := range h.children {
		child.walk(class, visit)
	}
}

// contents counts what a heading holds, with all below it.
type contents struct{ notes, flagged, minor, internal, advisories, dependencies, downloads int }

func (n *contents) add(e *catalog.Entry) {
	n.notes++
	switch {
	case e.ActionRequired:
		n.flagged++
	case e.IsInternal():
		n.internal++
	case isMinor(e):
		n.minor++
	}
}

var minorKinds = []string{notes.KindBug, notes.KindCleanup, notes.KindDocumentation, notes.KindDependency, notes.KindFailingTest}

// isMinor reports whether a note is of a kind that readers look up but do not read through. A security fix never is.
func isMinor(e *catalog.Entry) bool {
	return len(e.Kinds) > 0 && slices.Contains(minorKinds, e.Kinds[0]) && !e.IsSecurityFix()
}

// isFoldedClass is true of the top sections that every release folds.
func (h *heading) isFoldedClass() bool {
	return h.class == internalClass || h.class == dependenciesClass || h.class == downloadsClass
}

func (h *heading) count() (n contents) {
	h.walk(plainClass, func(h *heading, _ string) {
		for _, entry := range h.entries {
			if entry != nil {
				n.add(entry)
			}
		}
		n.advisories += len(h.advisories)
		n.dependencies += len(h.dependencies)
		for _, table := range h.downloads {
			n.downloads += len(table.Files)
		}
	})
	return n
}

func (h *heading) ownClass() string {
	switch n := h.count(); {
	case n.notes > 0 && n.flagged == n.notes:
		return urgentClass
	case n.advisories > 0:
		return securityClass
	case n.notes > 0 && n.internal == n.notes:
		return internalClass
	case n.notes > 0:
		return plainClass
	case n.downloads > 0:
		return downloadsClass
	case n.dependencies > 0 || strings.EqualFold(h.title, "dependencies"):
		return dependenciesClass
	}
	return plainClass
}

// prune drops the empty headings below h, which takes over their anchors.
func (h *heading) prune() {
	h.children = slices.DeleteFunc(h.children, func(child *heading) bool {
		child.prune()
		empty := len(child.children) == 0 && len(child.prose) == 0 && child.count() == contents{}
		if empty {
			h.anchors = append(h.anchors, child.anchors...)
		}
		return empty
	})
}
