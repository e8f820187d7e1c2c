package search

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
)

// manifest is what index.js holds. The theme's search/store.ts describes its fields.
type manifest struct {
	Repository string   `json:"repository"`
	Count      int      `json:"count"`
	Tables     []table  `json:"tables"`
	Sizes      []int    `json:"sizes"`
	Files      []string `json:"files"`
	Manuals    []string `json:"manuals,omitempty"`
	Pages      int      `json:"pages,omitempty"`
}

type table struct {
	Runs  [][2]int `json:"runs"`
	Keys  []string `json:"keys"`
	Files []string `json:"files"`
}

// output is the files of an index.
type output map[urls.Path][]byte

// Some file systems ignore case, so names have only small letters.
var nameEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567")

// add names a file for its contents, so that a cache never holds an outdated one, and returns the name.
func (o output) add(data []byte) string {
	sum := sha256.Sum256(data)
	name := nameEncoding.EncodeToString(sum[:5])
	o[urls.SearchData+urls.Path(name+".js")] = data
	return name
}

func (o output) addTable(s segment, rows []row, whole int) table {
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.key, b.key) })
	var items list
	for _, r := range rows {
		items.json = append(appendString(append(items.json, '['), r.key), ',')
		items.json = append(append(items.json, r.value...), ']')
		items.endItem(r.key)
	}
	written := table{Runs: s.runs()}
	files, firsts := items.cut(whole)
	for i, file := range files {
		key := ""
		if i > 0 {
			key = shortestAbove(rows[firsts[i]-1].key, rows[firsts[i]].key)
		}
		written.Keys, written.Files = append(written.Keys, key), append(written.Files, o.add(file))
	}
	return written
}

// addDocuments returns the names of the files, and how many documents each holds.
func (o output) addDocuments(documents []*document) (names []string, sizes []int) {
	const usualSize = 320
	items := list{json: make([]byte, 0, usualSize*len(documents))}
	for _, d := range documents {
		items.json = d.appendJSON(items.json)
		items.endItem(d.text)
	}
	files, firsts := items.cut(smallList)
	firsts = append(firsts, len(documents))
	for i, file := range files {
		names, sizes = append(names, o.add(file)), append(sizes, firsts[i+1]-firsts[i])
	}
	return names, sizes
}

func (o output) addManifest(m manifest) {
	data, _ := json.Marshal(m) //nolint:errchkjson // it has only strings and integers
	o[urls.SearchData+"index.js"] = slices.Concat([]byte("annalsData("), data, []byte(")\n"))
}

// shortestAbove returns the shortest start of key that sorts after before.
func shortestAbove(before, key string) string {
	for i := range key {
		if key[:i] > before {
			return key[:i]
		}
	}
	return key
}

// appendJSON writes title, text and places.
func (d *document) appendJSON(to []byte) []byte {
	to = appendStrings(append(to, '['), d.title, shownText(d.text))
	for _, p := range d.places {
		to = p.appendJSON(append(to, ','))
	}
	return append(to, ']')
}

// appendJSON writes link, release, label, PR, whether it is overtaken and, if it has one of its own, its text.
func (p place) appendJSON(to []byte) []byte {
	release, overtaken := "", ",0"
	if p.release != nil {
		release = p.release.Name()
	}
	if p.overtaken {
		overtaken = ",1"
	}
	to = appendStrings(append(to, '['), p.link, release, p.label)
	to = strconv.AppendInt(append(to, ','), int64(p.pr), 10)
	to = append(to, overtaken...)
	if p.text != "" {
		to = appendString(append(to, ','), shownText(p.text))
	}
	return append(to, ']')
}

func shownText(text string) string {
	text = oneLine(text)
	if end := passageEnd(text); end < len(text) {
		return text[:end] + "…"
	}
	return text
}
