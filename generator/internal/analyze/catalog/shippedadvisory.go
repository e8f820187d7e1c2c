package catalog

// ShippedAdvisory reports which releases of a product fix a vulnerability, by its advisory and by the notes that name it.
// An arrival has no entry where only the advisory says so, and AllSince is where no later release is affected.
func (c *Catalog) ShippedAdvisory(product *Product, v *Vulnerability, naming []*Entry) Shipped {
	var listings []Arrival
	for _, entry := range naming {
		if v.Presumed() || c.Exposure(v, entry.Release) != Affected {
			listings = append(listings, Arrival{Release: entry.Release, Entry: entry, PR: entry.FirstPR()})
		}
	}
	for _, fix := range v.Fixes {
		if fix.Release != nil {
			listings = append(listings, Arrival{Release: fix.Release})
		}
	}
	shipped := Shipped{Firsts: c.firstOfEachSeries(listings)}
	if len(shipped.Firsts) == 0 {
		return shipped
	}
	for _, release := range product.Releases {
		exposure := c.Exposure(v, release)
		switch {
		case !release.Stable():
		case exposure == Affected, exposure == Unstated, release.Index > shipped.Firsts[0].Release.Index:
			return shipped
		default:
			shipped.AllSince = release
		}
	}
	return shipped
}
