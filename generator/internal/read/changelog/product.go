package changelog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/suggest"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// perProduct returns the release once for each name of its heading.
func (b *builder) perProduct(names []heading.Name) []*Draft {
	drafts := make([]*Draft, len(names))
	for i, n := range names {
		d := b.draft
		if len(names) > 1 {
			d = b.shareOf(n.Product, names)
		}
		v, _ := version.Parse(n.Version)
		d.Release.Product, d.Release.Version, d.Release.Prerelease = n.Product, n.Version, v.IsPrerelease()
		drafts[i] = d
	}
	return drafts
}

// shareOf copies the release without the notes that are listed under the heading's other products.
// A product that would be left with no note keeps them all: it was released for their sake.
func (b *builder) shareOf(product string, names []heading.Name) *Draft {
	isOthers := func(note *draftNote) bool {
		isListed := func(n heading.Name) bool { return slices.Contains(note.products, n.Product) }
		return !slices.Contains(note.products, product) && slices.ContainsFunc(names, isListed)
	}
	share := *b.draft
	if own := slices.DeleteFunc(slices.Clone(share.notes), isOthers); len(own) > 0 {
		share.notes = own
	}
	counts := map[*notes.Section]int{}
	for _, note := range share.notes {
		counts[b.section(note.Section)]++
	}
	share.Release.Sections = nil
	for _, whole := range b.draft.Release.Sections {
		isEmptied := counts[whole] == 0 && b.counts[whole] > 0
		isBareLabel := len(whole.Prose) == 0 && len(whole.Anchors) == 0 && len(whole.Path) == 1
		if isEmptied && isBareLabel {
			continue
		}
		section := *whole
		section.Prose = slices.Clone(section.Prose)
		for i := range section.Prose {
			section.Prose[i].After = min(section.Prose[i].After, counts[whole])
		}
		share.Release.Sections = append(share.Release.Sections, &section)
	}
	return &share
}

// nameProducts makes products of the names before the versions, as in "widget 1.0.0", if there are several.
// Otherwise they are the name of one project, which may have changed over the years.
func (r *reader) nameProducts(chapters []*chapter) {
	var heads []*heading.Release
	// The titles of a plain text spell one name in many ways, so there it is no sign of products that names take turns.
	turnsCount := true
	for _, c := range chapters {
		if c.head != nil && c.head.Project != "" && c.head.Names[0].Product == "" {
			heads, turnsCount = append(heads, c.head), turnsCount && !c.heading.StartsRelease()
		}
	}
	fixTypos(heads)
	several := nameSeveralProjects(heads, turnsCount)
	for _, h := range heads {
		if several {
			h.Names[0].Product = h.Project
		} else {
			r.project = cmp.Or(r.project, h.Project)
		}
	}
}

// fixTypos gives the usual name to a rare one that is a letter away from it.
func fixTypos(heads []*heading.Release) {
	usual := forge.CommonestOf(heads, func(h *heading.Release) string { return h.Project })
	uses := map[string]int{}
	for _, h := range heads {
		uses[h.Project]++
	}
	for _, h := range heads {
		if 5*uses[h.Project] <= uses[usual] && suggest.Distance(h.Project, usual) == 1 {
			h.Project = usual
		}
	}
}

// nameSeveralProjects reports whether names take turns, share a version or are packages of one scope.
func nameSeveralProjects(heads []*heading.Release, turnsCount bool) bool {
	seen, owners, latest := map[string]bool{}, map[string]string{}, ""
	for _, h := range heads {
		project := strings.ToLower(h.Project)
		sharesVersion := cmp.Or(owners[h.Version()], project) != project
		sharesScope := strings.HasPrefix(project, "@") && strings.Contains(project, "/") && path.Dir(project) == path.Dir(latest)
		if sharesVersion || project != latest && (turnsCount && seen[project] || sharesScope) {
			return true
		}
		seen[project], owners[h.Version()], latest = true, project, project
	}
	return false
}
