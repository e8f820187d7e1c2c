package source

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// product is all that the documents say of one product, before it is merged.
type product struct {
	name string
	// listings holds the parts of each release, highest version first.
	listings  [][]part
	prefaces  []notes.Preface
	documents []*document
	byKey     map[string]int
	// tagged holds its tags, once releases have been made of them.
	tagged []repo.Tag
}

// part is one release as one document has it.
type part struct {
	*notes.Release
	doc *document
}

// gather sorts the releases of all documents into products, which are ordered by name.
func gather(documents []*document) []*product {
	projects, sole := findProjects(documents), soleName(documents)
	products := map[string]*product{}
	productOf := func(doc *document, stated string, several bool) *product {
		if doc.role != wholeCopy && strings.EqualFold(stated, sole) || doc.product != "" && !several {
			stated = ""
		}
		name := cmp.Or(stated, doc.product, projects[doc].name)
		key := strings.ToLower(name)
		if products[key] == nil {
			products[key] = &product{name: name, byKey: map[string]int{}}
		}
		return products[key]
	}
	for _, doc := range documents {
		several := len(statedNames(doc)) > 1
		for _, release := range doc.releases {
			productOf(doc, release.Product, several).add(part{release, doc})
		}
	}
	for _, doc := range documents {
		for _, preface := range doc.prefaces {
			productOf(doc, preface.Product, len(statedNames(doc)) > 1).addPreface(preface)
		}
		if doc.role != correction {
			continue
		}
		owners := slices.Collect(maps.Values(products))
		if len(owners) != 1 {
			owners = []*product{productOf(doc, "", false)}
		}
		owners[0].documents = append(owners[0].documents, doc)
	}
	var list []*product
	for _, key := range slices.Sorted(maps.Keys(products)) {
		products[key].joinAliases()
		products[key].sort()
		list = append(list, products[key])
	}
	return list
}

// statedNames lists the products of a document's versioned releases, in lower case.
func statedNames(doc *document) map[string]bool {
	names := map[string]bool{}
	for _, release := range doc.releases {
		if release.Version != notes.Unreleased {
			names[strings.ToLower(release.Product)] = true
		}
	}
	return names
}

// soleName returns the name that headings or tags give to the only product there is, which needs none.
// A project that has changed from v1.0.0 to name-1.1.0 is still one, if the name is its repository's.
func soleName(documents []*document) string {
	names, repositories := map[string]bool{}, map[string]bool{}
	for _, doc := range documents {
		maps.Copy(names, statedNames(doc))
		repositories[strings.ToLower(path.Base(doc.linked))] = true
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

func (p *product) add(release part) {
	key := versionKey(release.Version)
	if _, known := p.byKey[key]; !known {
		p.byKey[key], p.listings = len(p.listings), append(p.listings, nil)
	}
	p.listings[p.byKey[key]] = append(p.listings[p.byKey[key]], release)
	if len(p.documents) == 0 || p.documents[len(p.documents)-1] != release.doc {
		p.documents = append(p.documents, release.doc)
	}
}

// joinAliases gives a release the parts that a lesser format lists under its alias, as GitHub does under the tag.
// An alias that several releases claim decides nothing.
func (p *product) joinAliases() {
	claims := map[int][]int{}
	for owner, parts := range p.listings {
		for _, claimant := range parts {
			for _, alias := range claimant.Aliases {
				at, listed := p.byKey[versionKey(alias)]
				if listed && leadingRole(parts).outranks(leadingRole(p.listings[at])) && !slices.Contains(claims[at], owner) {
					claims[at] = append(claims[at], owner)
				}
			}
		}
	}
	for _, at := range slices.Sorted(maps.Keys(claims)) {
		if owner := claims[at][0]; len(claims[at]) == 1 && p.listings[owner] != nil {
			p.listings[owner], p.listings[at] = append(p.listings[owner], p.listings[at]...), nil
		}
	}
	p.listings = slices.DeleteFunc(p.listings, func(parts []part) bool { return parts == nil })
}

func (p *product) addPreface(preface notes.Preface) {
	preface.Product = p.name
	if !slices.ContainsFunc(p.prefaces, func(known notes.Preface) bool { return known.Text == preface.Text }) {
		p.prefaces = append(p.prefaces, preface)
	}
}

func (p *product) sort() {
	parsed := make(map[string]version.Version, len(p.listings))
	for _, parts := range p.listings {
		parsed[parts[0].Version], _ = version.Parse(parts[0].Version)
	}
	inDebianOrder := isPackage(slices.Collect(maps.Keys(parsed)))
	slices.SortStableFunc(p.listings, func(a, b []part) int {
		switch {
		case a[0].Version == notes.Unreleased:
			return -1
		case b[0].Version == notes.Unreleased:
			return 1
		case inDebianOrder:
			return compareDebian(typedVersion(b[0].Release), typedVersion(a[0].Release))
		}
		return version.Compare(parsed[b[0].Version], parsed[a[0].Version])
	})
}

func versionKey(name string) string {
	if parsed, ok := version.Parse(name); ok {
		return parsed.Key()
	}
	return notes.Unreleased
}
