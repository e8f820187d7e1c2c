package krel

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// broader maps a kind that only krel has to the nearest kind of the model.
var broader = map[string]string{"regression": notes.KindBug, "flake": notes.KindCleanup}

func kinds(stated []string, feature bool) []string {
	if feature {
		stated = append(slices.Clip(stated), notes.KindFeature)
	}
	var list []string
	for _, kind := range labels(stated, "kind/") {
		list = append(list, broader[slug(kind)], slug(kind))
	}
	if list = distinct(list); len(list) == 0 {
		return []string{notes.KindOther}
	}
	return list
}

// sigs are sorted, as they are in a trailer.
func sigs(stated []string) (list []string) {
	for _, name := range labels(stated, "sig/") {
		list = append(list, strings.TrimPrefix(slug(name), "sig-"))
	}
	slices.Sort(list)
	return distinct(list)
}

func handles(author string) []string { return labels([]string{author}, "@") }

// labels drops the prefix that a label has on GitHub, empty names and repeats.
func labels(stated []string, prefix string) (list []string) {
	for _, name := range stated {
		list = append(list, strings.TrimPrefix(strings.TrimSpace(name), prefix))
	}
	return distinct(list)
}

func slug(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "-") }

// distinct drops empty names and repeats.
func distinct(names []string) (list []string) {
	seen := map[string]bool{"": true}
	for _, name := range names {
		if !seen[name] {
			seen[name], list = true, append(list, name)
		}
	}
	return list
}

func links(stated []documentation) (list []notes.Link) {
	for _, doc := range stated {
		if doc.URL != "" {
			list = append(list, notes.Link{Title: strings.TrimSpace(doc.Description), URL: doc.URL, Type: doc.Type})
		}
	}
	return list
}
