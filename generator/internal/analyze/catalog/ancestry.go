package catalog

import "slices"

// byAncestry corrects an inferred start: by the bases of releases that come from git, or else by the evidence.
func (c *Catalog) byAncestry(series *Series, inferred Start) Start {
	first := series.FirstFinal()
	if len(series.lowest().Bases) > 0 {
		start := Start{Reason: StartAncestry}
		for _, release := range first.andBelow() {
			for _, base := range c.basesNamedBy(release) {
				if base.Series != series && (start.From == nil || base.Index < start.From.Index) {
					start.From = base
				}
			}
		}
		return start
	}
	isFromDates := inferred.Reason == StartOrder && inferred.From != nil
	if !isFromDates || c.evidence == nil || !c.evidence.IsTagged(first.Release) {
		return inferred
	}
	// The dates may suggest a patch that lies on a release branch. Step down while git shows that it does.
	start := inferred
	for c.isOnBranchBeside(start.From, first) && start.From != start.From.Series.lowest() {
		start = Start{From: c.Releases[start.From.Index+1], Reason: StartAncestry}
	}
	return start
}

func (c *Catalog) isOnBranchBeside(patch, later *Release) bool {
	return patch.Parsed.IsPatch() && c.evidence.IsTagged(patch.Release) && !c.evidence.IsAncestor(patch.Release, later.Release)
}

func (c *Catalog) basesNamedBy(r *Release) []*Release {
	var bases []*Release
	for _, name := range r.Bases {
		bases = append(bases, c.lookUp(r.Owner, name))
	}
	return slices.DeleteFunc(bases, func(base *Release) bool { return base == nil || base.Index <= r.Index })
}
