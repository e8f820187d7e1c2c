package next

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var alreadyOut = diag.Define("next-is-out", diag.Error)

func (r *Reader) isOut(p *product.Product, parts []product.Part) bool {
	return parts[0].Version != notes.Unreleased && !r.isUpcoming(p, parts)
}

// isUpcoming reports whether a release has a version but is not out. Its source may say so. Under --next it is also upcoming
// if only --release names it, or if it is a draft with no release out above it.
func (r *Reader) isUpcoming(p *product.Product, parts []product.Part) bool {
	if slices.ContainsFunc(parts, func(one product.Part) bool { return one.Upcoming }) {
		return true
	}
	if !r.Cfg.Next || parts[0].Version == notes.Unreleased {
		return false
	}
	if !slices.ContainsFunc(parts, func(one product.Part) bool { return !isNamedByFlag(one) }) {
		return true
	}
	for _, higher := range p.Listings {
		isOut := higher[0].Version != notes.Unreleased && !higher[0].Prerelease && !higher[0].Upcoming && !areDrafts(higher)
		if isOut || higher[0] == parts[0] {
			return !isOut && areDrafts(parts)
		}
	}
	return false
}

func isNamedByFlag(p product.Part) bool {
	return p.Doc.Implied.Origin == discover.FromFlag && p.Version == p.Doc.Implied.Version && p.Date == "" && len(p.Doc.Releases) == 1
}

// areDrafts recognizes krel's release-notes-draft.md and .json.
func areDrafts(parts []product.Part) bool {
	return !slices.ContainsFunc(parts, func(one product.Part) bool {
		return !strings.Contains(strings.ToLower(discover.Stem(one.Doc.Path)), "draft")
	})
}

// nameNext gives the unreleased notes the version of --release, and marks all that is not out as upcoming.
func (r *Reader) nameNext(ctx context.Context) {
	owner, name := config.SplitProduct(r.Cfg.Release)
	next, isNamed := version.Parse(name)
	var waiting []*product.Product
	for _, p := range r.Products {
		if len(p.Listings) > 0 && p.Listings[0][0].Version == notes.Unreleased {
			waiting = append(waiting, p)
		}
	}
	for _, p := range waiting {
		isMeant := owner == "" && (p.Name == "" || len(waiting) == 1 || name == config.AutoRelease) ||
			owner != "" && (len(r.Products) == 1 || strings.EqualFold(path.Base(p.Name), path.Base(owner)))
		switch {
		case !isMeant:
		case isNamed:
			r.checkVersion(p, next)
			r.renameUnreleased(p, next)
		case name == config.AutoRelease:
			if picked, ok := r.pickVersion(ctx, p); ok {
				r.renameUnreleased(p, picked)
			}
		}
	}
	for _, p := range r.Products {
		tags := r.Tags(ctx, p)
		for _, parts := range slices.Backward(p.Listings) {
			isTaggedDraft := areDrafts(parts) && hasTagFor(tags, parts[0].Release)
			if !parts[0].Upcoming && r.isUpcoming(p, parts) && !isTaggedDraft {
				parts[0] = asUpcoming(parts[0], parts[0].Version, parts[0].Prerelease)
			}
		}
	}
}

func (r *Reader) renameUnreleased(p *product.Product, next version.Version) {
	at := slices.IndexFunc(p.Listings, func(parts []product.Part) bool { return product.VersionKey(parts[0].Version) == next.Key() })
	if at >= 0 && !r.isUpcoming(p, p.Listings[at]) {
		r.Problems = append(r.Problems, alreadyOut.At(p.Listings[at][0].Doc.Path, p.Listings[at][0].Source.Line,
			"--release names %s, which is out already", next).
			WithFix("Give --release the version that comes next."))
		return
	}
	var renamed []product.Part
	for _, one := range p.Listings[0] {
		renamed = append(renamed, asUpcoming(one, next.String(), next.IsPrerelease()))
	}
	p.Listings = p.Listings[1:]
	p.Add(renamed...)
}

// asUpcoming returns an upcoming copy of a part, since loads share the original. The copy merges with other parts of that
// version without a warning.
func asUpcoming(p product.Part, name string, isPrerelease bool) product.Part {
	release, doc := *p.Release, *p.Doc
	release.Version, release.Prerelease, release.Upcoming = name, isPrerelease, true
	doc.Drafts, doc.Implied = nil, discover.Implied{Version: name, Origin: discover.FromFlag}
	return product.Part{Release: &release, Doc: &doc}
}
