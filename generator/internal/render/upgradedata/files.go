// Package upgradedata writes what the script of the upgrade page computes from: for each product a small index,
// a file per series, and the names that a reader's files may use.
// themes/default/assets/ts/upgrade/data.ts describes the fields.
package upgradedata

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/parallel"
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

// Files returns the data files of a product. Those of the series are named for their contents, and depend on no
// release that has nothing to do with their notes. So a new release changes few of them.
func Files(in Input, product *catalog.Product) map[urls.Path][]byte {
	w := &writer{Input: in, product: product, checks: newChecks(in, product), records: byRelease(plan.Records(product, in.Subjects))}
	runs := Runs(product)
	data, hashes := make([][]byte, len(runs)), make([]string, len(runs))
	parallel.Each(len(runs), parallel.Cores(), func(i int) {
		f := w.series(runs[i])
		w.localize(f)
		data[i] = script(f)
		sum := sha256.Sum256(data[i])
		hashes[i] = hex.EncodeToString(sum[:6])
	})
	files := map[urls.Path][]byte{Folder(product) + "names.js": script(w.names()), Folder(product) + "index.js": script(w.index(hashes))}
	for i, releases := range runs {
		files[w.file(releases, hashes[i])] = data[i]
	}
	return files
}

// writer makes the files of one product.
type writer struct {
	Input
	product *catalog.Product
	checks  *checks
	records map[*catalog.Release][]*plan.Entry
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

// Folder holds all that Files returns.
func Folder(product *catalog.Product) urls.Path { return urls.Upgrade(product.Slug) + "data/" }

func (w *writer) file(releases []*catalog.Release, hash string) urls.Path {
	return Folder(w.product) + baseName(releases) + urls.Path("."+hash+".js")
}

// OwnNotesFile holds the notes of a run as a user's template prints them. It lies beside the upgrade page,
// so that the relative links of a snapshot fit both.
func OwnNotesFile(releases []*catalog.Release) urls.Path {
	return urls.Upgrade(releases[0].Owner.Slug) + "notes-" + baseName(releases) + ".js"
}

func baseName(releases []*catalog.Release) urls.Path {
	if series := releases[0].Series; series != nil {
		return urls.Path(strings.ToLower(series.Name))
	}
	return notes.Unreleased
}

// place is a release's position in the index.
func (w *writer) place(r *catalog.Release) int { return r.Index - w.product.Releases[0].Index }

// changeID names a change by its lowest note, which later releases leave as it is.
func changeID(ch *catalog.Change) string { return ch.Entries[0].ID }

type index struct {
	Releases      []release         `json:"releases"`
	Series        []series          `json:"series"`
	Latest        *int              `json:"latest,omitempty"`
	Sorts         []sort            `json:"sorts"`
	Advisories    []advisory        `json:"advisories"`
	HasAdvisories bool              `json:"hasAdvisories,omitempty"`
	Records       []string          `json:"records,omitempty"`
	Changes       map[string]change `json:"changes"`
}

type release struct {
	Version    string      `json:"version"`
	Path       string      `json:"path"`
	Series     int         `json:"series"`
	Aliases    []string    `json:"aliases,omitempty"`
	Bases      []int       `json:"bases,omitempty"`
	Prerelease bool        `json:"prerelease,omitempty"`
	Patch      bool        `json:"patch,omitempty"`
	Yanked     bool        `json:"yanked,omitempty"`
	Upcoming   bool        `json:"upcoming,omitempty"`
	Gap        plan.Reason `json:"gap,omitempty"`
	EndOfLife  string      `json:"endOfLife,omitempty"`
	Support    string      `json:"support,omitempty"`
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

// index takes the hash of each series' file.
func (w *writer) index(hashes []string) index {
	x := index{Sorts: []sort{}, Advisories: w.advisories(), Changes: map[string]change{}}
	x.HasAdvisories, x.Records = w.HasAdvisoryData(w.product), w.checks.RecordFiles()
	for i, releases := range Runs(w.product) {
		s := series{
			File: w.file(releases, hashes[i]).Escaped(), OwnNotes: OwnNotesFile(releases).Escaped() + "?" + hashes[i],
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
				Gap: plan.GapOf(r), EndOfLife: r.EndOfLife, Support: r.Support,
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
			x.Changes[changeID(ch)] = w.change(ch)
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
