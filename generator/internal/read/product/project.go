package product

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/notes"
)

// project is documents that are about one thing, as far as their places and their links show.
type project struct {
	// folders and label are the path of the first document, less versions and generic words.
	folders []string
	label   string
	// home is the folder whose own changelog the project has, if any.
	home       string
	manifest   manifest.Package
	repository string
	documents  []*format.Document
	releases   map[listed]*notes.Release
	name       string
}

// listed is a version as the sources of one role have it.
type listed struct {
	role format.Role
	key  string
}

// findProjects returns the project of each document that the configuration gives no product.
// If there is only one, it has no name.
func findProjects(documents []*format.Document) map[*format.Document]*project {
	projects := join(units(documents))
	if len(projects) > 1 {
		assignNames(projects)
	}
	owners := map[*format.Document]*project{}
	for _, p := range projects {
		for _, doc := range p.documents {
			owners[doc] = p
		}
	}
	for _, doc := range documents {
		if len(projects) > 1 && doc.Role == format.Correction {
			owners[doc] = nearest(projects, discover.FoldersOf(doc.Path))
		}
		owners[doc] = cmp.Or(owners[doc], &project{})
	}
	return owners
}

// units joins the documents that differ only by their version or their format.
func units(documents []*format.Document) (list []*project) {
	byPlace := map[[2]string]*project{}
	for _, doc := range documents {
		hasUnnamed := slices.ContainsFunc(doc.Releases, func(r *notes.Release) bool { return r.Product == "" })
		if doc.Product != "" || !hasUnnamed && ownName(doc) == "" {
			continue
		}
		unit := projectOf(doc)
		place := [2]string{path.Join(unit.folders...), unit.label}
		if known := byPlace[place]; known != nil && !known.sharesVersionAcrossRepositories(unit) {
			known.absorb(unit)
			continue
		}
		byPlace[place], list = unit, append(list, unit)
	}
	return list
}

// join puts each unit with the nearest project that it is related to and does not differ from.
// Units that nothing relates are one project too, unless there plainly are several.
func join(units []*project) (projects []*project) {
	// Projects with different homes always differ, so a unit with a home is compared only with its own and the homeless.
	byHome := map[string][]*project{}
	for _, unit := range units {
		kin := slices.Concat(byHome[unit.home], byHome[""])
		if unit.home == "" {
			kin = slices.Clone(projects)
		}
		kin = slices.DeleteFunc(kin, func(p *project) bool { return !p.related(unit) || p.differs(unit) })
		if len(kin) > 0 {
			nearest(kin, unit.folders).absorb(unit)
		} else {
			projects, byHome[unit.home] = append(projects, unit), append(byHome[unit.home], unit)
		}
	}
	all := &project{releases: map[listed]*notes.Release{}}
	for i, p := range projects {
		if i == 0 {
			all.folders, all.label = p.folders, p.label
		} else if all.differs(p) {
			return projects
		}
		all.absorb(p)
	}
	return []*project{all}
}

func (p *project) related(other *project) bool {
	return sharedFolders(p.folders, other.folders) == min(len(p.folders), len(other.folders)) ||
		p.repository != "" && strings.EqualFold(p.repository, other.repository)
}

func projectOf(doc *format.Document) *project {
	p := &project{
		folders: discover.FoldersOf(filepath.Join(doc.Home(), "_")), manifest: doc.Package, repository: doc.Linked,
		documents: []*format.Document{doc}, releases: map[listed]*notes.Release{},
	}
	namedByFolder := doc.Implied.Origin == discover.FromFolder
	inUsualFolder := discover.IsUsualFolder(filepath.Base(filepath.Dir(doc.Path)))
	usual := discover.IsUsualFile(filepath.Base(doc.Path)) || inUsualFolder && !namedByFolder
	if !namedByFolder || slices.ContainsFunc(doc.Releases, func(r *notes.Release) bool { return r.Version != doc.Implied.Version }) {
		p.label = discover.Label(discover.Stem(doc.Path))
	}
	if (usual || doc.Package.Exists()) && doc.Role == format.Primary {
		p.home = discover.Absolute(doc.Home())
	}
	for _, release := range doc.Releases {
		if release.Product == "" && release.Version != notes.Unreleased {
			p.releases[listed{doc.Role, VersionKey(release.Version)}] = release
		}
	}
	return p
}

func (p *project) absorb(other *project) {
	p.home, p.repository = cmp.Or(p.home, other.home), cmp.Or(p.repository, other.repository)
	p.documents = append(p.documents, other.documents...)
	for key, release := range other.releases {
		p.releases[key] = cmp.Or(p.releases[key], release)
	}
}

func (p *project) differs(other *project) bool {
	if p.home != "" && other.home != "" && p.home != other.home {
		return true
	}
	apart := !slices.Equal(p.folders, other.folders) || p.label != other.label && p.label != "" && other.label != ""
	if forge.Differ(p.repository, other.repository) && (apart || p.documents[0].Role != other.documents[0].Role) {
		return true
	}
	for key, release := range other.releases {
		if own := p.releases[key]; own != nil && apart && !alike(own, release, key.role) {
			return true
		}
	}
	return p.sharesVersionAcrossRepositories(other)
}

func (p *project) sharesVersionAcrossRepositories(other *project) bool {
	if !forge.Differ(p.repository, other.repository) {
		return false
	}
	for theirs := range other.releases {
		if slices.ContainsFunc(format.Precedence, func(r format.Role) bool { return p.releases[listed{r, theirs.key}] != nil }) {
			return true
		}
	}
	return false
}

// alike reports whether two releases of one version are copies, by most of their PRs or, in exports, their texts.
func alike(a, b *notes.Release, from format.Role) bool {
	mark := func(note *notes.Note) string {
		switch {
		case from == format.WholeCopy:
			return note.Text
		case len(note.PRs) > 0 && a.Repository != "" && a.Repository == b.Repository:
			return strconv.Itoa(note.PRs[0])
		}
		return ""
	}
	marks, shared := map[string]bool{}, 0
	for _, note := range a.Notes {
		marks[mark(note)] = true
	}
	for _, note := range b.Notes {
		if mark(note) != "" && marks[mark(note)] {
			shared++
		}
	}
	fewest := min(len(a.Notes), len(b.Notes))
	return 2*shared > fewest || fewest == 0 && from != format.Primary
}

// nearest returns the project that shares the most of the folders, and of several the one highest up.
func nearest(projects []*project, folders []string) *project {
	return slices.MaxFunc(projects, func(a, b *project) int {
		return cmp.Or(sharedFolders(a.folders, folders)-sharedFolders(b.folders, folders), len(b.folders)-len(a.folders))
	})
}

func sharedFolders(a, b []string) (count int) {
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}
