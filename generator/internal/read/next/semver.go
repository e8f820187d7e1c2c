package next

import (
	"context"
	"slices"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/fragment"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	nextVersion = diag.Define("next-version", diag.Info)
	notSemVer   = diag.Define("next-not-semver", diag.Error)
	tooLow      = diag.Define("next-too-low", diag.Warning)
)

// quoteLength is how much of a note a message repeats.
const quoteLength = 60

var stepReasons = map[version.Step]string{
	version.Patch: "no new feature and no breaking change", version.Minor: "a feature or a deprecation", version.Major: "a breaking change",
}

// stepOf returns the step that SemVer asks for a note. A changeset states its own.
func stepOf(note *notes.Note) version.Step {
	if step, isStated := fragment.StatedStep(note); isStated {
		return step
	}
	// The heading must say only "Removed": a kind may be a guess from the first verb, or come from "Deprecations and Removals".
	isRemoval := slices.ContainsFunc(note.Section, func(title string) bool {
		return slices.Equal(kinds.OfHeading(title).Kinds, []string{notes.KindRemoval})
	})
	switch {
	case note.ActionRequired || isRemoval:
		return version.Major
	case slices.ContainsFunc(note.Kinds, func(kind string) bool { return slices.Contains(minorKinds, kind) }):
		return version.Minor
	}
	return version.Patch
}

var minorKinds = []string{notes.KindFeature, notes.KindDeprecation, notes.KindAPIChange, notes.KindRemoval}

// largestChange returns the first of the unreleased notes that asks for the largest step, or nil if there is no note.
func largestChange(p *product.Product) *notes.Note {
	var all []*notes.Note
	for _, part := range p.Listings[0] {
		all = append(all, part.Notes...)
	}
	if len(all) == 0 {
		return nil
	}
	return slices.MaxFunc(all, func(a, b *notes.Note) int { return int(stepOf(a) - stepOf(b)) })
}

// required returns the lowest version after base that SemVer allows for a note. Below 1.0.0, a breaking change raises the
// minor version, unless a changeset asks for a major one.
func required(base version.Version, note *notes.Note) version.Version {
	if _, isStated := fragment.StatedStep(note); base.IsInitial() && !isStated {
		return base.Next(min(stepOf(note), version.Minor))
	}
	return base.Next(stepOf(note))
}

// highestBelow returns the highest final release that is out, and the highest release of any kind, or zero versions. It
// skips releases at or above limit, unless that is the zero version.
func (r *Reader) highestBelow(p *product.Product, limit version.Version) (final, highest version.Version) {
	for _, parts := range p.Listings[1:] {
		v, _ := version.Parse(parts[0].Version)
		if limit.String() != "" && version.Compare(v, limit) >= 0 {
			continue
		}
		if highest.String() == "" {
			highest = v
		}
		if !parts[0].Prerelease && r.isOut(p, parts) {
			return v, highest
		}
	}
	return version.Version{}, highest
}

// branchLimit returns, on a maintenance branch, the lowest release of the later series. On the trunk it returns the zero
// version.
func (r *Reader) branchLimit(ctx context.Context, p *product.Product) version.Version {
	checkout := r.CheckoutOf(p)
	if checkout == nil || len(p.Tagged) == 0 {
		return version.Version{} // a changelog on such a branch ends with that branch's releases
	}
	c, err := r.Open(ctx, checkout)
	if err != nil {
		return version.Version{}
	}
	spans := c.History.Spans(p.Tagged)
	if own := upToHead(c.History, c.Head, spans); len(own) < len(spans) {
		return spans[len(own)].Tag.Version
	}
	return version.Version{}
}

// upToHead drops the higher releases if the head is on a maintenance branch. That is so if the last release before the
// head is not an ancestor of the highest one.
func upToHead(history *repo.History, head string, spans []*repo.Span) []*repo.Span {
	reached := history.Ancestors(history.Find(head))
	for at, span := range slices.Backward(spans) {
		if !reached[span.Tip.Index] {
			continue
		}
		if history.Ancestors(spans[len(spans)-1].Tip)[span.Tip.Index] {
			break
		}
		return spans[:at+1]
	}
	return spans
}

// pickVersion works out the version of a product's unreleased notes, and says why. It returns false if there is none.
func (r *Reader) pickVersion(ctx context.Context, p *product.Product) (version.Version, bool) {
	note := largestChange(p)
	if note == nil {
		return version.Version{}, false
	}
	base, highest := r.highestBelow(p, r.branchLimit(ctx, p))
	if base.String() != "" && !base.FollowsSemVer() {
		r.Problems = append(r.Problems, notSemVer.At(p.Documents[0].Path, 0, "--release auto cannot count on from %s", base).
			WithFix("It needs versions like 1.4.0. Give --release the version that comes next."))
		return version.Version{}, false
	}
	next, reason := required(base, note), "it has "+stepReasons[stepOf(note)]
	switch {
	case highest.String() == "":
		next, reason = base.Next(version.Minor), "it is the first"
	case version.Compare(highest.Final(), next) > 0, base.String() == "":
		next, reason = highest.Final(), "it follows "+highest.String()
	}
	name := config.Qualified(p.Name, next.String())
	r.Problems = append(r.Problems, nextVersion.At("", 0, "the next release is %s, since %s", name, reason))
	return next, true
}

// checkVersion warns if the version that the user has given to the unreleased notes hides a breaking change.
func (r *Reader) checkVersion(p *product.Product, next version.Version) {
	base, _ := r.highestBelow(p, next)
	note := largestChange(p)
	if note == nil || stepOf(note) != version.Major || !base.FollowsSemVer() {
		return
	}
	if lowest := required(base, note); version.Compare(next.Final(), lowest) < 0 {
		r.Problems = append(r.Problems, tooLow.At(r.Paths[note.Source.File], note.Source.Line,
			"%s is too low after %s, since this is a breaking change: %s", next, base, markup.Shorten(markup.Plain(note.Text), quoteLength)).
			WithFix("Release it as %s, or pass --release auto.", lowest))
	}
}
