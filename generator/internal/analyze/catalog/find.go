package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/suggest"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	unknownVersion   = diag.Define("unknown-version", diag.Error)
	unknownProduct   = diag.Define("unknown-product", diag.Error)
	ambiguousVersion = diag.Define("ambiguous-version", diag.Error)
)

type releaseKey struct {
	product *Product
	version string
}

func (c *Catalog) indexNames() map[releaseKey]*Release {
	names := make(map[releaseKey]*Release, len(c.Releases))
	for _, release := range c.Releases {
		for _, alias := range release.Aliases {
			names[releaseKey{release.Owner, versionKey(alias)}] = release
		}
	}
	for _, release := range c.Releases {
		key := notes.Unreleased
		if release.Series != nil {
			key = release.Parsed.Key()
		}
		names[releaseKey{release.Owner, key}] = release
	}
	return names
}

func versionKey(name string) string {
	if parsed, ok := version.Parse(name); ok {
		return parsed.Key()
	}
	return strings.ToLower(name)
}

// lookUp returns the product's release of that version, or nil.
func (c *Catalog) lookUp(product *Product, name string) *Release {
	if strings.EqualFold(name, "latest") {
		return product.Latest
	}
	// With --release auto, the user does not know what the next release is called.
	if strings.EqualFold(name, notes.Unreleased) && product.Releases[0].Upcoming {
		return product.Releases[0]
	}
	return c.derived.names()[releaseKey{product, versionKey(name)}]
}

// Find returns the release that a user names: a version with or without v, an alias or "latest", each also as
// product@version. The error is a diag.Diagnostic that suggests the nearest names.
func (c *Catalog) Find(name string) (*Release, error) {
	products, wanted, err := c.productsNamed(strings.TrimSpace(name))
	if err != nil {
		return nil, err
	}
	var found []*Release
	for _, product := range products {
		if release := c.lookUp(product, wanted); release != nil {
			found = append(found, release)
		}
	}
	switch {
	case len(found) == 1 || len(found) > 1 && found[0].Product == "":
		return found[0], nil
	case len(found) > 1:
		return nil, ambiguousVersion.At("", 0, "%d products have a release %q", len(found), wanted).
			WithFix("Name one, as in %s.", alternatives(found))
	}
	problem := unknownVersion.At("", 0, "there is no release %q", name)
	var nearest []*Release
	for _, product := range products {
		nearest = append(nearest, product.nearest(wanted)...)
	}
	if len(nearest) == 0 {
		return nil, problem.WithFix("The sources hold no release at all.")
	}
	return nil, problem.WithFix("Did you mean %s?", alternatives(nearest))
}

// productsNamed splits product@version. Without a product, it may be any.
func (c *Catalog) productsNamed(name string) (_ []*Product, rest string, _ error) {
	at := strings.LastIndexByte(name, '@')
	if at <= 0 {
		return c.Products, name, nil
	}
	var names []string
	var alike []*Product
	for _, product := range c.Products {
		switch {
		case product.Name == name[:at]:
			return []*Product{product}, name[at+1:], nil
		// A package's product is named for its folder, but people type its whole name: @scope/ui for ui.
		case strings.EqualFold(product.Name, name[:at]), product.Name != "" && strings.HasSuffix(name[:at], "/"+product.Name):
			alike = append(alike, product)
		case product.Name != "":
			names = append(names, product.Name)
		}
	}
	problem := unknownProduct.At("", 0, "there is no product %q", name[:at])
	switch nearest := suggest.Nearest(name[:at], names); {
	case len(alike) > 0:
		return alike, name[at+1:], nil
	case len(names) == 0:
		return nil, "", problem.WithFix("The sources name no products: give the version alone.")
	case nearest != "":
		return nil, "", problem.WithFix("Did you mean %s%s?", nearest, name[at:])
	}
	return nil, "", problem.WithFix("The products are %s.", strings.Join(names, ", "))
}

// nearest returns the releases on both sides of a version; for any other name, the closest match or else the newest.
func (p *Product) nearest(name string) []*Release {
	parsed, ok := version.Parse(name)
	if !ok {
		names := make([]string, len(p.Releases))
		for i, release := range p.Releases {
			names[i] = release.Version
		}
		if i := slices.Index(names, suggest.Nearest(name, names)); i >= 0 {
			return []*Release{p.Releases[i]}
		}
		return []*Release{cmp.Or(p.Latest, p.Releases[0])}
	}
	var lower, higher *Release
	for _, release := range p.Releases {
		if release.Series == nil {
			continue
		}
		if isSuperseded := release.Prerelease && release.Series.Latest != nil; isSuperseded && !parsed.IsPrerelease() {
			continue // for a final version, suggest no pre-release of a series that is out
		}
		if version.Compare(release.Parsed, parsed) < 0 {
			lower = release
			break
		}
		higher = release
	}
	if lower == nil && higher == nil {
		return []*Release{p.Releases[0]}
	}
	return slices.DeleteFunc([]*Release{lower, higher}, func(r *Release) bool { return r == nil })
}

func alternatives(releases []*Release) string {
	const maxShown = 4
	var names []string
	for _, release := range releases[:min(maxShown, len(releases))] {
		names = append(names, release.Name())
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return names[0]
}

// FindIn is Find for a name that, unless it says otherwise, is one of the given product.
func (c *Catalog) FindIn(product *Product, name string) (*Release, error) {
	return c.Find(withProduct(product, name))
}

// withProduct puts the product, which may be nil, before a name that has none.
func withProduct(product *Product, name string) string {
	if product == nil || strings.LastIndexByte(name, '@') > 0 {
		return name
	}
	return config.Qualified(product.Name, name)
}
