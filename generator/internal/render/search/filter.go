package search

import (
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
)

// placeList holds ascending places, each as two numbers: the step from the document before, and its position there.
type placeList struct {
	encoded            []byte
	document, position int
}

func (l *placeList) add(document, position int) {
	if l.encoded == nil || document != l.document || position != l.position {
		l.encoded = appendNumber(appendNumber(l.encoded, document-l.document), position)
		l.document, l.position = document, position
	}
}

// filterRows gives the places of each value of a facet, and in one row those of each release.
func filterRows(c *catalog.Catalog, documents []*document) []row {
	ofRelease := make([]placeList, len(c.Releases))
	// Values that differ only in case have one key, and so one list.
	ofKey, ofFacet := map[string]*placeList{}, map[facet]*placeList{}
	listOf := func(f facet) *placeList {
		if ofFacet[f] == nil {
			key := facetKey + f.name + ":" + strings.ReplaceAll(foldName(f.value), " ", "-")
			if ofKey[key] == nil {
				ofKey[key] = &placeList{}
			}
			ofFacet[f] = ofKey[key]
		}
		return ofFacet[f]
	}
	for i, d := range documents {
		for position, p := range d.places {
			if p.release != nil {
				ofRelease[p.release.Index].add(i, position)
			}
			for _, f := range p.facets {
				listOf(f).add(i, position)
			}
		}
	}
	rows := []row{releaseRow(c, ofRelease)}
	for key, list := range ofKey {
		rows = append(rows, row{key, `"` + string(list.encoded) + `"`})
	}
	return rows
}

// releaseRow lists the releases, highest first, as product, version and places.
func releaseRow(c *catalog.Catalog, places []placeList) row {
	value := []byte{'['}
	for i, release := range c.Releases {
		if i > 0 {
			value = append(value, ',')
		}
		value = appendStrings(append(value, '['), foldName(release.Product), foldName(release.Version), string(places[i].encoded))
		value = append(value, ']')
	}
	return row{releasesKey, string(append(value, ']'))}
}
