package catalog

import "slices"

// span is a release and all lower ones of its series. A lineage is a list of spans, one per series, highest first.
// Lineages share their tails, so that a history needs about one span per release.
type span struct {
	top  *Release
	next *span
	// skip leads further down the list, in steps that make a search logarithmic (Myers' random-access stack).
	skip  *span
	depth int
}

func newSpan(top *Release, next *span) *span {
	s := &span{top: top, next: next, skip: next}
	if next != nil {
		s.depth = next.depth + 1
		if far := next.skip; far != nil && far.skip != nil && next.depth-far.depth == far.depth-far.skip.depth {
			s.skip = far.skip
		}
	}
	return s
}

// bottom is the index of the lowest release of the span's series.
func (s *span) bottom() int {
	if s.top.Series == nil {
		return s.top.Index
	}
	return s.top.Series.lowest().Index
}

func (s *span) contains(r *Release) bool {
	for s != nil && s.bottom() < r.Index {
		if s.skip != nil && s.skip.bottom() < r.Index {
			s = s.skip
		} else {
			s = s.next
		}
	}
	return s != nil && s.top.Index <= r.Index
}

// unite returns the lineage that holds the releases of both.
func unite(a, b *span) *span {
	switch {
	case a == nil:
		return b
	case b == nil || a == b:
		return a
	case a.top.Index > b.top.Index:
		return unite(b, a)
	case a.top.Series == b.top.Series:
		b = b.next
	}
	if rest := unite(a.next, b); rest != a.next {
		return newSpan(a.top, rest)
	}
	return a
}

// lineages is what each release contains.
type lineages struct {
	of     []*span // by Release.Index
	starts map[*Series]Start
	// onTrunk holds, by Release.Index, whether every higher release contains the release. trunks lists those releases,
	// lowest first.
	onTrunk []bool
	trunks  map[*Product][]*Release
}

func (c *Catalog) traceLineages() *lineages {
	l := &lineages{
		of: make([]*span, len(c.Releases)), starts: map[*Series]Start{},
		onTrunk: make([]bool, len(c.Releases)), trunks: map[*Product][]*Release{},
	}
	configured, _ := c.configuredStarts()
	for _, product := range c.Products {
		var before *Series
		var past timeline
		for _, series := range slices.Backward(product.Series) {
			start, ok := configured[series]
			if !ok {
				start = c.byAncestry(series, c.inferStart(series, before, l.starts[before], past))
			}
			l.starts[series] = start
			c.traceSeries(l, series, past)
			before, past = series, past.with(series)
		}
		var highest *span
		if before != nil {
			highest = l.of[before.Releases[0].Index]
		}
		for _, release := range product.Releases {
			if release.Series == nil {
				l.of[release.Index] = newSpan(release, highest)
			}
		}
		l.findTrunk(product)
	}
	return l
}

func (c *Catalog) traceSeries(l *lineages, series *Series, past timeline) {
	start, first := l.starts[series], series.FirstFinal()
	var below *span
	add := func(r *Release) {
		if r != nil && r.Index > series.lowest().Index && !below.contains(r) {
			below = unite(below, l.of[r.Index])
		}
	}
	for _, release := range slices.Backward(series.Releases) {
		switch {
		case len(release.Bases) > 0 && start.Reason != StartConfigured:
			for _, base := range c.basesNamedBy(release) {
				add(base)
			}
		case start.Reason == StartOrder && release.Index > first.Index && release.Date != "":
			// A pre-release cannot hold what came out between it and its final release.
			if base := past.at(release); base != nil && start.From != nil && base.Index >= start.From.Index {
				add(base)
			}
		default:
			add(start.From)
		}
		if release.Previous != "" && start.Reason != StartConfigured {
			add(c.lookUp(series.Product, release.Previous))
		}
		l.of[release.Index] = newSpan(release, below)
	}
}

// findTrunk marks the releases that every higher release contains.
func (l *lineages) findTrunk(product *Product) {
	// Past this many open branches, the search stops and no lower release counts as trunk.
	const maxBranches = 64
	var ends []*Release // the higher releases that contain no other higher one
	for _, release := range product.Releases {
		ends = slices.DeleteFunc(ends, func(end *Release) bool { return l.of[end.Index].contains(release) })
		if len(ends) > maxBranches {
			break
		}
		if len(ends) == 0 {
			l.onTrunk[release.Index] = true
			l.trunks[product] = append(l.trunks[product], release)
		}
		ends = append(ends, release)
	}
	slices.Reverse(l.trunks[product])
}

// Contains reports whether a has all changes of b. A release contains itself.
func (c *Catalog) Contains(a, b *Release) bool { return c.derived.lineages().of[a.Index].contains(b) }

func (c *Catalog) parallel(a, b *Release) bool { return !c.Contains(a, b) && !c.Contains(b, a) }

// Lineage returns r and all that it contains, highest first.
func (c *Catalog) Lineage(r *Release) []*Release {
	return c.without(c.derived.lineages().of[r.Index], nil)
}

// Bases returns the releases of other series that r builds on directly. Its other ancestors are ancestors of these.
func (c *Catalog) Bases(r *Release) []*Release {
	l := c.derived.lineages()
	var bases []*Release
	var covered *span
	for s := l.of[r.Index].next; s != nil; s = s.next {
		if !covered.contains(s.top) {
			bases = append(bases, s.top)
			covered = unite(covered, l.of[s.top.Index])
		}
		for covered != nil && covered.bottom() <= s.bottom() {
			covered = covered.next
		}
		if covered == s.next {
			break
		}
	}
	return bases
}

// without returns the releases of a that are not in b, highest first. It stops where the two lists meet.
func (c *Catalog) without(a, b *span) []*Release {
	var releases []*Release
	for ; a != nil; a = a.next {
		for b != nil && b.bottom() < a.bottom() {
			b = b.next
		}
		if a == b {
			break
		}
		end := a.bottom() + 1
		if b != nil && b.bottom() == a.bottom() {
			end = max(a.top.Index, b.top.Index)
		}
		releases = append(releases, c.Releases[a.top.Index:end]...)
	}
	return releases
}
