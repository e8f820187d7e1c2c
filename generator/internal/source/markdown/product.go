package markdown

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	packageList = regexp.MustCompile("^(?:`@?[A-Za-z][\\w./-]*(?:@[\\w.+-]+)?`(?:[ ,/&]|and)*)+:?$")
	packageName = regexp.MustCompile("`(@?[^`@]+)[^`]*`")
)

// packagesOf returns the names in a bullet such as `a@1.0.0`, `b` that only heads the bullets below it.
func packagesOf(bullet *block) []string {
	text := bullet.opening()
	if len(bullet.children) < 2 || bullet.children[1].kind != list || !strings.HasPrefix(text, "`") || !packageList.MatchString(text) {
		return nil
	}
	return submatches(packageName, text)
}

// perProduct returns the release once for each name of its heading.
func (b *builder) perProduct(names []name) []*notes.Release {
	releases := make([]*notes.Release, len(names))
	for i, n := range names {
		release := b.release
		if len(names) > 1 {
			release = b.shareOf(n.product, names)
		}
		v, _ := version.Parse(n.version)
		release.Product, release.Version, release.Prerelease = n.product, n.version, v.IsPrerelease()
		releases[i] = release
	}
	return releases
}

// shareOf copies the release without the notes that are listed under the heading's other products.
// A product that would be left with no note keeps them all: it was released for their sake.
func (b *builder) shareOf(product string, names []name) *notes.Release {
	isOthers := func(note *notes.Note) bool {
		listed := b.products[note]
		return !slices.Contains(listed, product) && slices.ContainsFunc(names, func(n name) bool { return slices.Contains(listed, n.product) })
	}
	release := *b.release
	if own := slices.DeleteFunc(slices.Clone(release.Notes), isOthers); len(own) > 0 {
		release.Notes = own
	}
	release.Notes = copies(release.Notes)
	counts := map[string]int{}
	for _, note := range release.Notes {
		counts[strings.Join(note.Section, "\n")]++
	}
	release.Sections = slices.DeleteFunc(copies(release.Sections), func(s *notes.Section) bool {
		key := strings.Join(s.Path, "\n")
		return counts[key] == 0 && b.counts[b.sections[key]] > 0 && len(s.Prose) == 0 && len(s.Anchors) == 0 && len(s.Path) == 1
	})
	for _, section := range release.Sections {
		section.Prose = slices.Clone(section.Prose)
		for i := range section.Prose {
			section.Prose[i].After = min(section.Prose[i].After, counts[strings.Join(section.Path, "\n")])
		}
	}
	return &release
}

func copies[T any](values []*T) []*T {
	out := make([]*T, len(values))
	for i, value := range values {
		out[i] = new(*value)
	}
	return out
}

// nameProducts makes products of the names before the versions, as in "widget 1.0.0", if they take turns, share a
// version or are packages of one scope. Otherwise they are the name of one project, which may have changed over the years.
func (r *reader) nameProducts(chapters []*chapter) {
	var heads []*releaseHeading
	seen, owners := map[string]bool{}, map[string]string{}
	several, latest := false, ""
	for _, c := range chapters {
		if c.head == nil || c.head.project == "" || c.head.names[0].product != "" {
			continue
		}
		project, number := strings.ToLower(c.head.project), c.head.names[0].version
		several = several || project != latest && seen[project] || owners[number] != "" && owners[number] != project ||
			project != latest && strings.HasPrefix(project, "@") && strings.Contains(project, "/") && path.Dir(project) == path.Dir(latest)
		heads, seen[project], owners[number], latest = append(heads, c.head), true, project, project
	}
	for _, h := range heads {
		if several {
			h.names[0].product = h.project
		} else if r.project == "" {
			r.project = h.project
		}
	}
}
