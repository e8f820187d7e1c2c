package search

import "slices"

// manualFacet holds the places of one version of the hand-written pages.
const manualFacet = "manual"

// pageDocuments gives one document for a passage, with a place in each version that has it.
func pageDocuments(docs []Doc) (documents []*document) {
	type section struct{ title, text string }
	// A version may have the same section on several pages. made holds the documents of its first time, its second and so on.
	made, used := map[section][][]*document{}, map[section]int{}
	for i, doc := range docs {
		if i > 0 && doc.Manual != docs[i-1].Manual {
			clear(used)
		}
		key := section{doc.Title, doc.Text}
		if used[key] == len(made[key]) {
			var parts []*document
			for _, text := range passages(doc.Text) {
				parts = append(parts, &document{title: doc.Title, text: text})
			}
			made[key], documents = append(made[key], parts), append(documents, parts...)
		}
		at := place{link: link(doc.Path, doc.Anchor), label: labelDoc}
		if doc.Manual != "" {
			at.facets = []facet{{manualFacet, doc.Manual}}
		}
		for _, d := range made[key][used[key]] {
			d.places = append(d.places, at)
		}
		used[key]++
	}
	return documents
}

func manualsOf(docs []Doc) (manuals []string) {
	for _, doc := range docs {
		if doc.Manual != "" && !slices.Contains(manuals, doc.Manual) {
			manuals = append(manuals, doc.Manual)
		}
	}
	return manuals
}

// countPages returns how many documents, from the first, are of hand-written pages.
func countPages(documents []*document) int {
	if i := slices.IndexFunc(documents, func(d *document) bool { return d.places[0].release != nil }); i >= 0 {
		return i
	}
	return len(documents)
}
