package product

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/lists"
)

// languageLabel matches what sets a translation apart, as in CHANGELOG_CN.md. It names no product.
var languageLabel = regexp.MustCompile(`^(zh|cn|ja|jp|ko|de|fr|es|pt|ru|en)(-[a-z]{2,4})?$`)

// assignNames names each project as its manifest does, or else for its file or folder, and for more of its path where that is not enough,
// or at last for its repository.
// The project whose folder holds all the others keeps the unnamed product.
func assignNames(projects []*project) {
	candidates := make([][]string, len(projects))
	users, declarers := map[string]int{}, map[string][]*project{}
	for i, p := range projects {
		candidates[i] = p.candidateNames(projects)
		for _, name := range candidates[i] {
			users[strings.ToLower(name)]++
		}
		if len(candidates[i]) > 0 && candidates[i][0] == p.manifest.Name {
			key := strings.ToLower(p.manifest.Name)
			declarers[key] = append(declarers[key], p)
		}
	}
	repositories := map[string]int{}
	for _, p := range projects {
		repositories[strings.ToLower(path.Base(p.repository))]++
	}
	for i, p := range projects {
		repository := path.Base(p.repository)
		at := slices.IndexFunc(candidates[i], func(name string) bool {
			key := strings.ToLower(name)
			return users[key] == 1 || name != "" && keeperOf(name, declarers[key]) == p
		})
		switch {
		case at >= 0:
			p.name = candidates[i][at]
		case p.repository != "" && repositories[strings.ToLower(repository)] == 1 && users[strings.ToLower(repository)] == 0:
			p.name = repository
		default:
			p.name = cmp.Or(p.label, "project") + "-" + strconv.Itoa(i+1)
		}
	}
}

// keeperOf picks among the projects whose manifests have one name: the only one, or the only one in a folder of that name.
func keeperOf(name string, declarers []*project) *project {
	if len(declarers) > 1 {
		declarers = slices.DeleteFunc(slices.Clone(declarers), func(p *project) bool { return path.Base(path.Join(p.folders...)) != path.Base(name) })
	}
	if len(declarers) != 1 {
		return nil
	}
	return declarers[0]
}

// candidateNames returns the names that a project may take, the best first.
func (p *project) candidateNames(all []*project) (names []string) {
	outside := func(other *project) bool { return sharedFolders(p.folders, other.folders) < len(p.folders) }
	if p.label == "" && !slices.ContainsFunc(all, outside) {
		names = append(names, "")
	} else if p.label == "" && p.manifest.Name != "" {
		names = append(names, p.manifest.Name)
	}
	name := p.label
	if languageLabel.MatchString(name) {
		name = ""
	}
	if name != "" {
		names = append(names, name)
	}
	for _, folder := range slices.Backward(p.folders) {
		if folder != ".." && folder != "" {
			if name == p.label && name != "" {
				names = append(names, folder)
			}
			name = path.Join(folder, name)
			names = append(names, name)
		}
	}
	return lists.Union(nil, names)
}
