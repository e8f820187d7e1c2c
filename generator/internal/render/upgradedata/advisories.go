package upgradedata

import (
	"cmp"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/markup"
)

type advisory struct {
	ID        string     `json:"id"`
	Title     string     `json:"title"`
	Path      string     `json:"path"`
	Rating    string     `json:"rating,omitempty"`
	Presumed  bool       `json:"presumed,omitempty"`
	Fixes     []fix      `json:"fixes"`
	Exposures []exposure `json:"exposures"`
}

type fix struct {
	Version string `json:"version"`
	Release *int   `json:"release,omitempty"`
	// Below is the highest release that is lower than the fix.
	Below int `json:"below"`
}

// exposure holds from a release down to that of the next.
type exposure struct {
	From int              `json:"from"`
	Is   catalog.Exposure `json:"is"`
}

// advisories judges every release here, so that the script need not read ranges of versions.
func (w *writer) advisories() []advisory {
	all := []advisory{}
	for _, v := range w.Vulnerabilities(w.product) {
		a := advisory{
			ID: v.ID, Title: markup.Plain(v.Title), Path: w.subjectPath(subject.CVE, v.ID),
			Rating: v.Rating, Presumed: v.Presumed(), Fixes: []fix{},
		}
		for _, f := range v.Fixes {
			a.Fixes = append(a.Fixes, w.fix(f))
			if f.Release != nil {
				a.Path = cmp.Or(a.Path, f.Release.Path().Escaped())
			}
		}
		for place, r := range w.product.Releases {
			if is := w.Exposure(v, r); place == 0 || is != a.Exposures[len(a.Exposures)-1].Is {
				a.Exposures = append(a.Exposures, exposure{place, is})
			}
		}
		all = append(all, a)
	}
	return all
}

func (w *writer) fix(f catalog.Fix) fix {
	if f.Release != nil {
		return fix{f.Version, new(w.place(f.Release)), w.place(f.Release) + 1}
	}
	below := 0
	for below < len(w.product.Releases) && !f.Above(w.product.Releases[below]) {
		below++
	}
	return fix{Version: f.Version, Below: below}
}
