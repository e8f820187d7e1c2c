// Package product groups the releases of documents into products, names those, and finds their tags.
package product

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/debian"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// Product is all that the documents say of one product, before it is merged.
type Product struct {
	Name string
	// Package is what its manifest says, if it has one.
	Package manifest.Package
	// Listings holds the parts of each release, highest version first.
	Listings  [][]Part
	Prefaces  []notes.Preface
	Documents []*format.Document
	// Tagged holds its tags, once releases have been made of them.
	Tagged []repo.Tag
}

// Part is one release as one document has it.
type Part struct {
	*notes.Release
	Doc *format.Document
}

// Gather sorts the releases of all documents into products, which are ordered by name.
func Gather(documents []*format.Document) []*Product {
	projects, sole := findProjects(documents), soleName(documents)
	products, parts := map[string]*Product{}, map[*Product][]Part{}
	productOf := func(doc *format.Document, stated string, several bool) *Product {
		if doc.Role != format.WholeCopy && strings.EqualFold(stated, sole) || doc.Product != "" && !several {
			stated = ""
		}
		if own := projects[doc].name; doc.Package.Exists() && strings.EqualFold(path.Base(stated), path.Base(own)) {
			stated = own // the heading lid@1.0.0 in the package @acme/lid
		}
		name := cmp.Or(stated, doc.Product, projects[doc].name)
		key := strings.ToLower(name)
		if products[key] == nil {
			products[key] = &Product{Name: name}
		}
		if !several && doc.Role != format.WholeCopy {
			products[key].Package = cmp.Or(products[key].Package, doc.Package)
		}
		return products[key]
	}
	for _, doc := range documents {
		several, own := len(statedNames(doc)) > 1, ownName(doc)
		for _, release := range doc.Releases {
			p := productOf(doc, cmp.Or(own, release.Product), several && own == "")
			if parts[p] = append(parts[p], Part{release, doc}); len(p.Documents) == 0 || p.Documents[len(p.Documents)-1] != doc {
				p.Documents = append(p.Documents, doc)
			}
		}
	}
	for _, doc := range documents {
		several := len(doc.Prefaces) > 0 && len(statedNames(doc)) > 1
		for _, preface := range doc.Prefaces {
			productOf(doc, preface.Product, several).addPreface(preface)
		}
		if doc.Role != format.Correction {
			continue
		}
		owners := slices.Collect(maps.Values(products))
		if len(owners) != 1 {
			owners = []*Product{productOf(doc, "", false)}
		}
		owners[0].Documents = append(owners[0].Documents, doc)
	}
	var list []*Product
	for _, key := range slices.Sorted(maps.Keys(products)) {
		p := products[key]
		p.joinAliases(p.insert(parts[p]))
		p.sort()
		list = append(list, p)
	}
	return list
}

// statedNames lists the products of a document's versioned releases, in lower case.
func statedNames(doc *format.Document) map[string]bool {
	names := map[string]bool{}
	for _, release := range doc.Releases {
		if release.Version != notes.Unreleased {
			names[strings.ToLower(release.Product)] = true
		}
	}
	return names
}

// ownName returns the name of a package whose changelog has it in nearly every heading, or "".
// Another name there is a former one, or was copied from a neighbour's changelog.
func ownName(doc *format.Document) string {
	count := 0
	for _, release := range doc.Releases {
		if strings.EqualFold(release.Product, doc.Package.Name) {
			count++
		}
	}
	isPackage := doc.Role == format.Primary && strings.Contains(doc.Place, "/") && filepath.Base(doc.Home()) == path.Base(doc.Package.Name)
	if !isPackage || count == 0 || 5*count < 4*len(doc.Releases) {
		return ""
	}
	return doc.Package.Name
}

// soleName returns the name that headings or tags give to the only product there is, which needs none.
// A project that has changed from v1.0.0 to name-1.1.0 is still one, if the name is its repository's.
func soleName(documents []*format.Document) string {
	names, repositories := map[string]bool{}, map[string]bool{}
	for _, doc := range documents {
		maps.Copy(names, statedNames(doc))
		repositories[strings.ToLower(path.Base(doc.Linked))] = true
	}
	unnamed := names[""]
	delete(names, "")
	for name := range names {
		if len(names) == 1 && (!unnamed || repositories[name]) {
			return name
		}
	}
	return ""
}

// Add lists each part under its version, and keeps the listings in order.
func (p *Product) Add(parts ...Part) {
	p.insert(parts)
	p.sort()
}

