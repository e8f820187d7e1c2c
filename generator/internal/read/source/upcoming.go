package source

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	alreadyOut = diag.Define("next-is-out", diag.Error)
	newerTag   = diag.Define("tag-without-notes", diag.Info)
)

func (r *repoReader) isOut(p *product, parts []part) bool {
	return parts[0].Version != notes.Unreleased && !r.isNotOut(p, parts)
}

// isNotOut reports whether a release that has a version is upcoming: by its own word or, under --next, because only
// --release names it, or because only drafts have it and nothing higher is out.
func (r *repoReader) isNotOut(p *product, parts []part) bool {
	if slices.ContainsFunc(parts, func(one part) bool { return one.Upcoming }) {
		return true
	}
	if !r.cfg.Next || parts[0].Version == notes.Unreleased {
		return false
	}
	if !slices.ContainsFunc(parts, func(one part) bool { return !one.isNamedByFlag() }) {
		return true
	}
	for _, higher := range p.listings {
		isOut := higher[0].Version != notes.Unreleased && !higher[0].Prerelease && !higher[0].Upcoming && !areDrafts(higher)
		if isOut || higher[0] == parts[0] {
			return !isOut && areDrafts(parts)
		}
	}
	return false
}

func (p part) isNamedByFlag() bool {
	return p.doc.implied.origin == fromFlag && p.Version == p.doc.implied.version && p.Date == "" && len(p.doc.releases) == 1
}

// areDrafts recognizes krel's release-notes-draft.md and .json.
func areDrafts(parts []part) bool {
	return !slices.ContainsFunc(parts, func(one part) bool { return !strings.Contains(strings.ToLower(stem(one.doc.path)), "draft") })
}

// nameNext gives the unreleased notes the version of --release, and marks all that is not out as upcoming.
func (r *repoReader) nameNext(ctx context.Context) {
	owner, name := config.SplitProduct(r.cfg.Release)
	next, isNamed := version.Parse(name)
	var waiting []*product
	for _, p := range r.products {
		if len(p.listings) > 0 && p.listings[0][0].Version == notes.Unreleased {
			waiting = append(waiting, p)
		}
	}
	for _, p := range waiting {
		isMeant := owner == "" && (p.name == "" || len(waiting) == 1) ||
			owner != "" && (len(r.products) == 1 || strings.EqualFold(path.Base(p.name), path.Base(owner)))
		if isNamed && isMeant {
			r.renameUnreleased(p, next)
		}
	}
	for _, p := range r.products {
		tags := r.tags(ctx, p)
		for _, parts := range slices.Backward(p.listings) {
			isTaggedDraft := areDrafts(parts) && hasTagFor(tags, parts[0].Release)
			if !parts[0].Upcoming && r.isNotOut(p, parts) && !isTaggedDraft {
				parts[0] = parts[0].asUpcoming(parts[0].Version, parts[0].Prerelease)
			}
		}
	}
}

func (r *repoReader) renameUnreleased(p *product, next version.Version) {
	p.index()
	if at, listed := p.byKey[next.Key()]; listed && !r.isNotOut(p, p.listings[at]) {
		r.problems = append(r.problems, alreadyOut.At(p.listings[at][0].doc.path, p.listings[at][0].Source.Line,
			"--release names %s, which is out already", next).
			WithFix("Give --release the version that comes next."))
		return
	}
	unreleased := p.listings[0]
	p.listings = p.listings[1:]
	p.index()
	documents := slices.Clone(p.documents)
	for _, one := range unreleased {
		p.add(one.asUpcoming(next.String(), next.IsPrerelease()))
	}
	p.documents = documents
	p.sort()
}

// asUpcoming copies the part and its document, which loads share. The copy is one piece of the release among others.
func (p part) asUpcoming(name string, isPrerelease bool) part {
	release, doc := *p.Release, *p.doc
	release.Version, release.Prerelease, release.Upcoming = name, isPrerelease, true
	doc.drafts, doc.implied = nil, impliedRelease{version: name, origin: fromFlag}
	return part{&release, &doc}
}

// checkNewerTags reports the tags above the latest release. Under --next that is a warning, so that CI can refuse them.
func (p *product) checkNewerTags(cfg *config.Config, releases []*notes.Release, tags []repo.Tag) (found diag.List) {
	at := slices.IndexFunc(releases, func(release *notes.Release) bool { return release.Version != notes.Unreleased && !release.Upcoming })
	if at < 0 || leadingRole(p.listings[at]) == wholeCopy {
		return nil
	}
	latest, _ := version.Parse(releases[at].Version)
	known := versionsOf(releases)
	newer := slices.DeleteFunc(slices.Clone(tags), func(tag repo.Tag) bool {
		isMarker := strings.Contains(tag.Version.String(), "dev") // 1.3.0.dev0 only opens the work on 1.3.0
		return isMarker || known[tag.Version.Key()] || version.Compare(tag.Version, latest) <= 0
	})
	if len(newer) == 0 {
		return nil
	}
	newest := slices.MaxFunc(newer, func(a, b repo.Tag) int { return version.Compare(a.Version, b.Version) })
	which := "the tag " + newest.Name + " is"
	if len(newer) > 1 {
		which = fmt.Sprintf("%d tags, up to %s, are", len(newer), newest.Name)
	}
	problem := newerTag.At(p.listings[at][0].doc.path, 0, "%s newer than %s, the latest release in the notes", which, latest).
		WithFix("Write its notes, or add git:. to the sources to take them from its commits.")
	if cfg.Next {
		problem.Severity = diag.Warning
	}
	return diag.List{problem}
}
