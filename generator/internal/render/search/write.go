package search

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
)

const (
	folder = urls.Search + "data/"
	// A table of up to wholeTable bytes is one file. A larger one is cut into at most about mostFiles,
	// of at least fileSize bytes.
	wholeTable = 94 << 10
	fileSize   = 4 << 10
	mostFiles  = 800
)

// write cuts the rows and documents into files. Their folder is named for their contents,
// so a browser's cache never mixes the files of two builds.
func write(rows []row, documents []*document, manuals []string, repository string) map[urls.Path][]byte {
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.key, b.key) })
	rowFiles, firstRows := cut(len(rows), 64, func(to []byte, i int) []byte {
		return append(append(append(appendString(append(to, '['), rows[i].key), ','), rows[i].value...), ']')
	})
	documentFiles, firstDocuments := cut(len(documents), 320, func(to []byte, i int) []byte { return documents[i].appendJSON(to) })

	sum := sha256.New()
	for _, file := range slices.Concat(rowFiles, documentFiles) {
		sum.Write(file)
	}
	build := hex.EncodeToString(sum.Sum(nil)[:5])

	files := make(map[urls.Path][]byte, len(rowFiles)+len(documentFiles)+1)
	keys, numbers := make([]string, len(rowFiles)), make([]string, len(documentFiles))
	for i, file := range rowFiles {
		files[folder+urls.Path(fmt.Sprintf("%s/k%d.js", build, i))] = file
		if i > 0 {
			keys[i] = shortestAbove(rows[firstRows[i]-1].key, rows[firstRows[i]].key)
		}
	}
	for i, file := range documentFiles {
		files[folder+urls.Path(fmt.Sprintf("%s/d%d.js", build, i))] = file
		numbers[i] = strconv.Itoa(firstDocuments[i])
	}
	versions := ""
	if len(manuals) > 0 {
		versions = fmt.Sprintf(`,"manuals":[%s],"pages":%d`, appendStrings(nil, manuals...), countPages(documents))
	}
	files[folder+"index.js"] = fmt.Appendf(nil,
		`annalsData({"build":"%s","repository":%s,"count":%d,"mostPlaces":%d,"keys":[%s],"documents":[%s]%s})`+"\n",
		build, appendString(nil, repository), len(documents), mostPlaces(documents), appendStrings(nil, keys...), strings.Join(numbers, ","), versions)
	return files
}

// cut writes items as the arrays of data files, and returns these with the number of the first item of each.
// A large item gets a file of its own, so that its neighbours stay cheap.
func cut(count, usualSize int, appendItem func(to []byte, i int) []byte) (files [][]byte, firsts []int) {
	all := make([]byte, 0, usualSize*count)
	starts := make([]int, count+1)
	for i := range count {
		all = append(appendItem(all, i), ',')
		starts[i+1] = len(all)
	}
	size := max(fileSize, len(all)/mostFiles)
	if len(all) <= wholeTable {
		size = wholeTable
	}
	for first := 0; first < count; {
		end := first + 1
		for end < count && starts[end+1]-starts[first] <= size {
			end++
		}
		files = append(files, slices.Concat([]byte("annalsData(["), all[starts[first]:starts[end]-1], []byte("])\n")))
		firsts, first = append(firsts, first), end
	}
	return files, firsts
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
