// Package upgradedata writes what the script of the upgrade page computes from: for each product a small index,
// a file per series, and the names that a reader's files may use.
// themes/default/assets/ts/upgrade/data.ts describes the fields.
package upgradedata

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
)

// Input is what the files are made from.
type Input struct {
	*catalog.Catalog
	Index    *catalog.Index
	Subjects *subject.Index
	// HTML gives a note's text as safe markup, in which links into the site begin with ~/.
	HTML func(*catalog.Entry) string
	// TermName gives a SIG, kind or author as the pages spell it.
	TermName func(*catalog.Term) string
}

// Files returns the data files, each made when it is asked for.
func Files(in Input) map[urls.Path]func() []byte {
	files := map[urls.Path]func() []byte{}
	for _, product := range in.Products {
		w := &writer{Input: in, product: product}
		w.stamp = sync.OnceValue(w.computeStamp)
		w.records = sync.OnceValue(w.indexRecords)
		files[w.folder()+"names.js"] = func() []byte { return script(w.names()) }
		files[w.folder()+"index.js"] = func() []byte { return script(w.index()) }
		for _, releases := range Runs(product) {
			files[w.file(releases)] = func() []byte { return script(w.series(releases)) }
		}
	}
	return files
}

// writer makes the files of one product.
type writer struct {
	Input
	product *catalog.Product
	stamp   func() string
	records func() map[*catalog.Release][]*plan.Entry
}

// Runs returns the releases of each series, highest first. The unreleased notes count as a series of their own.
func Runs(product *catalog.Product) [][]*catalog.Release {
	var all [][]*catalog.Release
	if product.Releases[0].Series == nil {
		all = append(all, product.Releases[:1])
	}
	for _, series := range product.Series {
		all = append(all, series.Releases)
	}
	return all
}

func (w *writer) folder() urls.Path { return urls.Upgrade(w.product.Slug) + "data/" }

func (w *writer) file(releases []*catalog.Release) urls.Path { return w.folder() + fileName(releases) }

// OwnNotesFile holds the notes of a run as a user's template prints them. It lies beside the upgrade page,
// so that the relative links of a snapshot fit both.
func OwnNotesFile(releases []*catalog.Release) urls.Path {
	return urls.Upgrade(releases[0].Owner.Slug) + "notes-" + fileName(releases)
}

func fileName(releases []*catalog.Release) urls.Path {
	if series := releases[0].Series; series != nil {
		return urls.Path(strings.ToLower(series.Name) + ".js")
	}
	return notes.Unreleased + ".js"
}

// place is how the files name a release.
func (w *writer) place(r *catalog.Release) int { return r.Index - w.product.Releases[0].Index }

// dataFormat changes with the fields of the files, since a browser may have kept those of an older annals.
const dataFormat = "2"

// computeStamp sums up the numbers by which the files refer to each other. A browser may hold files of two builds,
// and would give a wrong answer if it could not tell.
func (w *writer) computeStamp() string {
	sum := fnv.New64a()
	sum.Write([]byte(dataFormat))
	var line []byte
	for _, release := range w.product.Releases {
		line = append(line[:0], release.Version...)
		for _, entry := range release.Entries {
			line = strconv.AppendInt(append(line, ' '), int64(w.ChangeOf(entry).Index), 10)
		}
		sum.Write(append(line, '\n'))
	}
	return strconv.FormatUint(sum.Sum64(), 36)
}

type index struct {
	Stamp      string         `json:"stamp"`
	Releases   []release      `json:"releases"`
	Series     []series       `json:"series"`
	Latest     *int           `json:"latest,omitempty"`
	Sorts      []sort         `json:"sorts"`
	Advisories []advisory     `json:"advisories"`
	Changes    map[int]change `json:"changes"`
}

type release struct {
	Version    string   `json:"version"`
	Path       string   `json:"path"`
	Series     int      `json:"series"`
	Aliases    []string `json:"aliases,omitempty"`
	Bases      []int    `json:"bases,omitempty"`
	Prerelease bool     `json:"prerelease,omitempty"`
	Patch      bool     `json:"patch,omitempty"`
	Yanked     bool     `json:"yanked,omitempty"`
	Upcoming   bool     `json:"upcoming,omitempty"`
}

type series struct {
	Name     string `json:"name"`
	Path     string `json:"path"`
	File     string `json:"file"`
	OwnNotes string `json:"ownNotes"`
	Highest  int    `json:"highest"`
	Lowest   int    `json:"lowest"`
}

type sort struct {
	Slug  string `json:"slug"`
	Title string `json:"title,omitempty"`
}

func (w *writer) index() index {
	x := index{Stamp: w.stamp(), Sorts: []sort{}, Advisories: w.advisories(), Changes: map[int]change{}}
	for i, releases := range Runs(w.product) {
		s := series{
			File: w.file(releases).Escaped(), OwnNotes: OwnNotesFile(releases).Escaped(),
			Highest: w.place(releases[0]), Lowest: w.place(releases[len(releases)-1]),
		}
		if own := releases[0].Series; own != nil {
			s.Name, s.Path = own.Name, own.Path().Escaped()
		}
		x.Series = append(x.Series, s)
		for _, r := range releases {
			x.Releases = append(x.Releases, release{
				Version: r.Version, Path: r.Path().Escaped(), Series: i, Aliases: r.Aliases, Bases: w.places(w.Bases(r)),
				Prerelease: r.Prerelease, Patch: r.Parsed.IsPatch(), Yanked: r.Yanked, Upcoming: r.Upcoming,
			})
		}
	}
	if w.product.Latest != nil {
		x.Latest = new(w.place(w.product.Latest))
	}
	for _, s := range w.Subjects.Sorts {
		if plan.IsUsable(s) {
			x.Sorts = append(x.Sorts, sort{s.Slug, s.Title})
		}
	}
	for _, ch := range w.Changes() {
		if ch.Main.Release.Owner == w.product && isWidespread(ch) {
			x.Changes[ch.Index] = w.change(ch)
		}
	}
	return x
}

func (w *writer) places(releases []*catalog.Release) []int {
	var places []int
	for _, r := range releases {
		places = append(places, w.place(r))
	}
	return slices.Compact(places)
}

// script wraps a value so that a page can load it from file:// too.
func script(value any) []byte {
	out := bytes.NewBufferString("annalsData(")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(fmt.Sprint("upgrade data holds only strings, numbers and lists: ", err))
	}
	out.Truncate(out.Len() - len("\n"))
	out.WriteString(")\n")
	return out.Bytes()
}