// insert lists each part under its version. It returns the index of each listing, by the key of its version.
func (p *Product) insert(parts []Part) map[string]int {
	byKey := map[string]int{}
	for at, listing := range p.Listings {
		byKey[VersionKey(listing[0].Version)] = at
	}
	for _, part := range parts {
		key := VersionKey(part.Version)
		if _, known := byKey[key]; !known {
			byKey[key], p.Listings = len(p.Listings), append(p.Listings, nil)
		}
		p.Listings[byKey[key]] = append(p.Listings[byKey[key]], part)
	}
	return byKey
}

// joinAliases gives a release the parts that a lesser format lists under its alias, as GitHub does under the tag.
// An alias that several releases claim decides nothing.
func (p *Product) joinAliases(byKey map[string]int) {
	claims := map[int][]int{}
	for owner, parts := range p.Listings {
		for _, claimant := range parts {
			for _, alias := range claimant.Aliases {
				at, listed := byKey[VersionKey(alias)]
				if listed && LeadingRole(parts).Outranks(LeadingRole(p.Listings[at])) && !slices.Contains(claims[at], owner) {
					claims[at] = append(claims[at], owner)
				}
			}
		}
	}
	for _, at := range slices.Sorted(maps.Keys(claims)) {
		if owner := claims[at][0]; len(claims[at]) == 1 && p.Listings[owner] != nil {
			p.Listings[owner], p.Listings[at] = append(p.Listings[owner], p.Listings[at]...), nil
		}
	}
	p.Listings = slices.DeleteFunc(p.Listings, func(parts []Part) bool { return parts == nil })
}

func (p *Product) addPreface(preface notes.Preface) {
	preface.Product = p.Name
	if !slices.ContainsFunc(p.Prefaces, func(known notes.Preface) bool { return known.Text == preface.Text }) {
		p.Prefaces = append(p.Prefaces, preface)
	}
}

// sort puts the highest version first.
func (p *Product) sort() {
	parsed := make(map[string]version.Version, len(p.Listings))
	for _, parts := range p.Listings {
		parsed[parts[0].Version], _ = version.Parse(parts[0].Version)
	}
	inDebianOrder := debian.IsPackage(slices.Collect(maps.Keys(parsed)))
	slices.SortStableFunc(p.Listings, func(a, b []Part) int {
		switch {
		case a[0].Version == notes.Unreleased:
			return -1
		case b[0].Version == notes.Unreleased:
			return 1
		case inDebianOrder:
			return debian.Compare(b[0].Release, a[0].Release)
		}
		return version.Compare(parsed[b[0].Version], parsed[a[0].Version])
	})
}

// VersionKey is the same for all spellings of a version. For anything else it is notes.Unreleased.
func VersionKey(name string) string {
	if parsed, ok := version.Parse(name); ok {
		return parsed.Key()
	}
	return notes.Unreleased
}

// HasProse reports whether a release has text besides its notes.
func HasProse(release *notes.Release) bool {
	return slices.ContainsFunc(release.Sections, func(s *notes.Section) bool { return len(s.Prose) > 0 })
}

// AsRead returns the leading part of each release.
func (p *Product) AsRead() []*notes.Release {
	releases := make([]*notes.Release, len(p.Listings))
	for i, parts := range p.Listings {
		releases[i] = parts[0].Release
	}
	return releases
}

// Folder returns the absolute path of the project that the product's first file is about, or "" if it has no file.
func (p *Product) Folder() string {
	for _, doc := range p.Documents {
		if _, isGit := config.GitPath(doc.Path); !isGit {
			return discover.Absolute(doc.Home())
		}
	}
	return ""
}

// FolderIn returns Folder as a slash-separated path in a checkout. It is empty for the root, and for a product without a file.
func (p *Product) FolderIn(checkout *repo.Checkout) string {
	if folder := p.Folder(); folder != "" && checkout != nil {
		return discover.PlaceIn(checkout.Root, folder)
	}
	return ""
}

// LeadingRole returns the role that decides how a release of these parts reads.
func LeadingRole(parts []Part) format.Role {
	leader := parts[0].Doc.Role
	for _, p := range parts {
		if p.Doc.Role.Outranks(leader) {
			leader = p.Doc.Role
		}
	}
	return leader
}

// Rename gives the product and its prefaces another name.
func (p *Product) Rename(name string) {
	p.Name = name
	for i := range p.Prefaces {
		p.Prefaces[i].Product = name
	}
}
