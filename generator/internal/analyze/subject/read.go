package subject

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
	"github.com/annals/annals/generator/internal/base/urls"
)

// evidence is what the words around a name say about it.
type evidence int8

const (
	// contrary: here the name is another thing, such as an API type or a metric's label.
	contrary evidence = iota
	// bare counts for a known subject whose name no note uses for another thing.
	bare
	// likely counts for any known subject.
	likely
	// staged is "the X feature is beta". It makes a gate known if the project has others and the name is not ambiguous.
	staged
	// sure makes a subject known.
	sure
)

// finding is a name in a text.
type finding struct {
	key
	spelling string
	evidence evidence
	// at is the index of its token.
	at int
	// said holds the removals and deprecations that the text states for it.
	said []statement
	// stays is set if the note shows that it does not take the name away.
	stays bool
	// kinds are set for an API version, and version for a toolchain.
	kinds   []string
	version string
}

// rename holds the places of two findings in their reading.
type rename struct{ from, to int }

// reading is all that one text says alone. It shares no bytes with the text, which it may outlive.
type reading struct {
	findings []finding
	renames  []rename
	// words are the tokens in lower case. They are kept only if the text has a flag, an API version or a word such as
	// "beta".
	words   []string
	matures bool
}

// passage is what a reading depends on.
type passage struct {
	text string
	// underMetrics is set under a heading that speaks of metrics.
	underMetrics bool
	filing       effect.Filing
}

type gatesInText struct{ text, gates string }

// memory is the work that the next collection need not repeat.
type memory struct {
	own        []config.Subject
	readings   map[passage]*reading
	statements map[gatesInText]map[string][]statement
}

// readAll returns a reading for each entry. Equal texts are read once.
func readAll(c *catalog.Catalog, earlier memory) (memory, []*reading) {
	if !slices.Equal(earlier.own, c.Config.Subjects) {
		earlier.readings = nil
	}
	now := memory{
		own:        c.Config.Subjects,
		readings:   make(map[passage]*reading, len(c.Entries)),
		statements: map[gatesInText]map[string][]statement{},
	}
	readings := make([]*reading, len(c.Entries))
	var unread []passage
	for i, entry := range c.Entries {
		p := passage{entry.Text, speaksOfMetrics(entry.Section), effect.FilingOf(entry.Note)}
		if readings[i] = now.readings[p]; readings[i] != nil {
			continue
		}
		if readings[i] = earlier.readings[p]; readings[i] == nil {
			readings[i] = &reading{}
			unread = append(unread, p)
		}
		now.readings[p] = readings[i]
	}

	own := compile(now.own)
	parallel.EachWith(len(unread), parallel.Cores(), func() func(int) {
		r := reader{own: own, skipsAPIs: takesAPISlug(now.own, API)}
		return func(i int) { *now.readings[unread[i]] = r.read(unread[i]) }
	})
	return now, readings
}

func speaksOfMetrics(section []string) bool {
	return len(section) > 0 && scan.ContainsFold(section[len(section)-1], "metrics")
}

type ownSort struct {
	slug    string
	pattern *regexp.Regexp
}

// compile leaves out a bad pattern, which the configuration's reader has reported.
func compile(sorts []config.Subject) []ownSort {
	var own []ownSort
	for _, sort := range sorts {
		if pattern, err := regexp.Compile(sort.Pattern); err == nil {
			own = append(own, ownSort{urls.Slug(sort.Name), pattern})
		}
	}
	return own
}

// reader reads one text after another, in the same buffers.
type reader struct {
	own       []ownSort
	skipsAPIs bool
	tokens    token.List
	judged    *effect.Reading
	findings  []finding
}

func (r *reader) read(p passage) reading {
	text := token.Unescape(p.text)
	r.tokens, r.findings = token.Split(text, r.tokens[:0]), r.findings[:0]
	r.judged = effect.Read(r.tokens, p.filing)
	r.findGates()
	r.findFlags()
	r.findMetrics(p.underMetrics)
	if !r.skipsAPIs {
		r.findAPIs()
	}
	slices.SortStableFunc(r.findings, func(a, b finding) int { return cmp.Or(strings.Compare(a.sort, b.sort), a.at-b.at) })
	for i, found := range r.findings {
		r.findings[i].stays = r.judged.Stays(found.at)
	}
	found := reading{renames: r.findRenames(), matures: r.tokens.HasAny(maturityWords)}
	if found.matures || slices.ContainsFunc(r.findings, func(f finding) bool { return f.sort == Flag || f.sort == API }) {
		found.words = lowerWords(r.tokens)
	}
	r.findCVEs()
	r.findDependencies()
	r.findGo()
	r.findOwn(text)
	found.findings = slices.Clone(r.findings)
	return found
}

// add returns the new finding, which is valid until the next is added.
func (r *reader) add(sort, name string, at int, e evidence) *finding {
	name = strings.Clone(name)
	r.findings = append(r.findings, finding{key: keyOf(sort, name), spelling: name, evidence: e, at: at})
	return &r.findings[len(r.findings)-1]
}

func (r *reader) findOwn(text string) {
	for _, sort := range r.own {
		for _, match := range sort.pattern.FindAllStringSubmatch(text, -1) {
			if name := strings.TrimSpace(match[min(1, len(match)-1)]); name != "" {
				r.add(sort.slug, name, 0, sure)
			}
		}
	}
}

// said returns the stages that the judge gives the name at token i.
func (r *reader) said(i int) []statement {
	var said []statement
	for _, s := range r.judged.About(i) {
		switch s.Verb {
		case effect.Removes:
			said = append(said, statement{stage: Removed, series: s.Series, partial: r.namesPart(i)})
		case effect.Restores:
			said = append(said, statement{stage: restored})
		case effect.Deprecates:
			said = append(said, statement{stage: Deprecated, series: s.Series})
		default:
		}
	}
	return said
}

var nounsAfterGate = token.SetOf("feature gate feature-gate featuregate")

// namesPart reports whether the name at token i is limited to a part of the project: "the WarmCache gate for plugins".
func (r *reader) namesPart(i int) bool {
	return r.tokens.Word(r.tokens.Skip(i+1, 1, nounsAfterGate)) == "for"
}
