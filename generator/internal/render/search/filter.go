package search

import (
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
)

// mostPlaces is that of any document. A place's number is its document's times this, plus its own position there.
func mostPlaces(documents []*document) int {
	most := 1
	for _, d := range documents {
		most = max(most, len(d.places))
	}
	return most
}

// placeList holds ascending numbers of places, each as the step from the one before.
type placeList struct {
	steps []byte
	last  int
}

func (l *placeList) add(number int) {
	if number > l.last || l.steps == nil {
		l.steps, l.last = appendNumber(l.steps, number-l.last), number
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
	width := mostPlaces(documents)
	for i, d := range documents {
		for position, p := range d.places {
			if p.release != nil {
				ofRelease[p.release.Index].add(i*width + position)
			}
			for _, f := range p.facets {
				listOf(f).add(i*width + position)
			}
		}
	}
	rows := []row{releaseRow(c, ofRelease)}
	for key, list := range ofKey {
		rows = append(rows, row{key, `"` + string(list.steps) + `"`})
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
		value = appendStrings(append(value, '['), foldName(release.Product), foldName(release.Version), string(places[i].steps))
		value = append(value, ']')
	}
	return row{releasesKey, string(append(value, ']'))}
}
