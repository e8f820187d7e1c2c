package catalog

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

var (
	vendorVersion  = diag.Define("vendor-version", diag.Info)
	versionBetween = diag.Define("version-between", diag.Warning)

	// deployedVersion's group is the project's own part of 1.24.10-eks-48e63af or v1.27.0-rc.1+k3s1.
	// The script of the upgrade page (ts/upgrade/find.ts) has the same.
	deployedVersion = regexp.MustCompile(`(?i)^(v?\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc|pre|dev)(?:[-.]?\d+)?)?)(?:[-+~_][\w.+~-]*)?$`)
)

// FindDeployed is Find for the version that a running system reports. It ignores a vendor's suffix, and rounds a version
// between two releases down; assumed is then true. The product may be nil.
func (c *Catalog) FindDeployed(product *Product, name string) (_ *Release, assumed diag.List, _ error) {
	name = withProduct(product, strings.TrimSpace(name))
	release, err := c.Find(name)
	products, typed, _ := c.productsNamed(name)
	match := deployedVersion.FindStringSubmatch(typed)
	if err == nil || match == nil {
		return release, nil, err
	}
	if release, ownErr := c.Find(strings.TrimSuffix(name, typed) + match[1]); ownErr == nil {
		note := vendorVersion.At("", 0, "%s is taken as %s; what its vendor has changed is not known", typed, release.Version)
		return release, diag.List{note}, nil
	}
	if len(products) != 1 {
		return nil, nil, err
	}
	sides := products[0].nearest(match[1])
	if len(sides) < 2 {
		return nil, nil, err
	}
	warning := versionBetween.At("", 0, "there is no release %s, so it counts as %s, the one below it", typed, sides[0].Version).
		WithFix("If the version is right, the sources lack its notes, and the plan may be off by those.")
	return sides[0], diag.List{warning}, nil
}
